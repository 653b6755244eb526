// A stroke's dash pattern, read from a pose. The includer declares `poses`.

struct Pattern {
    uint first;
    uint count;
    float offset;
    float period;
    bool has_gaps;
};

Pattern load_pattern(uint step_values) {
    vec4 header = poses[step_values + 3u];
    uint count = uint(poses[step_values + 4u].z + 0.5);
    return Pattern(step_values + 4u, count, header.y, header.z, header.w > 0.0);
}

// The repeat of the pattern that holds a distance along the outline.
float repeat_at(Pattern pattern, float along) {
    return floor((along + pattern.offset) / pattern.period);
}

// Where a dash starts and ends. Neighbouring edges must get the very same numbers, so `stroke.comp`
// calls this in one place.
vec2 dash_span(Pattern pattern, float repeat, uint dash) {
    return poses[pattern.first + dash].xy + (repeat * pattern.period - pattern.offset);
}
