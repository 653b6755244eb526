// The layers and clips that a painter has set aside. The first few stay in registers. Deeper ones go
// to memory that listing gave the tile, as one stack.

// A layer in 16 bits a channel.
struct Held {
    uvec4 words[SPILL_SIZE];
};

Held held_layers[HELD_LAYERS];
int layer_count = 0;
uvec4 held_clip;
uvec4 held_gathering;
int clip_count = 0;
// The top of this row's stack in memory. The tile's rows take turns there.
uint spill;

#define EACH_HELD(word) [[unroll]] for (int word = 0; word < int(SPILL_SIZE); word++)

uvec2 pack_color(vec4 color) {
    // An id's halves are whole already.
    vec4 scale = mix(vec4(1.0, 1.0, 0.0, 65535.0), vec4(65535.0 / float(SAMPLES)), bvec4(in_color()));
    color = clamp(color * scale, 0.0, 65535.0);
    return uvec2(whole(color.rb) | whole(color.ga) << 16);
}

vec4 unpack_color(uvec2 words) {
    vec4 scale = mix(vec4(1.0, 1.0, 0.0, 1.0 / 65535.0), vec4(float(SAMPLES) / 65535.0), bvec4(in_color()));
    return vec4(ivec4(halves(words))) * scale;
}

void push_layer(Layer layer) {
    Held held;
    [[unroll]] for (int word = 0; word < PIXELS / 2; word++) {
        held.words[word] = uvec4(pack_color(layer.color[2 * word]), pack_color(layer.color[2 * word + 1]));
    }
    held.words[4] = layer.extent;
    held.words[5] = layer.clear;
    held.words[6] = layer.veiled;
    // Constant indices keep them in registers.
    [[unroll]] for (int level = 0; level < int(HELD_LAYERS); level++) {
        EACH_HELD(word) held_layers[level].words[word] = mix(held_layers[level].words[word], held.words[word], bvec4(level == layer_count));
    }
#ifdef WITH_ALL
    if (layer_count >= int(HELD_LAYERS)) {
        EACH_HELD(word) spills[spill + uint(word) * TILE] = held.words[word];
        spill += SPILL_SIZE * TILE;
    }
#endif
    layer_count++;
}

Layer pop_layer() {
    layer_count--;
    Held held = held_layers[0];
    [[unroll]] for (int level = 1; level < int(HELD_LAYERS); level++) {
        EACH_HELD(word) held.words[word] = mix(held.words[word], held_layers[level].words[word], bvec4(level == layer_count));
    }
#ifdef WITH_ALL
    if (layer_count >= int(HELD_LAYERS)) {
        spill -= SPILL_SIZE * TILE;
        EACH_HELD(word) held.words[word] = spills[spill + uint(word) * TILE];
    }
#endif
    Layer layer;
    [[unroll]] for (int word = 0; word < PIXELS / 2; word++) {
        layer.color[2 * word] = unpack_color(held.words[word].xy);
        layer.color[2 * word + 1] = unpack_color(held.words[word].zw);
    }
    layer.extent = held.words[4] & all_samples();
    layer.clear = held.words[5] & all_samples();
    layer.veiled = held.words[6] & all_samples();
    return layer;
}

// The innermost is always the one in registers.
void push_clip(uvec4 clip, uvec4 gathering) {
#ifdef WITH_ALL
    if (clip_count > 0) {
        spills[spill] = held_clip;
        spills[spill + TILE] = held_gathering;
        spill += SPILL_SIZE * TILE;
    }
#endif
    held_clip = clip;
    held_gathering = gathering;
    clip_count++;
}

uvec4 pop_clip() {
    uvec4 clip = held_clip;
    clip_count--;
#ifdef WITH_ALL
    if (clip_count > 0) {
        spill -= SPILL_SIZE * TILE;
        held_clip = spills[spill];
        held_gathering = spills[spill + TILE];
    }
#endif
    return clip;
}
