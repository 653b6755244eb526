// Cuts an edge into one piece for each tile that it crosses.
//
// A sample's winding is the signed number of edges to its left. Within a tile that is the tile's
// backdrop (the winding at its top left), plus its own pieces, plus a step wherever the outline
// crosses its left side. The walk below runs on whole columns and sample rows, which two edges
// that share a point always agree on. Rounding can therefore move a crossing, but never lose one.
//
// The same pipeline runs twice, and so takes the same walk. Phase 0 counts each cell's pieces. Once
// the tiles are listed, phase 1 writes those that are not hidden, each tile's side by side.

layout(binding = PLACED) readonly buffer Placed { uvec4 placed[]; };
layout(binding = TALLIES) buffer Tallies { uint tallies[]; };
layout(binding = PIECES) buffer Pieces { uvec4 pieces[]; };

struct Grid {
    ivec2 low;
    ivec2 high;
    uint corner_cell;
};

// Unless it `is_real`, the grid has no tiles.
Grid load_grid(uint address, bool is_real) {
    uvec4 words = placed[address + 1u] & (is_real ? ~0u : 0u);
    return Grid(unpack_tile(words.x), unpack_tile(words.y), words.z);
}

// The first sample row at or below y. All that lies above the grid is the one row before it.
int sample_row(Grid grid, float y) {
    float rows = float(int(TILE * pass.samples));
    return whole(clamp(ceil(y * float(int(pass.samples)) - 0.5), float(grid.low.y) * rows - 1.0, float(grid.high.y) * rows));
}

int tile_column(Grid grid, float x) {
    return whole(clamp(floor(x / float(TILE)), float(grid.low.x - 1), float(grid.high.x)));
}

void cut(Grid grid, vec2 from, vec2 to) {
    // Always walk downward, so that two shapes which share an edge leave no sample between them.
    bool upward = to.y < from.y;
    vec2 top = upward ? to : from;
    vec2 bottom = upward ? from : to;
    vec2 delta = bottom - top;

    int band_shift = pass.samples == 8u ? 6 : 7;
    int band_rows = 1 << band_shift;
    int row = sample_row(grid, top.y);
    int last_row = sample_row(grid, bottom.y);
    int column = tile_column(grid, top.x);
    int last_column = tile_column(grid, bottom.x);
    int band = row >> band_shift;
    int last_band = last_row >> band_shift;
    bool idle = last_band < grid.low.y || band >= grid.high.y || min(column, last_column) >= grid.high.x
        || grid.low.x == grid.high.x || (row == last_row && column == last_column);

    int steps = abs(last_column - column) + last_band - band + 1;

    bool rightward = last_column > column;
    float x_per_y = delta.x / max(delta.y, 1e-12);
    float y_per_x = delta.y / (delta.x == 0.0 ? 1.0 : delta.x);
    float slope = clamp(x_per_y / float(int(pass.samples)), -64.0, 64.0);
    int width = grid.high.x - grid.low.x;
    bool from_side = false;
    bool from_above = false;
    do {
        int band_top = band << band_shift;
        float side = float((column + int(rightward)) * int(TILE));
        int side_row = clamp(sample_row(grid, top.y + (side - top.x) * y_per_x), row, last_row);
        bool to_side = column != last_column && side_row < band_top + band_rows;
        int next_row = to_side ? side_row : min(last_row, band_top + band_rows);

        bool enters_left = from_side && rightward;
        bool leaves_left = to_side && !rightward;
        uint cell = grid.corner_cell + uint(band * width + column);
        bool in_band = !idle && band >= grid.low.y && band < grid.high.y;

        if (pass.phase == 0u && from_above && in_band && column + 1 < grid.high.x) {
            atomicAdd(tallies[2u * cell + 3u], upward ? ~0u : 1u);
        }
        bool in_grid = in_band && column >= grid.low.x && column < grid.high.x;
        uint slot = 0u;
        if (in_grid && (row != next_row || enters_left || leaves_left)) slot = atomicAdd(tallies[2u * cell], 1u);
        if (has(slot, KEPT)) {
            slot += tallies[2u * pass.cell_limit + tile_number(ivec2(column, band))] - KEPT;
            float x = top.x + ((float(row) + 0.5) / float(int(pass.samples)) - top.y) * x_per_y ;
            uint flags = (enters_left ? ENTERS_LEFT : leaves_left ? LEAVES_LEFT : 0u) | (upward != enters_left ? SUBTRACTS : 0u);
            if (slot < pass.first_piece + pass.piece_limit) pieces[slot] = uvec4(floatBitsToUint(vec2(x, slope)), row & 0xffff | next_row << 16, flags);
        }

        column += to_side ? (rightward ? 1 : -1) : 0;
        band += int(!to_side);
        row = next_row;
        from_side = to_side;
        from_above = !to_side;
    } while (!idle && --steps > 0);
}
