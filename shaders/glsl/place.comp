#version 450
// One thread a step: finds its tiles, gives it a cell for each, and settles its paint and pen.

#include "common.glsl"

layout(local_size_x = GROUP) in;
layout(binding = MESHES) readonly buffer Steps { uvec4 steps[]; };
layout(binding = FRAME) readonly buffer Works { uvec2 works[]; };
layout(binding = FRAME) readonly buffer Instances { InstanceRecord instances[]; };
layout(binding = FRAME) readonly buffer Tints { uint tints[]; };
layout(binding = POSES) readonly buffer Poses { vec4 poses[]; };
layout(binding = PLACED) writeonly buffer Placed { uvec4 placed[]; };
layout(binding = TALLIES) buffer Tallies { uint tallies[]; };
layout(binding = ROWS) writeonly buffer Rows { uvec4 rows[]; };

// Pixels around a step's bounds that a widened hairline may reach.
const float MARGIN = 1.0;

InstanceRecord instance;
mat2 matrix;
// The share of the blend that gives the paint its colours. Variants in which it is clear give none.
float color_weight = 1.0;

vec4 final_color(vec4 drawn, uint tint, float fade) {
    // Expressions add up, and so can overshoot.
    drawn = clamp(vec4(drawn.rgb / color_weight, drawn.a), 0.0, 1.0);
    if (tint != 0u && instance.tints != 0u) {
        drawn = unpackUnorm4x8(tints[instance.tints + tint - 1u]) * vec4(1.0, 1.0, 1.0, drawn.a);
    }
    vec4 highlight = unpackUnorm4x8(instance.highlight);
    return vec4(mix(drawn.rgb, highlight.rgb, highlight.a), drawn.a * fade);
}

bool is_opaque(float alpha) {
    return alpha > 0.999;
}

