// The outline of a stroke around one point, on one side, in the space where the pen is a unit
// circle. A cap is a turn that goes back the way it came.
//
// The outline is that of a rectangle for each edge and a wedge for each turn, all wound the same
// way. Filled by the non-zero rule it is their exact union, so a stroke is painted once however it
// crosses itself.

struct Heading {
    vec2 direction;
    float reach;
};

struct Turn {
    // Where the outline arrives and leaves, as offsets from the point.
    vec2 entry;
    vec2 exit;
    // The edges between those two.
    int edges;
    // A round turn rotates by this for each edge. Any other passes through these two points.
    bool is_round;
    vec2 first;
    vec2 second;
};

const int MOST_ROUND_EDGES = 256;

Heading heading(mat2 to_pen, vec2 way) {
    vec2 delta = to_pen * way;
    float reach = length(delta);
    return Heading(reach > 0.0 ? delta / reach : vec2(1.0, 0.0), reach);
}

vec2 side_of(vec2 direction) {
    return vec2(direction.y, -direction.x);
}

// `slack` is the tolerance in pen widths. `room` is how far along its edges the inner side may be
// trimmed back to where they meet.
Turn make_turn(vec2 arriving, vec2 leaving, uint kind, bool is_cap, float miter_limit, float slack, float room) {
    if (is_cap) leaving = -arriving;
    float cosine = is_cap ? -1.0 : clamp(arriving.x * leaving.x + arriving.y * leaving.y, -1.0, 1.0);
    float sine = arriving.x * leaving.y - arriving.y * leaving.x;
    float spread = 1.0 + cosine;
    bool outer = is_cap || sine >= 0.0;
    float limit = is_cap ? 1.0 : miter_limit;

    // The two sides meet at sqrt(2 / spread) from the point.
    float farthest = kind >= TURN_MITER ? max(limit, 1.0 + slack) : 1.0 + slack;
    bool meets = outer ? spread * farthest * farthest >= 2.0 : abs(sine) <= room * min(spread, 1.0);
    vec2 meeting = (side_of(arriving) + side_of(leaving)) / max(spread, 1e-12);
    meets = meets && spread > 1e-6;

    Turn turn;
    turn.entry = meets ? meeting : side_of(arriving);
    turn.exit = meets ? meeting : side_of(leaving);
    turn.is_round = outer && kind == TURN_ROUND;

    float angle = acos(cosine);
    int round_edges = clamp(whole(min(ceil(angle * inversesqrt(8.0 * slack)), 1e3)), 1, MOST_ROUND_EDGES);
    float stride = angle / float(round_edges);
    float ahead = (limit - sqrt(0.5 * spread)) * inversesqrt(max(1.0 - 0.5 * spread, 1e-12));
    turn.first = turn.is_round ? vec2(cos(stride), sin(stride)) : outer ? turn.entry + ahead * arriving : vec2(0.0);
    turn.second = turn.exit - ahead * leaving;
    turn.edges = meets ? 0 : !outer ? 2 : turn.is_round ? round_edges : kind == TURN_CLIPPED ? 3 : 1;
    return turn;
}

// The offset that follows `offset`, which ends the turn's edge number `done`.
vec2 next_offset(Turn turn, vec2 offset, int done) {
    vec2 rotated = offset * turn.first.x + vec2(-offset.y, offset.x) * turn.first.y;
    // Sines and cosines may be 2^-11 out, which would add up to a spiral.
    rotated *= inversesqrt(max(dot(rotated, rotated), 1e-12));
    return done + 1 >= turn.edges ? turn.exit : turn.is_round ? rotated : done == 0 ? turn.first : turn.second;
}
