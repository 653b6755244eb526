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
    return !IDS || (MASKS && open_masks > 0);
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
    uvec2 on_veiled = tally(shape & layer.veiled);
    uvec2 clear = tally(layer.clear);
    uvec2 veiled = tally(layer.veiled);
    uvec2 extent = tally(layer.extent);
    EACH(pixel) {
        if (!in_color()) {
            bool hit = count(on_clear, pixel) + count(on_veiled, pixel) > 0.0 && colors[pixel].a > INVISIBLE;
            if (hit && layer.color[pixel].a == 0.0) layer.color[pixel] = colors[pixel];
        } else {
            float samples = LAYER_DEPTH > 0 ? count(extent, pixel) : float(SAMPLES);
            float through = max(samples - layer.color[pixel].a - count(clear, pixel), 0.0);
            float veiled_share = count(on_veiled, pixel) / max(count(veiled, pixel), 1.0);
            layer.color[pixel] += colors[pixel] * (count(on_clear, pixel) + through * veiled_share);
        }
    }
    layer.veiled = (layer.veiled | (layer.clear & shape)) & ~(shape & (opaque ? ~0u : 0u));
    layer.clear &= ~shape;
}

vec4 faded(vec4 color, float share) {
    return !in_color() ? vec4(color.rgb, color.a * share > INVISIBLE ? color.a * share : 0.0) : color * share;
}

// The colour of each pixel's painted samples.
void mean_colors(Layer layer, float opacity, out vec4 colors[PIXELS]) {
    uvec2 samples = tally(painted(layer));
    EACH(pixel) colors[pixel] = faded(layer.color[pixel], opacity / max(count(samples, pixel), 1.0));
}
