// What every pass shares. `shaders/src/layout.rs` describes the data.

#extension GL_EXT_control_flow_attributes : require
#include "layout.glsl"

layout(local_size_x = UNIT * UNITS) in;
layout(binding = CONSTANTS) uniform Constants { Pass pass; };

// A placed step is two vectors:
//   0: address of the cell at tile (0, 0); flags | width in tiles << 16; colour or gradient; a
//      stroke's pen, or the steps to the close of a group
//   1: first tile; the tile past the last; address of the cell at tile (0, 0); its stencil
// A small one is:
//   0: its first piece; flags | the steps before it of the same stroke << 16; colour; its stencil
//   1: a bit for each of its pieces that may count in an even row of tiles; an odd one; the same for columns
// A cell is one step in one tile: its number of pieces, and later where the next goes; its winding at
// the top left.
// A piece is an edge, or what lies of one in a tile: its x at its first sample row; how far that moves
// in each; that row | the one past its last << 16; whether it subtracts, and its step at the tile's left.
// That of a thin line is: the x of its middle; its slope and half its width in x, as two half floats;
// its rows; the least and the greatest x that it covers, in sixteenths of a pixel. Rows and those x keep
// only their low 16 bits, since they lie near the tile that reads them.
// A tile's commands follow a header: the tile; their number; its first piece; its layers' memory.
// A command is: its first piece; their number, or if it is traced a bit for each; its colour or gradient;
// its flags | its winding, or if it is traced its number of pieces, << 16. In the id pass a vector with
// its id follows it.
//
// Two edges that share a point must agree on it to the last bit, or winding leaks along a row, and
// compilers may round the same expression in two ways. So both ends of an edge come from one
// place in the code: a loop of `pass.two` rounds, which cannot be unrolled.
//
// Hot loops test at their end, and hot paths choose with `?:` and not with `return`: Debian 12's
// lavapipe runs every branch under a mask, so a loop that tests only at its start runs its body once too
// often. A loop that threads leave at different times, and whose results are used after it, tests at its
// start as well. With one exit, that driver loses the last round of the threads that left early.

// In a cell's first word: a command needs its pieces.
const uint KEPT = 1u << 31;
// In a piece's last word.
const uint ENTERS_LEFT = 1u, LEAVES_LEFT = 2u, SUBTRACTS = 1u << 31;

// A buffer has one type in each shader, as WGSL demands. This reads one word of an array of vectors.
#define WORD(array, index) array[(index) >> 2][(index) & 3u]

// Large dispatches are folded into rows, since a device need allow only 65,535 groups across.
uint unit_index() {
    return (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * UNITS + gl_LocalInvocationIndex / UNIT;
}

uint lane() {
    return gl_LocalInvocationIndex % UNIT;
}

ivec2 unpack_tile(uint bits) {
    return ivec2(bits & 0xffffu, bits >> 16);
}

uint pack_halves(ivec2 numbers) {
    return uint(numbers.x & 0xffff | numbers.y << 16);
}

// Which of a small step's pieces may count in a tile.
uint pieces_in(uvec4 masks, ivec2 tile) {
    return mix(masks.x, masks.y, (tile.y & 1) != 0) & mix(masks.z, masks.w, (tile.x & 1) != 0);
}

// A tile's number within the batch.
uint tile_number(ivec2 tile) {
    uvec2 within = uvec2(tile) - pass.corner;
    return within.y * pass.stride + within.x;
}

// A whole number, of less than 2^22, as an integer. A current lavapipe converts lane by lane, and most
// GPUs at a quarter of their speed, so this adds a number whose last bit is worth 1.
int whole(float number) {
    return floatBitsToInt(number + 12582912.0) - 0x4b400000;
}

ivec2 whole(vec2 numbers) {
    return ivec2(whole(numbers.x), whole(numbers.y));
}

// As `findLSB`, of bits that are not all 0. It is the exponent of the lowest one.
uint lowest_bit(uint bits) {
    return (floatBitsToUint(float(int(bits & 0u - bits))) >> 23) - 127u & 31u;
}

// As `packUnorm4x8`, for the same reason.
uint pack_bytes(vec4 shares) {
    uvec4 bytes = floatBitsToUint(clamp(shares, 0.0, 1.0) * 255.0 + 12582912.0) & 0xffu;
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

uvec4 halves(uvec2 words) {
    return words.xxyy >> uvec4(0u, 16u, 0u, 16u) & 0xffffu;
}

mat2 columns(vec4 m) {
    return mat2(m.xy, m.zw);
}

mat2 symmetric(vec3 m) {
    return mat2(m.x, m.y, m.y, m.z);
}

bool has(uint flags, uint flag) {
    return (flags & flag) != 0u;
}
