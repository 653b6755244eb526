// Cuts an edge into one piece for each tile that it crosses.
//
// A sample's winding is the signed number of edges to its left. Within a tile that is the tile's
// backdrop (the winding at its top left), plus its own pieces, plus a step wherever the outline
// crosses its left side. The walk below runs on whole columns and sample rows, which two edges
// that share a point always agree on. Rounding can therefore move a crossing, but never lose one.

layout(binding = PLACED) readonly buffer Placed { uvec4 placed[]; };
layout(binding = TALLIES) buffer Tallies { uint tallies[]; };
layout(binding = PIECES) writeonly buffer Pieces { uvec4 pieces[]; };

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
    float rows = float(int(TILE) * SAMPLES);
    return int(clamp(ceil(y * float(SAMPLES) - 0.5), float(grid.low.y) * rows - 1.0, float(grid.high.y) * rows));
}

int tile_column(Grid grid, float x) {
    return int(clamp(floor(x / float(TILE)), float(grid.low.x - 1), float(grid.high.x)));
}

void cut(Grid grid, vec2 from, vec2 to) {
    // Always walk downward, so that two shapes which share an edge leave no sample between them.
    bool upward = to.y < from.y;
    vec2 top = upward ? to : from;
    vec2 bottom = upward ? from : to;
    vec2 delta = bottom - top;

    int band_shift = findLSB(int(TILE) * SAMPLES);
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
    uint slot = 0u;
    if (!idle && max(column, last_column) >= grid.low.x) slot = atomicAdd(tallies[PIECES_TALLY], uint(steps)) + 1u;

    bool rightward = last_column > column;
    float x_per_y = delta.x / max(delta.y, 1e-12);
    float y_per_x = delta.y / (delta.x == 0.0 ? 1.0 : delta.x);
    float slope = clamp(x_per_y / float(SAMPLES), -64.0, 64.0);
    int width = grid.high.x - grid.low.x;
    bool from_side = false;
    bool from_above = false;
    do {
        int band_top = band << band_shift;
        float side = float((column + int(rightward)) * int(TILE));
        int side_row = clamp(sample_row(grid, top.y + (side - top.x) * y_per_x), row, last_row);
        bool to_side = column != last_column && side_row < band_top + band_rows;
        int next_row = to_side ? side_row : min(last_row, band_top + band_rows);

        uint first = uint(row - band_top);
        uint end = uint(next_row - band_top);
        bool enters_left = from_side && rightward;
        bool leaves_left = to_side && !rightward;
        uint left_row = enters_left ? first : leaves_left ? end : NO_ROW;
        uint cell = grid.corner_cell + uint(band * width + column);
        bool in_band = !idle && band >= grid.low.y && band < grid.high.y;

        if (from_above && in_band && column + 1 < grid.high.x) {
            atomicAdd(tallies[2u * cell + 3u], upward ? ~0u : 1u);
        }
        bool in_grid = in_band && column >= grid.low.x && column < grid.high.x;
        if (in_grid && (first != end || left_row != NO_ROW) && slot < pass.piece_limit) {
            float x = top.x + ((float(row) + 0.5) / float(SAMPLES) - top.y) * x_per_y;
            uint rows = first | end << 8 | left_row << 16 | uint(upward != enters_left) << 31;
            uint next = atomicExchange(tallies[2u * cell], slot);
            pieces[slot] = uvec4(next, rows, floatBitsToUint(vec2(x - float(column * int(TILE)), slope)));
            slot++;
        }

        column += to_side ? (rightward ? 1 : -1) : 0;
        band += int(!to_side);
        row = next_row;
        from_side = to_side;
        from_above = !to_side;
    } while (!idle && --steps > 0);
}
