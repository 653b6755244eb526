// Gradients, as `place.comp` leaves them. The includer declares `placed`.

// The largest t at which the circle from (0, inner) to (centre, 1) passes through the point, and
// whether there is one.
bool radial_position(vec2 point, vec2 centre, float inner, out float t) {
    float growth = 1.0 - inner;
    float a = dot(centre, centre) - growth * growth;
    float b = dot(point, centre) + inner * growth;
    float c = dot(point, point) - inner * inner;
    float discriminant = b * b - a * c;
    // This form of the roots stays exact as `a` nears 0, where the focus lies on the outer circle.
    float q = b + (b < 0.0 ? -1.0 : 1.0) * sqrt(max(discriminant, 0.0));
    float near = q == 0.0 ? 0.0 : c / q;
    float far = abs(a) < 1e-6 ? near : q / a;
    t = inner + max(near, far) * growth >= 0.0 ? max(near, far) : min(near, far);
    return discriminant >= 0.0 && inner + t * growth >= 0.0;
}

// Replaces `colors` if `flags` are a gradient's. Alpha is straight.
void gradient_colors(uint address, uint flags, vec2 first_pixel, inout vec4 colors[PIXELS]) {
    bool is_gradient = has(flags, GRADIENT);
    address = is_gradient ? address : 0u;
    vec4 matrix = uintBitsToFloat(placed[address]);
    vec4 points = uintBitsToFloat(placed[address + 1u]);
    uvec2 header = placed[address + 2u].xy;
    uint spread = flags >> MODE_SHIFT & 3u;
    vec2 first_point = mat2(matrix.xy, matrix.zw) * (first_pixel - points.xy);

    float positions[PIXELS];
    EACH(pixel) {
        vec2 point = first_point + matrix.xy * float(pixel);
        float t = point.x;
        float ring;
        bool inside = radial_position(point, points.zw, uintBitsToFloat(header.x), ring);
        t = has(flags, RADIAL) ? ring : t;
        t = spread == SPREAD_REPEAT ? fract(t)
            : spread == SPREAD_REFLECT ? 1.0 - abs(2.0 * fract(0.5 * t) - 1.0)
            : clamp(t, -1.0, 2.0);
        // The first stop's ramp ends at -1, so this takes no colour at all.
        positions[pixel] = inside || (flags & (RADIAL | OPAQUE)) != RADIAL ? t : -2.0;
        colors[pixel] *= float(!is_gradient);
    }
    uint stop = address + 3u;
    do {
        vec4 change = is_gradient ? uintBitsToFloat(placed[stop]) : vec4(0.0);
        vec2 ramp = is_gradient ? uintBitsToFloat(placed[stop + 1u].xy) : vec2(0.0);
        EACH(pixel) colors[pixel] += change * clamp(((is_gradient ? positions[pixel] : 0.0) - ramp.x) * ramp.y, 0.0, 1.0);
        stop += 2u;
    } while (is_gradient && stop < address + 3u + 2u * header.y);
}
