#version 450
// One thread a row of a tile. Runs the tile's commands, front to back, until every sample is hidden.

#include "common.glsl"

layout(local_size_x = GROUP) in;
layout(binding = PLACED) readonly buffer Placed { uvec4 placed[]; };
layout(binding = TALLIES) buffer Tallies { uint tallies[]; };
layout(binding = TALLIES) readonly buffer Cells { uvec2 cells[]; };
layout(binding = ROWS) readonly buffer Commands { uvec4 commands[]; };
#include "output.glsl"
#include "coverage.glsl"
#include "layer.glsl"
#include "gradient.glsl"
#include "blend.glsl"

const bool STEERED = CLIP_DEPTH + LAYER_DEPTH > 0;
const int SHALLOW = 2;

ivec2 first_pixel;
int first_row;

// The cell of the next command, or 0.
uint cell;
uvec4 command;

Layer layer;
Layer layers[LAYER_DEPTH + 1];
int layer_count = 0;

uvec4 stencil = uvec4(0u);
uvec4 clip = uvec4(~0u);
uvec4 gathered = uvec4(0u);
uvec4 saved_clips[CLIP_DEPTH + 1];
uvec4 saved_gatherings[CLIP_DEPTH + 1];
int clip_count = 0;

uvec4 only_if(bool condition, uvec4 samples) {
    return samples & (condition ? ~0u : 0u);
}

void load_command() {
    command = cell == 0u ? uvec4(0u) : commands[cell - pass.first_cell];
}

void move_on() {
    bool is_hidden = layer_count == 0 && is_empty(layer.clear | layer.veiled);
    cell = is_hidden ? 0u : command.y;
}

void draw_shape() {
    uint flags = command.w;
    uint kind = flags & STEP_KIND;
    uvec4 outline = coverage(command.x, flags >> 16, has(flags, EVEN_ODD), first_row);
    stencil = only_if(kind != STEP_START_STENCIL, stencil) | only_if(kind == STEP_START_STENCIL || kind == STEP_ADD_TO_STENCIL, outline);
    uvec4 shape = outline & clip & (stencil | only_if(!has(flags, IN_STENCIL), uvec4(~0u)));
    if (CLIP_DEPTH > 0) gathered |= only_if(kind == STEP_GATHER, shape);

    vec4 solid = unpackUnorm4x8(command.z);
    vec4 colors[PIXELS];
    EACH(pixel) colors[pixel] = solid;
    if (GRADIENTS) gradient_colors(command.z, flags, vec2(first_pixel) + 0.5, colors);
    EACH(pixel) colors[pixel].rgb *= colors[pixel].a;
    if (!in_color()) EACH(pixel) colors[pixel] = id_color(cells[cell].x, colors[pixel].a);
    paint_behind(layer, only_if(kind == STEP_PAINT, shape), colors, has(flags, OPAQUE));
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

void steer_layer(uint kind) {
    uint mode = command.w >> MODE_SHIFT & 31u;
    bool closes = kind >= STEP_CLOSE_GROUP;
    bool opens = kind >= STEP_OPEN_GROUP && !closes;
    Layer front = layer;
    vec4 colors[PIXELS];
    mean_colors(front, unpackUnorm4x8(command.z).a, colors);
    open_masks += int(kind == STEP_OPEN_MASK) - int(kind == STEP_CLOSE_MASK);
    layer_count -= int(closes);
    // Constant indices keep a shallow stack in registers.
    if (LAYER_DEPTH > SHALLOW) {
        if (opens) layers[layer_count] = front;
        if (closes) layer = layers[layer_count];
    } else {
        [[unroll]] for (int level = 0; level < SHALLOW; level++) if (level < LAYER_DEPTH) {
            if (opens && level == layer_count) layers[level] = front;
            if (closes && level == layer_count) layer = layers[level];
        }
    }
    layer_count += int(opens);

    paint_behind(layer, only_if(kind == STEP_CLOSE_GROUP, painted(front)), colors, false);
    if (MASKS && kind == STEP_CLOSE_MASK) mask_layer(mode, layer, front, colors);
    if (BLENDS && kind == STEP_CLOSE_BLEND) blend_layers(mode, layer, front, colors);
    if (opens) {
        layer = empty_layer(kind == STEP_OPEN_GROUP ? front.clear | front.veiled : kind == STEP_OPEN_MASK ? painted(front) : front.extent);
    }
}

bool steers() {
    return (command.w & STEP_KIND) >= STEP_SAVE_CLIP;
}

vec4 mean_color(vec4 sum) {
    return (has(pass.output_flags, OUTPUT_BGRA) ? sum.bgra : sum) * (1.0 / float(SAMPLES));
}

void main() {
    uint slot = gl_WorkGroupID.x * (GROUP / TILE) + gl_LocalInvocationIndex / TILE;
    bool is_listed = slot < tallies[PAINTERS_TALLY + 4u * pass.first + 3u];
    uvec2 listed = cells[pass.cell_limit + pass.first * pass.tile_limit + (is_listed ? slot : 0u)];
    int pixel_row = int(gl_LocalInvocationIndex % TILE);
    first_pixel = unpack_tile(listed.x) * int(TILE) + ivec2(0, pixel_row);
    first_row = pixel_row * SAMPLES;
    cell = is_listed && first_pixel.y < int(pass.size.y) ? listed.y : 0u;

    layer = empty_layer(IDS ? uvec4(EACH_PIXEL, 0u, 0u, 0u) : all_samples());
    if (STEERED) {
        load_command();
        while (cell != 0u) {
            while (cell != 0u && !steers()) {
                draw_shape();
                move_on();
                load_command();
                if (cell == 0u || steers()) break;
            }
            if (CLIP_DEPTH > 0) steer_clip(command.w & STEP_KIND);
            if (LAYER_DEPTH > 0) steer_layer(command.w & STEP_KIND);
            move_on();
            load_command();
            if (cell == 0u) break;
        }
    } else {
        while (cell != 0u) {
            load_command();
            draw_shape();
            move_on();
            if (cell == 0u) break;
        }
    }

    if (wrapped != 0u) tallies[DEEP_TALLY] = 1u;

    // The target has been cleared already.
    int columns = is_empty(painted(layer)) ? 0 : int(pass.size.x) - first_pixel.x;
    EACH(pixel) {
        ivec2 position = first_pixel + ivec2(pixel, 0);
        vec4 color = layer.color[pixel];
        if (pixel < columns && (!IDS || color.a > 0.0)) {
            imageStore(target, position, IDS ? unpackUnorm4x8(uint(color.r) | uint(color.g) << 16) : output_color(mean_color(color), position));
        }
    }
}
