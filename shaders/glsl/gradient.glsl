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
    float near = mix(c / q, 0.0, q == 0.0);
    float far = mix(q / a, near, abs(a) < 1e-6);
    t = mix(min(near, far), max(near, far), inner + max(near, far) * growth >= 0.0);
    return min(discriminant, inner + t * growth) >= 0.0;
}

// Alpha is straight.
void gradient_colors(uint address, uint flags, vec2 first_pixel, out vec4 colors[PIXELS]) {
    vec4 matrix = uintBitsToFloat(placed[address]);
    vec4 points = uintBitsToFloat(placed[address + 1u]);
    uvec2 header = placed[address + 2u].xy;
    vec2 first_point = columns(matrix) * (first_pixel - points.xy);

    float positions[PIXELS];
    bool is_inside[PIXELS];
    EACH(pixel) {
        positions[pixel] = first_point.x + matrix.x * float(pixel);
        is_inside[pixel] = true;
    }
    if (has(flags, RADIAL)) {
        EACH(pixel) {
            vec2 point = first_point + matrix.xy * float(pixel);
            is_inside[pixel] = any(bvec2(radial_position(point, points.zw, uintBitsToFloat(header.x), positions[pixel]), has(flags, OPAQUE)));
        }
    }
    uint spread = flags >> MODE_SHIFT & 3u;
    if (spread != SPREAD_PAD) {
        EACH(pixel) {
            float t = positions[pixel];
            positions[pixel] = mix(1.0 - abs(2.0 * fract(0.5 * t) - 1.0), fract(t), spread == SPREAD_REPEAT);
        }
    }
    EACH(pixel) {
        // The first stop's ramp ends at -1, so what lies outside takes no colour at all.
        positions[pixel] = mix(-2.0, clamp(positions[pixel], -1.0, 2.0), is_inside[pixel]);
        colors[pixel] = vec4(0.0);
    }
    uint stop = address + 3u;
    do {
        vec4 change = uintBitsToFloat(placed[stop]);
        vec2 ramp = uintBitsToFloat(placed[stop + 1u].xy);
        EACH(pixel) colors[pixel] += change * clamp((positions[pixel] - ramp.x) * ramp.y, 0.0, 1.0);
        stop += 2u;
    } while (stop < address + 3u + 2u * header.y);
}
