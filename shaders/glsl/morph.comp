#version 450
// Blends the values of up to four drawings and four expressions, and then bends them.
// `morph/blend.rs` is its twin on the CPU.

#include "common.glsl"

layout(local_size_x = GROUP) in;
layout(binding = MESHES) readonly buffer Values { vec4 values[]; };
layout(binding = FRAME) readonly buffer Works { Work works[]; };
layout(binding = FRAME) readonly buffer Blends { Blend blends[]; };
layout(binding = POSES) writeonly buffer Poses { vec4 poses[]; };
layout(binding = MESHES) readonly buffer Kinds { uint kinds[]; };
layout(binding = FRAME) readonly buffer Lists { vec4 lists[]; };
layout(binding = FRAME) readonly buffer Words { uvec4 words[]; };

#include "bend.glsl"

void main() {
    Work work = works[pass.first + min(group_index(), pass.count - 1u)];
    Blend blend = blends[work.owner];
    uint index = work.first + gl_LocalInvocationIndex;
    if (group_index() >= pass.count || index >= blend.size) return;

    vec4 sum = vec4(0.0);
    do {
        sum += blend.weights.x * values[blend.sources.x + index];
        bool is_last = blend.weights.y == 0.0;
        blend.weights = is_last ? blend.extra_weights : vec4(blend.weights.yzw, 0.0);
        blend.sources = is_last ? blend.extra_sources : blend.sources.yzwx;
        if (is_last) blend.extra_weights = vec4(0.0);
    } while (blend.weights.x > 0.0);
    poses[blend.pose + index] = BENDS ? bent_value(sum, index, blend.bend) : sum;
}
