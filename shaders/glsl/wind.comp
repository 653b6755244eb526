#version 450
// One thread a row of one step's tiles: sums the crossings from the left into each cell's
// backdrop, and marks the tiles in which the step has something to paint.

#include "common.glsl"

layout(binding = TALLIES) buffer Tallies { uint tallies[]; };
layout(binding = ROWS) readonly buffer Rows { uvec4 rows[]; };

void main() {
    uint index = unit_index() * UNIT + lane();
    if (index >= min(tallies[ROWS_TALLY], pass.row_limit)) return;
    uvec4 row = rows[index];
    uint width = row.z & 0xffffu;
    if (width == 0u) return;
    // The bits of a winding that mean "inside". With none, the step is present everywhere.
    uint inside = row.z >> 16;
    uint winding = 0u;
    uint x = 0u;
    do {
        uvec2 cell = uvec2(tallies[2u * (row.x + x)], tallies[2u * (row.x + x) + 1u]);
        winding += cell.y;
        if (winding != cell.y) tallies[2u * (row.x + x) + 1u] = winding;
        if (cell.x != 0u || inside == 0u || has(winding, inside)) atomicOr(tallies[row.y + 4u * x], row.w);
    } while (++x < width);
}
