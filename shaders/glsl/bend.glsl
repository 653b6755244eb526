// Bends a point along a chain of bones. `morph/bend.rs` is its twin on the CPU, and says how.
// A joint is its position, its angle and its spread.

vec2 bent(vec2 point, uint first, uint count, float chain_length) {
    vec2 votes = vec2(0.0);
    float station = 0.0;
    uint at = first;
    do {
        vec2 start = lists[at].xy;
        vec2 bone = lists[at + 1u].xy - start;
        float span = length(bone);
        vec2 direction = bone / max(span, 1e-9);
        float along = dot(point - start, direction);
        vec2 off = (point - start - direction * clamp(along, 0.0, span)) / chain_length;
        float gap = dot(off, off) + 1e-4;
        votes += vec2(station + along, 1.0) / (gap * gap);
        station += span;
    } while (++at + 1u < first + count);

    float own_station = votes.x / max(votes.y, 1e-30);
    do {
        vec4 joint = lists[at - 1u];
        station -= distance(joint.xy, lists[at].xy);
        float share = clamp(0.5 + 0.5 * (own_station - station) / joint.w, 0.0, 1.0);
        float angle = joint.z * share * share * (3.0 - 2.0 * share);
        vec2 turn = vec2(cos(angle), sin(angle));
        point = angle == 0.0 ? point : joint.xy + mat2(turn, -turn.y, turn.x) * (point - joint.xy);
    } while (--at > first + 1u);
    return point;
}

// `bend` is the address of the bounds once bent, then the address of the values' kinds with the
// number of joints and the chain's length, then the joints.
vec4 bent_value(vec4 value, uint index, uint bend) {
    uvec2 header = words[bend + 1u].xy;
    uint kind = kinds[4u * header.x + index / 16u] >> 2u * (index % 16u) & 3u;
    // Both halves go through the same instructions, since the ends of a closed outline may lie in
    // different halves and must agree to the last bit.
    vec4 result = value;
    uint done = 0u;
    [[dont_unroll]] do {
        result = vec4(result.zw, bent(result.xy, bend + 2u, header.y, lists[bend + 1u].z));
    } while (++done < 2u);
    result = kind == VALUE_POINTS ? result : kind == VALUE_POINT ? vec4(result.xy, value.zw) : value;
    return kind == VALUE_BOUNDS && value.x <= value.z ? lists[bend] : result;
}
