#version 450
// One thread a row of one step's tiles: sums the crossings from the left into each cell's
// backdrop, and marks the tiles in which the step has something to paint.

#include "common.glsl"

layout(local_size_x = GROUP) in;
layout(binding = TALLIES) buffer Tallies { uint tallies[]; };
layout(binding = TALLIES) readonly buffer Cells { uvec2 cells[]; };
layout(binding = ROWS) readonly buffer Rows { uvec4 rows[]; };

void main() {
    uint index = group_index() * GROUP + gl_LocalInvocationIndex;
    if (index >= min(tallies[ROWS_TALLY], pass.row_limit)) return;
    uvec4 row = rows[index];
    bool has_cells = row.x != 0u;
    uint inside = row.z >> 16;
    uint winding = 0u;
    for (uint x = 0u; x < (row.z & 0xffffu); x++) {
        uvec2 cell = has_cells ? cells[row.x + x] : uvec2(1u, 0u);
        winding += cell.y;
        if (winding != cell.y) tallies[2u * (row.x + x) + 1u] = winding;
        if (cell.x != 0u || has(winding, inside)) atomicOr(tallies[row.y + x], row.w);
    }
}
