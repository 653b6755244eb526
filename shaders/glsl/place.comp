#version 450
// One thread a step that is not small: finds its tiles, gives it a cell for each, and settles its
// paint and pen.

#include "common.glsl"

layout(binding = MESHES) readonly buffer Meshes { uvec4 meshes[]; };
layout(binding = POSES) readonly buffer Poses { vec4 poses[]; };
layout(binding = PLACED) buffer Placed { uvec4 placed[]; };
layout(binding = TALLIES) buffer Tallies { uint tallies[]; };
layout(binding = ROWS) buffer Rows { uvec4 rows[]; };

#include "draw.glsl"
#include "bend.glsl"
#include "placing.glsl"

// Pixels around a step's bounds that a widened hairline may reach.
const float MARGIN = 1.0;

mat2 matrix;

// Writes what `gradient.glsl` reads, and says whether the paint hides all behind it.
bool place_gradient(uint source, uint target, bool radial, float fade) {
    vec4 line = poses[source];
    vec4 shape = poses[source + 1u];
    uint count = uint(whole(poses[source + 2u].x));
    vec2 along = line.zw - line.xy;
    vec2 slope = along / max(dot(along, along), 1e-30);
    mat2 to_unit = radial ? inverse(symmetric(shape.xyz)) : mat2(slope.x, 0.0, slope.y, 0.0);
    mat2 from_pixels = to_unit * inverse(matrix);
    vec2 centre = to_unit * along;
    placed[target] = floatBitsToUint(vec4(from_pixels[0], from_pixels[1]));
    placed[target + 1u] = floatBitsToUint(vec4(matrix * line.xy + draw.origin, centre));
    placed[target + 2u] = uvec4(floatBitsToUint(shape.w), count, 0u, 0u);

    bool opaque = !radial || length(centre) < abs(1.0 - shape.w) - 1e-3;
    vec4 last_color = vec4(0.0);
    float last_offset = 0.0;
    float pixel_span = clamp(length(vec2(from_pixels[0].x, from_pixels[1].x)), 1e-6, 0.1);
    for (uint i = 0u; i < count; i++) {
        vec2 stop = poses[source + 4u + 2u * i].xy;
        vec4 color = final_color(poses[source + 3u + 2u * i], uint(whole(stop.y)), fade);
        // An abrupt change is spread over a pixel, which smooths it as an edge is smoothed.
        float span = max(stop.x - last_offset, pixel_span);
        vec2 ramp = i == 0u ? vec2(-2.0, 1.0) : vec2(0.5 * (last_offset + stop.x - span), 1.0 / span);
        placed[target + 3u + 2u * i] = floatBitsToUint(color - last_color);
        placed[target + 4u + 2u * i] = floatBitsToUint(vec4(ramp, 0.0, 0.0));
        opaque = opaque && is_opaque(color.a);
        last_color = color;
        last_offset = stop.x;
    }
    return opaque;
}

// Writes the pen times half the width, and the miter limit. Returns the stroke's fade.
float place_pen(Step step, uint values, uint target) {
    vec4 pen = poses[values + 2u];
    float miter_limit = poses[values + 3u].x;
    float wide = widened(pen.w);
    float widest = uintBitsToFloat(step.flags & 0xffff0000u);
    // A line of a hatch is a whole number of samples wide, so that it covers as many wherever it lies.
    wide = widest > 0.0 ? floor(min(wide, widest) / pixel_size() * 16.0) * pixel_size() / 16.0 : wide;
    float fade = 1.0;
    if (pen.w < wide) {
        fade = max(pen.w, 0.0) / wide;
        pen.w = wide;
        miter_limit = min(miter_limit, 2.0 * MARGIN);
    }
    placed[target] = floatBitsToUint(vec4(pen.xyz * pen.w, miter_limit));
    return fade;
}

void main() {
    Work work = load_work();
    uint word = WORD(meshes, work.first + lane());
    if (unit_index() >= pass.count || word == NO_STEP) return;
    uint index = load_draw(work, word);
    Step step = LOAD_Step(meshes, draw.mesh + index);
    uint flags = step.flags & 0xffffu;
    uint values = draw.pose + step.values;
    uint address = draw.placed + index * PLACED_SIZE;
    uint kind = flags & STEP_KIND;
    matrix = columns(draw.matrix);

    if (kind == STEP_PAINT && has(flags, WEIGHTED)) color_weight = max(poses[values - 1u].x, 1e-6);
    float fade = has(flags, WHEN_FADED) ? draw.opacity : 1.0;
    uint extra = draw.extras + step.extra;
    if (has(flags, STROKED)) fade = place_pen(step, values, extra);

    bool is_tinted = kind == STEP_PAINT && !has(flags, GRADIENT);
    vec4 color = final_color(poses[values + 1u], is_tinted ? step.paint : 0u, fade);
    uint paint = pack_bytes(color);
    bool opaque = is_opaque(color.a);
#ifdef WITH_GRADIENTS
    if (has(flags, GRADIENT)) {
        paint = extra + uint(has(flags, STROKED));
        opaque = place_gradient(draw.pose + step.paint, paint, has(flags, RADIAL), fade * color.a);
    }
#endif

    vec4 bounds = poses[values];
    bool idle = bounds.x > bounds.z || (kind == STEP_PAINT && color.a <= 0.0);
    bounds = bent_bounds(bounds);
    vec2 centre = matrix * (0.5 * (bounds.xy + bounds.zw)) + draw.origin;
    vec2 reach = mat2(abs(matrix[0]), abs(matrix[1])) * (0.5 * (bounds.zw - bounds.xy)) + MARGIN;
    ivec4 tiles = tiles_within(centre - reach, centre + reach);
    ivec2 low = tiles.xy;
    uvec2 size = idle || any(lessThanEqual(tiles.zw, low)) ? uvec2(0u) : uvec2(tiles.zw - low);

    uint cell_count = size.x * size.y;
    uint cells = pass.first_cell + atomicAdd(tallies[CELLS_TALLY], cell_count);
    uint first_row = atomicAdd(tallies[ROWS_TALLY], size.y);
    // Without room its rows are still counted, and `wind` will read them. The host draws the picture again.
    if (cells + cell_count > pass.cell_limit || first_row + size.y > pass.row_limit) size.x = 0u;

    uint corner_cell = cells - uint(low.y) * size.x - uint(low.x);
    flags = flags & ~(WHEN_FADED | WEIGHTED * uint(kind <= STEP_GATHER)) | (opaque ? OPAQUE : 0u) | size.x << 16 | role_flags();
    placed[address] = uvec4(corner_cell, flags, paint, has(flags, STROKED) ? extra : step.paint);
    placed[address + 1u] = uvec4(pack_halves(low), pack_halves(low + ivec2(size)), corner_cell, draw.role);

    // A step that only steers the painter is present in every tile that it spans.
    uint inside = kind > STEP_GATHER ? 0u : has(flags, EVEN_ODD) ? 1u : 0xffffu;
    uint presence = presence_word(index, low);
    for (uint y = 0u; y < size.y && first_row + y < pass.row_limit; y++) {
        rows[first_row + y] = uvec4(cells + y * size.x, presence + 4u * y * plane_width(), size.x | inside << 16, presence_bit(index));
    }
}
