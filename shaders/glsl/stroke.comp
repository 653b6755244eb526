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
layout(binding = FRAME) readonly buffer Instances { InstanceRecord instances[]; };
layout(binding = POSES) readonly buffer Poses { vec4 poses[]; };

#include "dash.glsl"

// The mesh keeps edges short and draws dashes too fine to see as a faded line, so only a morph
// toward such dashes comes near this.
const int MOST_DASHES = 4096;
// In pen widths. It gives a dot 14 edges, and 97% of its area.
const float DOT_SLACK = 0.03;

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
    int done = 0;
    do {
        vec2 to = transform(pen_to_pixels, end.pixel, offset);
        cut(grid, from, to);
        from = to;
        offset = next_offset(after, offset, done);
    } while (++done <= after.edges);
}

// `lengths` are the w of the edge's four points. An edge without dashes goes through the same loop,
// as one dash that outreaches both its ends.
void draw_dashes(uvec2 edge, uint step_values, vec4 lengths, End start, Heading along, End end, bool backward) {
    Pattern pattern = Pattern(0u, 1u, 0.0, 1.0, false);
    if (has(edge.x, EDGE_DASHED)) pattern = load_pattern(step_values);
    if (pattern.has_gaps) trim = 0.0;
    bool closed = has(edge.x, EDGE_CLOSED);
    uint cap = edge.x >> EDGE_CAP_SHIFT & 3u;
    float from = lengths.y;
    float to = lengths.z;
    float repeat = repeat_at(pattern, from) - 1.0;
    uint dash = 0u;
    for (int drawn = 0; drawn < MOST_DASHES; drawn++) {
        End dash_start = start;
        End dash_end = end;
        bool inked = true;
        if (pattern.has_gaps) {
            vec2 span = dash_span(pattern, repeat, dash);
            if (span.x >= to) break;
            inked = span.y > from || span.x >= from;
            vec2 share = (span - from) / max(to - from, 1e-30);
            bool runs_in = has(edge.x, EDGE_FIRST) ? closed && lengths.x > 0.5 && span.x <= from && span.y > from : span.x < from;
            bool runs_on = has(edge.x, EDGE_LAST) ? closed && lengths.w > 0.5 && span.y >= to : span.y > to;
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

void main() {
    Work work = works[pass.first + min(group_index(), pass.count - 1u)];
    InstanceRecord instance = instances[work.owner];
    uvec2 edge = edges[work.first + gl_LocalInvocationIndex / 2u];
    bool is_real = group_index() < pass.count && edge.y != NO_STEP;
    if (!is_real) edge = uvec2(1u | EDGE_FIRST | EDGE_LAST, 0u);

    uint point = instance.pose + (edge.x & EDGE_POINT);
    vec4 before = poses[point - 1u];
    vec4 from = poses[point];
    vec4 to = poses[point + 1u];
    vec4 after = poses[point + 2u];
    is_real = is_real && from.z > 0.0;

    uint address = instance.placed + edge.y * PLACED_SIZE;
    vec4 settings = is_real ? uintBitsToFloat(placed[address + 2u]) * vec4(from.zzz, 1.0) : vec4(1.0, 0.0, 1.0, 1.0);
    mat2 matrix = mat2(instance.matrix.xy, instance.matrix.zw);
    mat2 pen = symmetric(settings.xyz);
    mat2 to_pen = inverse(pen);
    grid = load_grid(address, is_real);
    pen_to_pixels = matrix * pen;
    miter_limit = settings.w;
    slack = pass.tolerance / max(length(pen_to_pixels[0]), length(pen_to_pixels[1]));
    slack = has(placed[address].y, DOTTED) ? min(slack, DOT_SLACK) : slack;

    bool closed = has(edge.x, EDGE_CLOSED);
    Heading along = heading(to_pen, from.xy, to.xy);
    End start = End(transform(matrix, instance.origin, from.xy), heading(to_pen, before.xy, from.xy),
                    edge.x >> EDGE_START_SHIFT & 3u, has(edge.x, EDGE_FIRST) && !closed);
    End end = End(transform(matrix, instance.origin, to.xy), heading(to_pen, to.xy, after.xy),
                  edge.x >> EDGE_END_SHIFT & 3u, has(edge.x, EDGE_LAST) && !closed);
    bool backward = has(gl_LocalInvocationIndex, 1u);
    trim = closed ? 0.5 : 1.0;
    if (DASHES) {
        draw_dashes(edge, instance.pose + steps[instance.steps + edge.y].values, vec4(before.w, from.w, to.w, after.w), start, along, end, backward);
    } else {
        draw_side(start, along, end, backward);
    }
}
