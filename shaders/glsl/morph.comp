#version 450
// One thread a value of a pose: blends it, and then bends it.

#include "common.glsl"

layout(binding = MESHES) readonly buffer Meshes { uvec4 meshes[]; };
layout(binding = POSES) buffer Poses { vec4 poses[]; };

#include "draw.glsl"
#include "bend.glsl"

void main() {
    Work work = load_work();
    uint index = load_draw(work, WORD(meshes, work.first)) * UNIT + lane();
    if (unit_index() >= pass.count || index >= draw.pose_size) return;

    vec4 value = vec4(0.0);
    Terms terms = first_terms();
    do {
        value += TERM(terms, index);
    } while (next_term(terms));

#ifdef WITH_BENDS
    uint kinds = 4u * (draw.values - (draw.pose_size + 63u) / 64u) + index / 16u;
    uint kind = WORD(meshes, kinds) >> 2u * (index % 16u) & 3u;
    load_bend();
    // The ends of a closed outline may lie in different halves.
    vec4 points = value;
    uint done = 0u;
    do {
        points = vec4(points.zw, bent(points.xy));
    } while (++done < pass.two);
    value = mix(value, points, bvec4(bvec2(kind != 0u), bvec2(kind == VALUE_POINTS)));
#endif
    poses[draw.pose + index] = value;
}
