#version 450
// Writes the distance along its outline into each point of a dashed stroke. The two spare points
// of a closed contour learn instead whether a dash runs through its start.
//
// A long contour is measured in stretches, which end at multiples of `MEASURED_EDGES`, in three
// phases: along each stretch; from the end of one stretch to the next; and along each again.

#include "common.glsl"

layout(binding = MESHES) readonly buffer Meshes { uvec4 meshes[]; };
layout(binding = POSES) buffer Poses { vec4 poses[]; };

#include "draw.glsl"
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

// `index` counts from the start of the mesh.
uint edge_flags(uint index) {
    return WORD(meshes, 4u * draw.mesh + 2u * index);
}

// The edges from this one to the end of its stretch, if the contour goes that far.
uint room_from(uint index) {
    return MEASURED_EDGES - index % MEASURED_EDGES;
}

void main() {
    Work work = load_work();
    uint index = load_draw(work, WORD(meshes, work.first)) * UNIT + lane();
    uint flags = edge_flags(index);
    bool is_first = has(flags, EDGE_FIRST);
    bool starts = is_first ? pass.phase != 2u : index % MEASURED_EDGES == 0u && pass.phase != 1u;
    if (unit_index() >= pass.count || !has(flags, EDGE_DASHED) || !starts) return;

    uint step = WORD(meshes, 4u * draw.mesh + 2u * index + 1u);
    uint values = draw.pose + meshes[draw.mesh + step].y;
    uint first = draw.pose + (flags & EDGE_POINT);
    uint point = first;
    float along = 0.0;
    bool more = true;
    if (pass.phase == 1u) {
        // The first spare point holds the contour's number of edges, as its share of the width.
        uint end = first + uint(poses[first - 1u].z + 0.5);
        while (more) {
            point = min(point + room_from(index + point - first), end);
            along += poses[point].w;
            poses[point].w = along;
            more = point < end;
        }
        Pattern pattern = load_pattern(values);
        bool joined = is_inked(pattern, 0.0, false) && is_inked(pattern, along, true);
        poses[first - 1u].w = float(joined);
        poses[end + 1u].w = float(joined);
        return;
    }

    mat2 to_pen = inverse(symmetric(poses[values + 2u].xyz));
    if (pass.phase == 2u) along = poses[point].w;
    while (more) {
        more = !has(edge_flags(index), EDGE_LAST) && room_from(index) > 1u;
        if (pass.phase == 0u) {
            along += length(to_pen * (poses[point + 1u].xy - poses[point].xy));
            poses[point + 1u].w = along;
        } else if (more) {
            poses[point + 1u].w += along;
        }
        point++;
        index++;
    }
}
