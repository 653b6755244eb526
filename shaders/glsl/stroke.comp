#version 450
// Two threads an edge of a stroke: one walks it forward and one backward, each drawing its own
// side and the turn at its end.

#include "common.glsl"
#include "cut.glsl"
#include "turn.glsl"

layout(local_size_x = GROUP) in;
layout(binding = MESHES) readonly buffer Edges { uvec2 edges[]; };
layout(binding = MESHES) readonly buffer Steps { Step steps[]; };
layout(binding = FRAME) readonly buffer Works { Work works[]; };
layout(binding = FRAME) readonly buffer Instances { Instance instances[]; };
layout(binding = POSES) readonly buffer Poses { vec4 poses[]; };

#include "dash.glsl"

// The mesh keeps edges short and draws dashes too fine to see as a faded line, so only a morph
// toward such dashes comes near this.
const int MOST_DASHES = 4096;

// One end of a side.
struct End {
    vec2 pixel;
    // The edge beyond it, in the direction of the walk.
    Heading beyond;
    uint kind;
    bool is_cap;
};

Grid grid;
mat2 pen_to_pixels;
float miter_limit;
float slack;
// The share of an edge that a turn may trim. Half keeps a small closed outline from losing its middle.
float trim;

void draw_side(End start, Heading along, End end, bool backward) {
    if (backward) {
        End first = start;
        start = End(end.pixel, reversed(end.beyond), end.kind, end.is_cap);
        end = End(first.pixel, reversed(first.beyond), first.kind, first.is_cap);
        along = reversed(along);
    }
    float room = trim * min(start.beyond.reach, along.reach);
    vec2 arriving = start.is_cap ? -along.direction : start.beyond.direction;
    Turn before = make_turn(arriving, along.direction, start.kind, start.is_cap, miter_limit, slack, room);
    room = trim * min(along.reach, end.beyond.reach);
    Turn after = make_turn(along.direction, end.beyond.direction, end.kind, end.is_cap, miter_limit, slack, room);

    vec2 from = transform(pen_to_pixels, start.pixel, before.exit);
    vec2 offset = after.entry;
    for (int done = 0; done <= after.edges; done++) {
        vec2 to = transform(pen_to_pixels, end.pixel, offset);
        cut(grid, from, to);
        from = to;
        offset = next_offset(after, offset, done);
    }
}

void main() {
    Work work = works[pass.first + min(group_index(), pass.count - 1u)];
    Instance instance = instances[work.owner];
    uvec2 edge = edges[work.first + gl_LocalInvocationIndex / 2u];
    if (group_index() >= pass.count || edge.y == NO_STEP) return;

    uint point = instance.pose + (edge.x & EDGE_POINT);
    vec4 before = poses[point - 1u];
    vec4 from = poses[point];
    vec4 to = poses[point + 1u];
    vec4 after = poses[point + 2u];
    if (from.z <= 0.0) return;

    uint address = instance.placed + edge.y * PLACED_SIZE;
    vec4 settings = uintBitsToFloat(placed[address + 2u]);
    mat2 matrix = mat2(instance.matrix.xy, instance.matrix.zw);
    mat2 pen = symmetric(settings.xyz * from.z);
    mat2 to_pen = inverse(pen);
    grid = load_grid(address);
    pen_to_pixels = matrix * pen;
    miter_limit = settings.w;
    slack = pass.tolerance / max(length(pen_to_pixels[0]), length(pen_to_pixels[1]));

    bool closed = has(edge.x, EDGE_CLOSED);
    bool first = has(edge.x, EDGE_FIRST);
    bool last = has(edge.x, EDGE_LAST);
    uint cap = edge.x >> EDGE_CAP_SHIFT & 3u;
    Heading along = heading(to_pen, from.xy, to.xy);
    End start = End(transform(matrix, instance.origin, from.xy), heading(to_pen, before.xy, from.xy),
                    edge.x >> EDGE_START_SHIFT & 3u, first && !closed);
    End end = End(transform(matrix, instance.origin, to.xy), heading(to_pen, to.xy, after.xy),
                  edge.x >> EDGE_END_SHIFT & 3u, last && !closed);
    bool backward = has(gl_LocalInvocationIndex, 1u);
    trim = closed ? 0.5 : 1.0;
    if (!DASHES) {
        draw_side(start, along, end, backward);
        return;
    }

    // An edge without dashes goes through the same loop, as one dash that outreaches both its ends.
    Pattern pattern = Pattern(0u, 1u, 0.0, 1.0, false);
    if (has(edge.x, EDGE_DASHED)) pattern = load_pattern(instance.pose + steps[instance.steps + edge.y].values);
    if (pattern.has_gaps) trim = 0.0;
    float repeat = repeat_at(pattern, from.w) - 1.0;
    uint dash = 0u;
    for (int drawn = 0; drawn < MOST_DASHES; drawn++) {
        End dash_start = start;
        End dash_end = end;
        bool inked = true;
        if (pattern.has_gaps) {
            vec2 span = dash_span(pattern, repeat, dash);
            if (span.x >= to.w) break;
            inked = span.y > from.w || span.x >= from.w;
            vec2 share = (span - from.w) / max(to.w - from.w, 1e-30);
            bool runs_in = first ? closed && before.w > 0.5 && span.x <= from.w && span.y > from.w : span.x < from.w;
            bool runs_on = last ? closed && after.w > 0.5 && span.y >= to.w : span.y > to.w;
            precise vec2 cut_start = start.pixel + (end.pixel - start.pixel) * max(share.x, 0.0);
            precise vec2 cut_end = start.pixel + (end.pixel - start.pixel) * min(share.y, 1.0);
            if (!runs_in) dash_start = End(cut_start, along, cap, true);
            if (!runs_on) dash_end = End(cut_end, along, cap, true);
        }
        if (inked) draw_side(dash_start, along, dash_end, backward);
        if (!pattern.has_gaps) break;
        if (++dash == pattern.count) {
            dash = 0u;
            repeat += 1.0;
        }
    }
}
