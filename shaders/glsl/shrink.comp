#version 450
// One thread a pixel of a region that was drawn magnified: takes the mean of its square of pixels.

#include "common.glsl"
#include "output.glsl"

layout(local_size_x = GROUP) in;
layout(binding = PIECES) readonly buffer Pixels { uint pixels[]; };

void main() {
    uint thread = group_index() * GROUP + gl_LocalInvocationIndex;
    uvec2 pixel = uvec2(thread % pass.size.x, thread / pass.size.x);
    if (pixel.y >= pass.size.y) return;
    ivec2 position = ivec2(pass.corner + pixel);
    uint first = (pixel.y * pass.stride + pixel.x) * pass.zoom;

    if (IDS) {
        // Ids have no mean. The host puts the point to test in the square's first pixel.
        imageStore(target, position, unpackUnorm4x8(pixels[first]));
        return;
    }
    vec4 sum = vec4(0.0);
    uint count = pass.zoom * pass.zoom;
    for (uint i = 0u; i < count; i++) {
        sum += unpackUnorm4x8(pixels[first + i / pass.zoom * pass.stride + i % pass.zoom]);
    }
    if (sum.a > 0.0) imageStore(target, position, output_color(sum / float(count), position));
}
