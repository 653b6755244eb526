#version 450
// One thread an edge of a fill.

#include "common.glsl"
#include "cut.glsl"

layout(local_size_x = GROUP) in;
layout(binding = MESHES) readonly buffer Edges { uvec2 edges[]; };
layout(binding = FRAME) readonly buffer Works { Work works[]; };
layout(binding = FRAME) readonly buffer Instances { InstanceRecord instances[]; };
layout(binding = POSES) readonly buffer Points { vec2 points[]; };

void main() {
    Work work = works[pass.first + min(group_index(), pass.count - 1u)];
    InstanceRecord instance = instances[work.owner];
    uvec2 edge = edges[work.first + gl_LocalInvocationIndex];
    bool is_real = group_index() < pass.count && edge.y != NO_STEP;

    mat2 matrix = mat2(instance.matrix.xy, instance.matrix.zw);
    uint point = 2u * instance.pose + edge.x;
    cut(load_grid(instance.placed + (is_real ? edge.y : 0u) * PLACED_SIZE, is_real),
        transform(matrix, instance.origin, points[point]),
        transform(matrix, instance.origin, points[point + 1u]));
}
