// The blend modes and masks of Compositing and Blending Level 1 and CSS Masking Level 1.

// In the order of `drawing::BlendMode`.
const uint NORMAL = 0u, MULTIPLY = 1u, SCREEN = 2u, OVERLAY = 3u, DARKEN = 4u, LIGHTEN = 5u,
    COLOR_DODGE = 6u, COLOR_BURN = 7u, HARD_LIGHT = 8u, SOFT_LIGHT = 9u, DIFFERENCE = 10u,
    EXCLUSION = 11u, HUE = 12u, SATURATION = 13u, COLOR = 14u, LUMINOSITY = 15u, PLUS_LIGHTER = 16u;

vec3 straight(vec4 color) {
    return clamp(color.rgb / max(color.a, 1e-9), 0.0, 1.0);
}

float lowest(vec3 c) {
    return min(c.r, min(c.g, c.b));
}

float highest(vec3 c) {
    return max(c.r, max(c.g, c.b));
}

float luminosity(vec3 c) {
    return dot(c, vec3(0.3, 0.59, 0.11));
}

vec3 with_luminosity(vec3 c, float wanted) {
    c -= luminosity(c);
    float fit = min(wanted / max(-lowest(c), 1e-9), (1.0 - wanted) / max(highest(c), 1e-9));
    return wanted + c * min(fit, 1.0);
}

vec3 with_saturation_of(vec3 c, vec3 model) {
    float range = highest(c) - lowest(c);
    return range > 1e-4 ? (c - lowest(c)) * ((highest(model) - lowest(model)) / range) : vec3(0.0);
}

vec3 blended(uint mode, vec3 back, vec3 front) {
    if (mode >= HUE) {
        vec3 hue = mode == HUE || mode == COLOR ? front : back;
        if (mode <= SATURATION) hue = with_saturation_of(hue, mode == HUE ? back : front);
        return with_luminosity(hue, luminosity(mode == LUMINOSITY ? front : back));
    }
    vec3 product = back * front;
    if (mode == MULTIPLY) return product;
    if (mode == SCREEN) return back + front - product;
    if (mode == DARKEN) return min(back, front);
    if (mode == LIGHTEN) return max(back, front);
    if (mode == DIFFERENCE) return abs(back - front);
    if (mode == EXCLUSION) return back + front - 2.0 * product;
    if (mode == COLOR_DODGE) return min(max(back - 1e-5, 0.0) / max(1.0 - front, 1e-9), 1.0);
    if (mode == COLOR_BURN) return 1.0 - min(max(1.0 - 1e-5 - back, 0.0) / max(front, 1e-9), 1.0);
    if (mode == OVERLAY || mode == HARD_LIGHT) {
        bvec3 light = greaterThan(mode == OVERLAY ? back : front, vec3(0.5));
        return mix(2.0 * product, 2.0 * (back + front - product) - 1.0, light);
    }
    if (mode == SOFT_LIGHT) {
        vec3 lifted = mix(((16.0 * back - 12.0) * back + 4.0) * back, sqrt(back), greaterThan(back, vec3(0.25)));
        return back + (2.0 * front - 1.0) * mix(back * (1.0 - back), lifted - back, greaterThan(front, vec3(0.5)));
    }
    return front;
}

vec4 blend_over(uint mode, vec4 back, vec4 front) {
    if (mode == PLUS_LIGHTER) return min(back + front, 1.0);
    vec4 both = vec4(blended(mode, straight(back), straight(front)), 1.0) * back.a * front.a;
    return front * (1.0 - back.a) + back * (1.0 - front.a) + both;
}

// Blends `front` over `back`, which has the same extent, where both have painted.
void blend_layers(uint mode, inout Layer back, Layer front, vec4 front_colors[PIXELS]) {
    vec4 back_colors[PIXELS];
    mean_colors(back, 1.0, back_colors);
    uvec2 both = tally(painted(back) & painted(front));
    uvec2 front_only = tally(painted(front) & back.clear);
    // One copy of the modes' code serves all eight pixels, which take turns in the first place.
    uint pixel = 0u;
    do {
        vec4 color = back.color[0];
        if (!in_color()) {
            if (front_colors[0].a > 0.0) color = front_colors[0];
        } else {
            vec4 change = blend_over(mode, back_colors[0], front_colors[0]) - back_colors[0];
            color += change * count(both, int(pixel)) + front_colors[0] * count(front_only, int(pixel));
        }
        [[unroll]] for (int next = 1; next < PIXELS; next++) {
            back.color[next - 1] = back.color[next];
            back_colors[next - 1] = back_colors[next];
            front_colors[next - 1] = front_colors[next];
        }
        back.color[PIXELS - 1] = color;
    } while (++pixel < pass.two * uint(PIXELS / 2));
    back.clear &= front.clear;
    back.veiled = painted(back);
}

float mask_value(uint kind, vec4 color) {
    vec3 rgb = straight(color);
    vec3 linear = mix(rgb / 12.92, pow((rgb + 0.055) / 1.055, vec3(2.4)), greaterThan(rgb, vec3(0.04045)));
    float luminance = dot(mix(rgb, linear, bvec3(kind == MASK_LINEAR_LUMINANCE)), vec3(0.2125, 0.7154, 0.0721));
    return color.a * mix(luminance, 1.0, kind == MASK_ALPHA);
}

// Fades `content` by `mask`, whose extent is what the content has painted. What the mask leaves
// out becomes clear again, so that its edge is as exact as a clip's.
void mask_layer(uint kind, inout Layer content, Layer mask, vec4 mask_colors[PIXELS]) {
    uvec2 kept = tally(painted(mask));
    uvec2 before = tally(mask.extent);
    EACH(pixel) {
        float value = mask_value(kind, mask_colors[pixel]);
        content.color[pixel] = faded(content.color[pixel], value * count(kept, pixel) / max(count(before, pixel), 1.0));
    }
    content.clear |= mask.clear;
    content.veiled = painted(content);
}
