#version 450
// One workgroup a bin, and one thread a row of a tile. Runs the steps that are present in the
// tile, front to back, and stops once every sample is hidden.

#include "common.glsl"

layout(local_size_x = BIN * BIN * TILE) in;
layout(binding = FRAME) readonly buffer Bins { Bin bins[]; };
layout(binding = FRAME) readonly buffer Entries { uvec4 entries[]; };
layout(binding = PLACED) readonly buffer Placed { uvec4 placed[]; };
layout(binding = TALLIES) readonly buffer Presence { uint presence[]; };
layout(binding = TALLIES) readonly buffer Cells { uvec2 cells[]; };
layout(binding = TARGET, rgba8) uniform image2D target;

#include "coverage.glsl"
#include "layer.glsl"
#include "gradient.glsl"
#include "blend.glsl"

const bool STEERED = CLIP_DEPTH + LAYER_DEPTH > 0;

ivec2 tile;
ivec2 first_pixel;
int first_row;

Layer layer;
Layer layers[LAYER_DEPTH + 1];
int layer_count = 0;

uvec4 clip = uvec4(~0u);
uvec4 gathered = uvec4(0u);
uvec4 saved_clips[CLIP_DEPTH + 1];
uvec4 saved_gatherings[CLIP_DEPTH + 1];
int clip_count = 0;

bool is_stencil;
uvec4 stencil = uvec4(0u);

bool is_hidden() {
    return layer_count == 0 && is_empty(layer.clear | layer.veiled);
}

void draw_shape(uint address, uvec4 step) {
    uvec2 cell = cells[step.x + uint(tile.y) * (step.y >> 16) + uint(tile.x)];
    uvec4 shape = coverage(cell, has(step.y, EVEN_ODD), first_row) & clip;
    if (is_stencil) {
        stencil |= shape;
        return;
    }
    if (CLIP_DEPTH > 0 && (step.y & STEP_KIND) == STEP_GATHER) {
        gathered |= shape;
        return;
    }
    vec4 colors[PIXELS];
    EACH(pixel) colors[pixel] = vec4(unpackUnorm2x16(step.z), unpackUnorm2x16(step.w));
    if (GRADIENTS && has(step.y, GRADIENT)) gradient_colors(step.z, step.y, vec2(first_pixel) + 0.5, colors);
    if (!in_color()) EACH(pixel) colors[pixel] = id_color(pass.first_id + address, colors[pixel].a);
    paint_behind(layer, shape, colors, has(step.y, OPAQUE));
}

void steer_clip(uint kind) {
    if (kind == STEP_SAVE_CLIP) {
        saved_clips[clip_count] = clip;
        saved_gatherings[clip_count++] = gathered;
        gathered = uvec4(0u);
    } else if (kind == STEP_APPLY_CLIP) {
        clip = gathered;
        gathered = saved_gatherings[clip_count - 1];
    } else if (kind == STEP_RESTORE_CLIP) {
        clip = saved_clips[--clip_count];
    }
}

void steer_layer(uint kind, uvec4 step) {
    uint mode = (step.y & 0xffffu) >> MODE_SHIFT;
    if (kind >= STEP_CLOSE_GROUP) {
        Layer closed = layer;
        vec4 colors[PIXELS];
        mean_colors(closed, unpackUnorm2x16(step.w).y, colors);
        if (kind == STEP_CLOSE_MASK) open_masks--;
        layer = layers[--layer_count];
        if (kind == STEP_CLOSE_GROUP) paint_behind(layer, painted(closed), colors, false);
        if (MASKS && kind == STEP_CLOSE_MASK) mask_layer(mode, layer, closed, colors);
        if (BLENDS && kind == STEP_CLOSE_BLEND) blend_layers(mode, layer, closed, colors);
    } else if (kind >= STEP_OPEN_GROUP) {
        layers[layer_count++] = layer;
        if (kind == STEP_OPEN_MASK) open_masks++;
        layer = empty_layer(kind == STEP_OPEN_GROUP ? layer.clear | layer.veiled
            : kind == STEP_OPEN_MASK ? painted(layer)
            : layer.extent);
    }
}

void run_step(uint address) {
    uvec4 step = placed[address];
    uint kind = step.y & STEP_KIND;
    if (!STEERED || kind <= STEP_GATHER) draw_shape(address, step);
    if (CLIP_DEPTH > 0) steer_clip(kind);
    if (LAYER_DEPTH > 0) steer_layer(kind, step);
}

void store(int pixel) {
    ivec2 position = first_pixel + ivec2(pixel, 0);
    vec4 color = layer.color[pixel];
    if (position.x >= int(pass.size.x) || (IDS && color.a == 0.0)) return;
    if (IDS) {
        imageStore(target, position, unpackUnorm4x8(uint(color.r) | uint(color.g) << 16));
        return;
    }
    bool is_straight = has(pass.output_flags, OUTPUT_STRAIGHT);
    vec4 behind = pass.background;
    if (OVER_TARGET) {
        behind = imageLoad(target, position);
        if (is_straight) behind.rgb *= behind.a;
    }
    color /= float(SAMPLES);
    if (has(pass.output_flags, OUTPUT_BGRA)) color = color.bgra;
    color += behind * (1.0 - color.a);
    if (is_straight) color.rgb /= max(color.a, 1e-9);
    imageStore(target, position, color);
}

void main() {
    Bin bin = bins[pass.first + min(group_index(), pass.count - 1u)];
    uint tile_index = gl_LocalInvocationIndex / TILE;
    uvec2 within = uvec2(tile_index % BIN, tile_index / BIN);
    int pixel_row = int(gl_LocalInvocationIndex % TILE);
    tile = unpack_tile(bin.tile) + ivec2(within);
    first_pixel = tile * int(TILE) + ivec2(0, pixel_row);
    first_row = pixel_row * SAMPLES;
    if (group_index() >= pass.count || first_pixel.y >= int(pass.size.y)) return;

    layer = empty_layer(IDS ? uvec4(EACH_PIXEL, 0u, 0u, 0u) : all_samples());
    for (uint index = bin.first; index < bin.end && !is_hidden(); index++) {
        uvec4 entry = entries[index];
        is_stencil = has(entry.z, STENCIL);
        clip = has(entry.z, STENCILLED) ? stencil : uvec4(~0u);
        stencil = uvec4(0u);
        uint width = entry.z & 0xfffu;
        uint planes = has(entry.z, 0x10000u << tile_index) ? entry.w >> 12 : 0u;
        uint word = entry.x + within.y * width + within.x;
        for (uint plane = 0u; plane < planes && !is_hidden(); plane++) {
            uint present = presence[word + plane * width * (entry.w & 0xfffu)];
            while (present != 0u && !is_hidden()) {
                run_step(entry.y + (32u * plane + uint(findLSB(present))) * PLACED_SIZE);
                present &= present - 1u;
            }
        }
    }

    // The target has been cleared already.
    if (is_empty(painted(layer))) return;
    EACH(pixel) store(pixel);
}
