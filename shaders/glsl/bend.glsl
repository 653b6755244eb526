// Bends points along a draw's chain of bones. `morph/bend.rs` is its twin on the CPU, and says how.
// A joint is its position, its angle and its spread. Those past the last are copies of it.

const int MOST_JOINTS = 6;
vec4 joints[MOST_JOINTS];
// How far along the chain each lies.
float stations[MOST_JOINTS];

#define EACH_JOINT(joint, first, end) [[unroll]] for (int joint = first; joint < end; joint++)

void load_bend() {
    EACH_JOINT(joint, 0, MOST_JOINTS) {
        joints[joint] = uintBitsToFloat(frame[draw.bend + min(uint(joint), max(draw.joint_count, 1u) - 1u)]);
        joints[joint].z = uint(joint) + 1u < draw.joint_count ? joints[joint].z : 0.0;
    }
    stations[0] = 0.0;
    EACH_JOINT(joint, 1, MOST_JOINTS) {
        stations[joint] = stations[joint - 1] + distance(joints[joint - 1].xy, joints[joint].xy);
    }
}

mat2 rotation(float angle) {
    vec2 turn = vec2(cos(angle), sin(angle));
    return mat2(turn, -turn.y, turn.x);
}

vec2 bent(vec2 point) {
    vec2 votes = vec2(0.0);
    float per_length = 1.0 / max(stations[MOST_JOINTS - 1], 1e-9);
    EACH_JOINT(joint, 1, MOST_JOINTS) if (uint(joint) < draw.joint_count) {
        vec2 from = point - joints[joint - 1].xy;
        float span = stations[joint] - stations[joint - 1];
        vec2 direction = (joints[joint].xy - joints[joint - 1].xy) / max(span, 1e-9);
        float along = dot(from, direction);
        vec2 off = (from - direction * clamp(along, 0.0, span)) * per_length;
        float gap = dot(off, off) + 1e-4;
        votes += vec2(stations[joint - 1] + along, 1.0) / (gap * gap);
    }
    float station = votes.x / max(votes.y, 1e-30);
    EACH_JOINT(back, 2, MOST_JOINTS) if (joints[MOST_JOINTS - back].z != 0.0) {
        vec4 joint = joints[MOST_JOINTS - back];
        float share = clamp(0.5 + 0.5 * (station - stations[MOST_JOINTS - back]) / joint.w, 0.0, 1.0);
        float angle = joint.z * share * share * (3.0 - 2.0 * share);
        point = mix(joint.xy + rotation(angle) * (point - joint.xy), point, bvec2(angle == 0.0));
    }
    return point;
}

// Bounds that hold whatever these held before the bend.
vec4 bent_bounds(vec4 bounds) {
    vec2 low = bounds.xy, high = bounds.zw;
    for (uint back = 2u; back < draw.joint_count; back++) {
        vec4 joint = uintBitsToFloat(frame[draw.bend + draw.joint_count - back]);
        float bulge = length(max(abs(low - joint.xy), abs(high - joint.xy))) * joint.z * joint.z / 32.0;
        vec2 centre = 0.5 * (low + high) - joint.xy;
        vec2 half_size = 0.5 * (high - low);
        mat2 halfway = rotation(0.5 * joint.z);
        mat2 turn = halfway;
        [[unroll]] for (int part = 0; part < 2; part++) {
            vec2 reach = mat2(abs(turn[0]), abs(turn[1])) * half_size;
            low = min(low, joint.xy + turn * centre - reach);
            high = max(high, joint.xy + turn * centre + reach);
            turn *= halfway;
        }
        low -= bulge;
        high += bulge;
    }
    return vec4(low, high);
}
