#version 450
// Writes the distance along its outline into each point of a dashed stroke. The two spare points
// of a closed contour learn instead whether a dash runs through its start.

#include "common.glsl"

layout(local_size_x = GROUP) in;
layout(binding = MESHES) readonly buffer Edges { uvec2 edges[]; };
layout(binding = MESHES) readonly buffer Steps { Step steps[]; };
layout(binding = FRAME) readonly buffer Works { Work works[]; };
layout(binding = FRAME) readonly buffer Blends { Blend blends[]; };
layout(binding = POSES) buffer Poses { vec4 poses[]; };

#include "dash.glsl"

bool is_inked(Pattern pattern, float along, bool arriving) {
    bool inked = false;
    float repeat = repeat_at(pattern, along);
    for (uint i = 0u; i < 3u * pattern.count; i++) {
        vec2 span = dash_span(pattern, repeat - 1.0 + float(i / pattern.count), i % pattern.count);
        inked = inked || (arriving ? span.x < along && span.y >= along : span.x <= along && span.y > along);
    }
    return inked;
}

void main() {
    if (group_index() >= pass.count) return;
    Work work = works[pass.first + group_index()];
    Blend blend = blends[work.owner];
    uint index = work.first + gl_LocalInvocationIndex;
    uvec2 edge = edges[index];
    if (edge.y == NO_STEP || !has(edge.x, EDGE_FIRST) || !has(edge.x, EDGE_DASHED)) return;

    uint values = blend.pose + steps[blend.steps + edge.y].values;
    mat2 to_pen = inverse(symmetric(poses[values + 2u].xyz));
    uint first = blend.pose + (edge.x & EDGE_POINT);
    uint point = first;
    float along = 0.0;
    bool more = true;
    while (more) {
        along += length(to_pen * (poses[point + 1u].xy - poses[point].xy));
        poses[++point].w = along;
        more = !has(edges[index++].x, EDGE_LAST);
    }
    Pattern pattern = load_pattern(values);
    bool joined = is_inked(pattern, 0.0, false) && is_inked(pattern, along, true);
    poses[first - 1u].w = float(joined);
    poses[point + 1u].w = float(joined);
}
