// One row of a tile, painted front to back.
//
// Each sample is clear, veiled by translucent paint, or hidden. Opaque paint is exact for every
// sample, so shapes that touch leave no seam. The veiled samples of a pixel share one
// transmittance, which is whatever its alpha leaves for them.

struct Layer {
    // Premultiplied, and summed over the pixel's samples. In the id pass, an id and an alpha.
    vec4 color[PIXELS];
    // The samples that this layer covers.
    uvec4 extent;
    uvec4 clear;
    uvec4 veiled;
};

int open_masks = 0;

// The id pass too paints masks in colour, to learn what they let through.
bool in_color() {
    return !IDS || (ALL && open_masks > 0);
}

Layer empty_layer(uvec4 extent) {
    Layer layer;
    EACH(pixel) layer.color[pixel] = vec4(0.0);
    layer.extent = extent;
    layer.clear = extent;
    layer.veiled = uvec4(0u);
    return layer;
}

uvec4 painted(Layer layer) {
    return layer.extent & ~layer.clear;
}

// Ids ride in two channels of 16 bits, since a float holds only 24.
vec4 id_color(uint id, float alpha) {
    return vec4(float(id & 0xffffu), float(id >> 16), 0.0, alpha);
}

// Less alpha than this does not show in eight bits, and cannot be picked.
const float INVISIBLE = 0.5 / 255.0;

void paint_behind(inout Layer layer, uvec4 shape, vec4 colors[PIXELS], bool opaque) {
    uvec2 on_clear = tally(shape & layer.clear);
    float weights[PIXELS];
    EACH(pixel) weights[pixel] = count(on_clear, pixel);
    if (!is_empty(shape & layer.veiled)) {
        uvec2 on_veiled = tally(shape & layer.veiled);
        uvec2 clear = tally(layer.clear);
        uvec2 veiled = tally(layer.veiled);
        uvec2 extent = tally(layer.extent);
        EACH(pixel) {
            float samples = LAYERS ? count(extent, pixel) : float(SAMPLES);
            float through = in_color() ? max(samples - layer.color[pixel].a - count(clear, pixel), 0.0) : 1.0;
            weights[pixel] += through * count(on_veiled, pixel) / max(count(veiled, pixel), 1.0);
        }
    }
    if (in_color()) {
        EACH(pixel) layer.color[pixel] += colors[pixel] * weights[pixel];
    } else {
        EACH(pixel) {
            bool hit = all(bvec3(weights[pixel] > 0.0, colors[pixel].a > INVISIBLE, layer.color[pixel].a == 0.0));
            layer.color[pixel] = mix(layer.color[pixel], colors[pixel], bvec4(hit));
        }
    }
    layer.veiled = (layer.veiled | (layer.clear & shape)) & ~(shape & (opaque ? ~0u : 0u));
    layer.clear &= ~shape;
}

vec4 faded(vec4 color, float share) {
    return mix(vec4(color.rgb, color.a * share * float(color.a * share > INVISIBLE)), color * share, bvec4(in_color()));
}

// The colour of each pixel's painted samples.
void mean_colors(Layer layer, float opacity, out vec4 colors[PIXELS]) {
    uvec2 samples = tally(painted(layer));
    EACH(pixel) colors[pixel] = faded(layer.color[pixel], opacity / max(count(samples, pixel), 1.0));
}
