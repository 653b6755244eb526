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
    uvec4 row = index < min(tallies[ROWS_TALLY], pass.row_limit) ? rows[index] : uvec4(0u);
    uint width = row.z & 0xffffu;
    // The bits of a winding that mean "inside". With none, the step is present everywhere.
    uint inside = row.z >> 16;
    uint winding = 0u;
    uint x = 0u;
    do {
        uvec2 cell = cells[row.x + x];
        winding += cell.y;
        if (width > 0u && winding != cell.y) tallies[2u * (row.x + x) + 1u] = winding;
        if (width > 0u && (cell.x != 0u || inside == 0u || has(winding, inside))) atomicOr(tallies[row.y + 4u * x], row.w);
    } while (++x < width);
}
