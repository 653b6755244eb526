// What every pass shares. `shaders/src/layout.rs` describes the data.

#extension GL_EXT_control_flow_attributes : require
#include "layout.glsl"

layout(constant_id = 0) const int SAMPLES = 8;
layout(constant_id = 1) const bool IDS = false;
layout(constant_id = 2) const bool OVER_TARGET = false;
layout(constant_id = 3) const bool DASHES = false;
layout(constant_id = 4) const bool GRADIENTS = false;
layout(constant_id = 5) const bool MASKS = false;
layout(constant_id = 6) const bool BLENDS = false;
layout(constant_id = 7) const int CLIP_DEPTH = 0;
layout(constant_id = 8) const int LAYER_DEPTH = 0;
layout(constant_id = 9) const bool BENDS = false;
layout(constant_id = 10) const bool DEEP = false;

layout(push_constant) uniform Constants { Pass pass; };

// A placed step is three vectors:
//   0, for listing:  address of the cell at tile (0, 0); flags | width in tiles << 16; colour or
//                    gradient; for a step that opens a group, the steps to its close
//   1, for cutting:  first tile; the tile past the last; address of the cell at tile (0, 0)
//   2, for strokes:  the pen times half the width; miter limit
// A cell is one step in one tile: the head of its list of pieces; its winding at the top left.
// A piece is an edge within a tile: the next piece; its rows and sign; its first x; its slope.
// A command is a cell as the painter sees it: its first piece; the next command's cell; its colour
// or gradient; its flags | its winding << 16.
//
// Hot loops test at their end, and hot paths choose with `?:` and not with `return`: lavapipe runs
// every branch under a mask, so a loop that tests only at its start runs its body once too often.
// A loop that threads leave at different times, and whose results are used after it, tests at its
// start as well. With one exit, Mesa 22 loses the last round of the threads that left early.

const uint NO_ROW = 255u;

// Large dispatches are folded into rows, since a device need allow only 65,535 groups across.
uint group_index() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

ivec2 unpack_tile(uint bits) {
    return ivec2(bits & 0xffffu, bits >> 16);
}

uint pack_tile(ivec2 tile) {
    return uint(tile.x | tile.y << 16);
}

mat2 symmetric(vec3 m) {
    return mat2(m.x, m.y, m.y, m.z);
}

bool has(uint flags, uint flag) {
    return (flags & flag) != 0u;
}

// Two edges that share a point must agree on it to the last bit, or winding leaks along a row.
vec2 transform(mat2 matrix, vec2 origin, vec2 point) {
    precise vec2 result = matrix[0] * point.x + matrix[1] * point.y + origin;
    return result;
}
