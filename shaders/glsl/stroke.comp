#version 450
// Two threads an edge of a stroke: one walks it forward and one backward, each drawing its own
// side and the turn at its end.

#include "common.glsl"
#include "cut.glsl"
#include "turn.glsl"

layout(binding = MESHES) readonly buffer Meshes { uvec4 meshes[]; };
layout(binding = POSES) readonly buffer Poses { vec4 poses[]; };

#include "draw.glsl"
#include "dash.glsl"

// The mesh keeps edges short and draws dashes too fine to see as a faded line, so only a morph
// toward such dashes comes near this.
const int MOST_DASHES = 4096;
// In pen widths. It gives a dot 14 edges, and 97% of its area.
const float DOT_SLACK = 0.03;

// One end of a side, in the draw's units.
struct End {
    vec2 point;
    // The edges that meet there, in the direction of the walk. At a cap, the way out of the stroke twice.
    vec2 arriving;
    vec2 leaving;
    uint kind;
    bool is_cap;
};

Grid grid;
mat2 to_pen;
mat2 pen_to_pixels;
float miter_limit;
float slack;
// The share of an edge that a turn may trim. Half keeps a small closed outline from losing its middle.
float trim;

End cap_at(vec2 point, vec2 outward, uint kind) {
    return End(point, outward, outward, kind, true);
}

End reversed(End end) {
    return end.is_cap ? end : End(end.point, -end.leaving, -end.arriving, end.kind, false);
}

void draw_side(End start, End end, bool backward) {
    if (backward) {
        End first = start;
        start = reversed(end);
        end = reversed(first);
    }
    // The turn at its start is the one that ends another thread's side.
    Turn turn;
    vec2 pixel;
    vec4 exits = vec4(0.0);
    uint ends = 0u;
    do {
        Heading arriving = heading(to_pen, start.arriving);
        Heading leaving = heading(to_pen, start.leaving);
        float room = trim * min(arriving.reach, leaving.reach);
        turn = make_turn(arriving.direction, leaving.direction, start.kind, start.is_cap, miter_limit, slack, room);
        pixel = columns(draw.matrix) * start.point + draw.origin;
        exits = vec4(exits.zw, pen_to_pixels * turn.exit + pixel);
        start = end;
    } while (++ends < pass.two);

    vec2 from = exits.xy;
    vec2 offset = turn.entry;
    int done = 0;
    do {
        vec2 to = done == turn.edges ? exits.zw : pen_to_pixels * offset + pixel;
        cut(grid, from, to);
        from = to;
        offset = next_offset(turn, offset, done);
    } while (++done <= turn.edges);
}

// `lengths` are the w of the edge's four points. An edge without dashes goes through the same loop,
// as one dash that outreaches both its ends.
void draw_dashes(uvec2 edge, uint step_values, vec4 lengths, End start, vec2 along, End end, bool backward) {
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
            if (!runs_in) dash_start = cap_at(start.point + (end.point - start.point) * max(share.x, 0.0), -along, cap);
            if (!runs_on) dash_end = cap_at(start.point + (end.point - start.point) * min(share.y, 1.0), along, cap);
        }
        if (inked) draw_side(dash_start, dash_end, backward);
        if (!pattern.has_gaps) break;
        if (++dash == pattern.count) {
            dash = 0u;
            repeat += 1.0;
        }
    }
}

void main() {
    Work work = load_work();
    uint index = (load_draw(work, WORD(meshes, work.first)) * UNIT + lane()) / 2u;
    uint word = 4u * draw.mesh + 2u * index;
    uvec2 edge = uvec2(WORD(meshes, word), WORD(meshes, word + 1u));
    bool is_real = unit_index() < pass.count && edge.y != NO_STEP;
    if (!is_real) edge = uvec2(1u | EDGE_FIRST | EDGE_LAST, 1u);

    uint point = draw.pose + (edge.x & EDGE_POINT);
    vec4 before = poses[point - 1u];
    vec4 from = poses[point];
    vec4 to = poses[point + 1u];
    vec4 after = poses[point + 2u];
    is_real = is_real && from.z > 0.0;

    uint address = draw.placed + edge.y * PLACED_SIZE;
    uvec4 step = placed[address];
    vec4 settings = uintBitsToFloat(placed[is_real ? step.w : 0u]);
    settings = is_real ? settings * vec4(from.zzz, 1.0) : vec4(1.0, 0.0, 1.0, 1.0);
    to_pen = inverse(symmetric(settings.xyz));
    pen_to_pixels = columns(draw.matrix) * symmetric(settings.xyz);
    grid = load_grid(address, is_real);
    miter_limit = settings.w;
    slack = pass.tolerance / max(length(pen_to_pixels[0]), length(pen_to_pixels[1]));
    slack = has(step.y, DOTTED) ? min(slack, DOT_SLACK) : slack;

    bool closed = has(edge.x, EDGE_CLOSED);
    vec2 along = to.xy - from.xy;
    End start = End(from.xy, from.xy - before.xy, along, edge.x >> EDGE_START_SHIFT & 3u, false);
    End end = End(to.xy, along, after.xy - to.xy, edge.x >> EDGE_END_SHIFT & 3u, false);
    // The caps of a stroke of no length lie along the pen's own x.
    if (along == vec2(0.0)) along = settings.xy;
    if (has(edge.x, EDGE_FIRST) && !closed) start = cap_at(from.xy, -along, start.kind);
    if (has(edge.x, EDGE_LAST) && !closed) end = cap_at(to.xy, along, end.kind);
    bool backward = has(lane(), 1u);
    trim = closed ? 0.5 : 1.0;
#ifdef WITH_DASHES
    draw_dashes(edge, draw.pose + meshes[draw.mesh + edge.y].y, vec4(before.w, from.w, to.w, after.w), start, along, end, backward);
#else
    draw_side(start, end, backward);
#endif
}
