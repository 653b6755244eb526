#version 450
// One thread an edge of a fill.

#include "common.glsl"
#include "cut.glsl"

layout(binding = MESHES) readonly buffer Meshes { uvec4 meshes[]; };
layout(binding = POSES) readonly buffer Points { vec2 points[]; };

#include "draw.glsl"

void main() {
    Work work = load_work();
    uint index = load_draw(work, WORD(meshes, work.first)) * UNIT + lane();
    uint word = 4u * draw.mesh + 2u * index;
    Edge edge = Edge(WORD(meshes, word), WORD(meshes, word + 1u));
    if (unit_index() >= pass.count || edge.step == NO_STEP) return;

    vec4 ends = vec4(0.0);
    uint done = 0u;
    do {
        ends = vec4(ends.zw, columns(draw.matrix) * points[2u * draw.pose + edge.point + done] + draw.origin);
    } while (++done < pass.two);
    cut(load_grid(draw.placed + edge.step * PLACED_SIZE, true), ends.xy, ends.zw);
}
