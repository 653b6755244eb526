#version 450
// One thread a pixel of a region that was drawn magnified: takes the mean of its square of pixels.

#include "common.glsl"
#include "output.glsl"

layout(binding = PIECES) readonly buffer Pixels { uint pixels[]; };
layout(binding = SPILLS) readonly buffer Behind { uint behind[]; };

void main() {
    uint thread = unit_index() * UNIT + lane();
    uvec2 pixel = uvec2(thread % pass.size.x, thread / pass.size.x);
    if (pixel.y >= pass.size.y) return;
    ivec2 position = ivec2(pass.corner + pixel);
    uint zoom = pass.phase;
    uint first = (pixel.y * pass.stride + pixel.x) * zoom;

    if (has(pass.output_flags, OUTPUT_IDS)) {
        // Ids have no mean. The host puts the point to test in the square's first pixel.
        imageStore(target, position, unpackUnorm4x8(pixels[first]));
        return;
    }
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < zoom * zoom; i++) {
        sum += unpackUnorm4x8(pixels[first + i / zoom * pass.stride + i % zoom]);
    }
    vec4 under = pass.background;
    if (has(pass.output_flags, OUTPUT_OVER)) {
        uint tile = pixel.y / TILE * ((pass.size.x + TILE - 1u) / TILE) + pixel.x / TILE;
        under = unpack_target(behind[(tile * TILE + pixel.y % TILE) * TILE + pixel.x % TILE]);
    }
    if (sum.a > 0.0) imageStore(target, position, output_color(sum / float(zoom * zoom), under));
}
