#version 450
// One thread a small step: blends, bends and places all its points, and marks the tiles that they
// span. Nothing is cut: each edge is one piece, and a few bits say which tiles it may count in.

#include "common.glsl"

layout(binding = MESHES) readonly buffer Meshes { uvec4 meshes[]; };
layout(binding = PLACED) buffer Placed { uvec4 placed[]; };
layout(binding = TALLIES) buffer Tallies { uint tallies[]; };
layout(binding = PIECES) buffer Pieces { uvec4 pieces[]; };

#include "draw.glsl"
#include "bend.glsl"
#include "placing.glsl"

vec2 in_pixels(vec2 point) {
#ifdef WITH_BENDS
    point = bent(point);
#endif
    return columns(draw.matrix) * point + draw.origin;
}

// An edge counts as this many pixels tall at least, so that its slope keeps its digits.
const float FLATTEST = 1e-3;

bool is_line;
// A line's pen on the target is an ellipse: these are its matrix's rows, and their lengths.
mat2 pen_rows = mat2(0.0);
vec2 reach = vec2(0.0);

// A bit for each piece so far that may count in an even row of tiles, an odd one, an even column and an odd one.
uvec4 masks = uvec4(0u);
vec4 bounds = vec4(1e30, 1e30, -1e30, -1e30);

ivec2 tile_of(vec2 pixel) {
    return whole(clamp(floor(pixel / float(TILE)), -1e5, 1e5));
}

// A line's edge is a strip, cut off at the bounds of the pen's way, which stands for joins and caps too.
void add_piece(uint first_piece, uint index, vec2 from, vec2 to, bool is_edge) {
    // It is measured from its top, so that two shapes which share it leave no sample between them.
    bool upward = to.y < from.y;
    vec2 top = mix(from, to, bvec2(upward));
    vec2 delta = mix(to, from, bvec2(upward)) - top;
    vec2 low = min(from, to) - reach, high = max(from, to) + reach;
    bounds = vec4(min(bounds.xy, low), max(bounds.zw, high));

    float samples = float(int(pass.samples));
    vec2 rows = ceil(clamp(vec2(low.y, high.y), -1e5, 1e5) * samples - 0.5);
    float x_per_y = delta.x / max(delta.y, FLATTEST);
    float x = top.x + ((rows.x + 0.5) / samples - top.y) * x_per_y;
    uint packed_rows = pack_halves(whole(rows));
    uvec4 piece = uvec4(floatBitsToUint(vec2(x, x_per_y / samples)), packed_rows, uint(upward) << 31);
    vec2 strip = min(vec2(x_per_y / samples, length(pen_rows[0] - x_per_y * pen_rows[1])), 6e4);
    uvec2 line = uvec2(packHalf2x16(max(strip, -6e4)), pack_halves(whole(clamp(vec2(low.x, high.x), -1e5, 1e5) * 16.0)));
    piece.yw = mix(piece.yw, line, bvec2(is_line));

    // An edge of a fill counts in all columns from its first on. Only that one is noted here.
    ivec2 first = tile_of(low), last = tile_of(vec2(mix(low.x, high.x, is_line), high.y));
    bool counts = all(bvec2(is_edge, rows.x < rows.y));
    uvec4 is_in = uvec4(notEqual(last.yyxx, first.yyxx)) | uvec4(equal(first.yyxx & 1, ivec4(0, 1, 0, 1)));
    masks |= is_in * uint(counts) << index;
    if (counts) pieces[first_piece + index] = piece;
}

// A piece leads from each point to the next, unless that `starts` a contour.
void add_points(uint first_value, uint count, uint starts, uint first_piece) {
    // A fill's contour ends on a copy of its first point.
    uint closes = mix(starts >> 1 | 1u << count - 1u, 0u, is_line);
    vec2 start = vec2(0.0), from = vec2(0.0);
    uint done = 0u;
    while (done < count) {
        vec4 pair = vec4(0.0);
        Terms terms = first_terms();
        do {
            pair += TERM(terms, first_value + done / 2u);
        } while (next_term(terms));
        [[unroll]] for (int side = 0; side < 2; side++) {
            bvec2 is_start = bvec2(has(starts, 1u << done));
            vec2 to = mix(in_pixels(side == 0 ? pair.xy : pair.zw), start, bvec2(has(closes, 1u << done)));
            add_piece(first_piece, done - 1u & 31u, mix(from, to, is_start), to, all(bvec2(!is_start.x, done < count)));
            start = mix(start, to, is_start);
            from = to;
            done++;
        }
        if (done >= count) break;
    }
}

void main() {
    Work work = load_work();
    uint word = WORD(meshes, work.first + lane());
    if (unit_index() >= pass.count || word == NO_STEP) return;
    uint index = load_draw(work, word);
    Step step = LOAD_Step(meshes, draw.mesh + index);
    uint flags = step.flags & 0xffffu;

    vec4 color = vec4(0.0), pen = vec4(0.0);
    Terms terms = first_terms();
    do {
        color += TERM(terms, step.values);
        pen += TERM(terms, step.values + 1u);
    } while (next_term(terms));
    color_weight = max(pen.w, 1e-6);

    float fade = 1.0;
    is_line = has(flags, STROKED);
    if (is_line) {
        float half_width = sqrt(max(determinant(symmetric(pen.xyz)), 0.0));
        float wide = max(half_width, widened(half_width));
        fade = pen.x > 0.0 ? half_width / wide : 0.0;
        pen_rows = transpose(columns(draw.matrix) * symmetric(pen.xyz) * (wide / max(half_width, 1e-30)));
        reach = vec2(length(pen_rows[0]), length(pen_rows[1]));
    }
    color = final_color(color, step.paint & (1u << PIECE_SHIFT) - 1u, fade);
    if (color.a <= 0.0) return;

#ifdef WITH_BENDS
    load_bend();
#endif
    uint first_piece = draw.pieces + (step.paint >> PIECE_SHIFT);
    add_points(step.values + 2u, step.flags >> 16 & 63u, step.extra, first_piece);
    if (!is_line) {
        // Those that start in its first column count there, and all count in the next.
        ivec2 columns = ivec2(tile_of(bounds.xy).x, tile_of(bounds.zw).x);
        masks.zw |= 0u - (uvec2(columns.y > columns.x + 1) | uvec2(notEqual(columns.xx & 1, ivec2(0, 1))));
    }

    uint address = draw.placed + index * PLACED_SIZE;
    flags |= (is_opaque(color.a) ? OPAQUE : 0u) | step.flags >> RUN_SHIFT << 16 | SMALL | role_flags();
    placed[address] = uvec4(first_piece, flags, pack_bytes(color), draw.role);
    placed[address + 1u] = masks;

    ivec4 tiles = tiles_within(bounds.xy, bounds.zw);
    if (tiles.x == tiles.z || tiles.y == tiles.w) return;
    ivec2 tile = tiles.xy;
    do {
        if (pieces_in(masks, tile) != 0u) atomicOr(tallies[presence_word(index, tile)], presence_bit(index));
        tile = mix(ivec2(tiles.x, tile.y + 1), ivec2(tile.x + 1, tile.y), bvec2(tile.x + 1 < tiles.z));
    } while (tile.y < tiles.w);
}