// Writes what `gradient.glsl` reads, and says whether the paint hides all behind it.
bool place_gradient(uint source, uint target, bool radial, float fade) {
    vec4 line = poses[source];
    vec4 shape = poses[source + 1u];
    uint count = uint(poses[source + 2u].x + 0.5);
    vec2 along = line.zw - line.xy;
    vec2 slope = along / max(dot(along, along), 1e-30);
    mat2 to_unit = radial ? inverse(symmetric(shape.xyz)) : mat2(slope.x, 0.0, slope.y, 0.0);
    mat2 from_pixels = to_unit * inverse(matrix);
    vec2 centre = to_unit * along;
    placed[target] = floatBitsToUint(vec4(from_pixels[0], from_pixels[1]));
    placed[target + 1u] = floatBitsToUint(vec4(matrix * line.xy + instance.origin, centre));
    placed[target + 2u] = uvec4(floatBitsToUint(shape.w), count, 0u, 0u);

    bool opaque = !radial || length(centre) < abs(1.0 - shape.w) - 1e-3;
    vec4 last_color = vec4(0.0);
    float last_offset = 0.0;
    float pixel_span = clamp(length(vec2(from_pixels[0].x, from_pixels[1].x)), 1e-6, 0.1);
    for (uint i = 0u; i < count; i++) {
        vec2 stop = poses[source + 4u + 2u * i].xy;
        vec4 color = final_color(poses[source + 3u + 2u * i], uint(stop.y + 0.5), fade);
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

void main() {
    uint thread = group_index() * GROUP + gl_LocalInvocationIndex;
    if (thread / STEPS_PER_WORK >= pass.count) return;
    uvec2 work = works[pass.first + thread / STEPS_PER_WORK];
    instance = instances[work.x];
    uint index = work.y + thread % STEPS_PER_WORK;
    if (index >= instance.step_count) return;

    uvec4 step = steps[instance.steps + index];
    uint flags = step.x & 0xffffu;
    uint values = instance.pose + step.y;
    uint address = instance.placed + index * PLACED_SIZE;
    uint kind = flags & STEP_KIND;
    matrix = mat2(instance.matrix.xy, instance.matrix.zw);

    if (kind == STEP_PAINT && has(flags, WEIGHTED)) color_weight = max(poses[values - 1u].x, 1e-6);
    float fade = has(flags, WHEN_FADED) ? instance.opacity : 1.0;
    if (has(flags, STROKED)) {
        vec4 pen = poses[values + 2u];
        float miter_limit = poses[values + 3u].x;
        // A stroke thinner than a pixel is widened halfway to one, and faded to the same weight.
        // It then always covers half a pixel's samples, and so cannot break into dots.
        float pixel = inversesqrt(abs(determinant(matrix)));
        float widened = 0.5 * (max(pen.w, 0.0) + 0.5 * pixel);
        float widest = uintBitsToFloat(step.x & 0xffff0000u);
        // A line of a hatch is a whole number of samples wide, so that it covers as many wherever it lies.
        widened = widest > 0.0 ? floor(min(widened, widest) / pixel * 16.0) * pixel / 16.0 : widened;
        if (pen.w < widened) {
            fade = max(pen.w, 0.0) / widened;
            pen.w = widened;
            miter_limit = min(miter_limit, 2.0 * MARGIN);
        }
        placed[address + 2u] = floatBitsToUint(vec4(pen.xyz * pen.w, miter_limit));
    }

    bool gradient = GRADIENTS && has(flags, GRADIENT);
    vec4 color = final_color(poses[values + 1u], gradient || kind != STEP_PAINT ? 0u : step.z, fade);
    uint paint = packUnorm4x8(color);
    bool opaque = is_opaque(color.a);
    if (gradient) {
        paint = instance.placed + step.w;
        opaque = place_gradient(instance.pose + step.z, paint, has(flags, RADIAL), fade * color.a);
    }

    vec4 bounds = poses[values];
    bool idle = bounds.x > bounds.z || (kind == STEP_PAINT && color.a <= 0.0)
        || (has(flags, WHEN_FADED) && instance.opacity >= 1.0);
    vec2 centre = matrix * (0.5 * (bounds.xy + bounds.zw)) + instance.origin;
    vec2 reach = mat2(abs(matrix[0]), abs(matrix[1])) * (0.5 * (bounds.zw - bounds.xy)) + MARGIN;
    ivec2 first = unpack_tile(instance.tiles.x);
    ivec2 end = unpack_tile(instance.tiles.y);
    ivec2 low = ivec2(clamp(floor((centre - reach) / float(TILE)), vec2(first), vec2(end)));
    ivec2 high = ivec2(clamp(ceil((centre + reach) / float(TILE)), vec2(low), vec2(end)));
    uvec2 size = idle || any(lessThanEqual(high, low)) ? uvec2(0u) : uvec2(high - low);

    uint cell_count = size.x * size.y;
    uint cells = pass.first_cell + atomicAdd(tallies[CELLS_TALLY], cell_count);
    uint first_row = atomicAdd(tallies[ROWS_TALLY], size.y);
    if (cells + cell_count > pass.cell_limit || first_row + size.y > pass.row_limit) {
        // The rows are already counted, so `wind` will read them.
        for (uint y = first_row; y < min(first_row + size.y, pass.row_limit); y++) rows[y] = uvec4(0u);
        size = uvec2(0u);
    }

    uint corner_cell = cells - uint(low.y) * size.x - uint(low.x);
    placed[address] = uvec4(corner_cell, flags | (opaque ? OPAQUE : 0u) | size.x << 16, paint, step.z);
    placed[address + 1u] = uvec4(pack_tile(low), pack_tile(low + ivec2(size)), corner_cell, 0u);

    uvec2 plane = uvec2(end - first);
    uvec2 within = uvec2(low - first);
    uint presence = instance.presence + (index / PLANE_STEPS * plane.y + within.y) * plane.x + within.x;
    // A step that only steers the painter is present in every tile that it spans.
    uint inside = kind > STEP_GATHER ? 0u : has(flags, EVEN_ODD) ? 1u : 0xffffu;
    for (uint y = 0u; y < size.y; y++) {
        uint word = 4u * (presence + y * plane.x) + index % PLANE_STEPS / 32u;
        rows[first_row + y] = uvec4(cells + y * size.x, word, size.x | inside << 16, 1u << index % 32u);
    }
}
