#version 450
// One thread a row of a tile. Runs the tile's commands, front to back, until every sample is hidden.

#include "common.glsl"

#ifdef WITH_16
const int SAMPLES = 16;
#else
const int SAMPLES = 8;
#endif
#ifdef WITH_IDS
const bool IDS = true;
#else
const bool IDS = false;
#endif
#ifdef WITH_ALL
#define WITH_LAYERS
const bool ALL = true;
#else
const bool ALL = false;
#endif
#ifdef WITH_LAYERS
#define WITH_GRADIENTS
const bool LAYERS = true;
#else
const bool LAYERS = false;
#endif

layout(binding = PLACED) readonly buffer Placed { uvec4 placed[]; };
layout(binding = TALLIES) buffer Tallies { uvec4 tallies[]; };
layout(binding = ROWS) readonly buffer Commands { uvec4 commands[]; };
layout(binding = SPILLS) buffer Spills { uvec4 spills[]; };
#include "output.glsl"
#include "coverage.glsl"
#include "layer.glsl"
#include "stack.glsl"
#include "gradient.glsl"
#include "blend.glsl"

uint first_piece;
// The address of the command, and that past the last.
uint next;
uint end;
uvec4 command;

Layer layer;
uvec4 stencil = uvec4(0u);
uvec4 clip = uvec4(~0u);
uvec4 gathered = uvec4(0u);
// What the commands before this one have covered of the same stroke.
uvec4 begun = uvec4(0u);

uvec4 only_if(bool condition, uvec4 samples) {
    return samples & 0u - uint(condition);
}

// Returns whether there is more to paint.
bool move_on() {
    next += IDS ? 2u : 1u;
    return all(bvec2(next < end, any(bvec2(layer_count > 0, !is_empty(layer.clear | layer.veiled)))));
}

uvec4 outline_of(uint flags) {
    bool is_traced = has(flags, TRACED);
    uvec4 outline;
    if (is_traced && has(flags, STROKED)) {
        outline = begun | line_coverage(command.x, command.y);
    } else {
        uvec4 run = uvec4(first_piece + command.x, command.y, 0u, flags >> 16);
        uvec4 shape = mix(run, uvec4(command.x, flags >> 16, command.y, 0u), bvec4(is_traced));
        outline = fill_coverage(shape.x, shape.y, shape.z, shape.w, has(flags, EVEN_ODD));
    }
    begun = only_if(has(flags, CONTINUED), outline);
    return outline ^ begun;
}

void draw_shape() {
    uint flags = command.w;
    uint kind = flags & STEP_KIND;
    uvec4 outline = outline_of(flags);
    stencil = only_if(kind != STEP_START_STENCIL, stencil) | only_if(kind >= STEP_START_STENCIL, outline);
    uvec4 shape = outline & clip & (stencil | only_if(!has(flags, IN_STENCIL), uvec4(~0u)));
    if (LAYERS) gathered |= only_if(kind == STEP_GATHER, shape);
    shape = only_if(kind == STEP_PAINT, shape);
    

    vec4 solid = unpackUnorm4x8(command.z);
    vec4 colors[PIXELS];
    EACH(pixel) colors[pixel] = solid;
#ifdef WITH_GRADIENTS
    if (has(flags, GRADIENT)) gradient_colors(command.z, flags, vec2(first_pixel) + 0.5, colors);
#endif
    EACH(pixel) colors[pixel].rgb *= colors[pixel].a;
    if (!in_color()) {
        uint id = commands[next + 1u].x;
        EACH(pixel) colors[pixel] = id_color(id, colors[pixel].a);
    }
    paint_behind(layer, shape, colors, has(flags, OPAQUE));
}

void steer_clip(uint kind) {
    if (kind == STEP_SAVE_CLIP) {
        push_clip(clip, gathered);
        gathered = uvec4(0u);
    } else if (kind == STEP_APPLY_CLIP) {
        clip = gathered;
        gathered = held_gathering;
    } else {
        clip = pop_clip();
    }
}

void open_layer(uint kind) {
    uvec4 extent = kind == STEP_OPEN_GROUP ? layer.clear | layer.veiled : kind == STEP_OPEN_MASK ? painted(layer) : layer.extent;
    push_layer(layer);
    open_masks += int(kind == STEP_OPEN_MASK);
    layer = empty_layer(extent);
}

void close_layer(uint kind) {
    uint mode = command.w >> MODE_SHIFT & 31u;
    Layer front = layer;
    vec4 colors[PIXELS];
    mean_colors(front, unpackUnorm4x8(command.z).a, colors);
    open_masks -= int(kind == STEP_CLOSE_MASK);
    layer = pop_layer();
    if (!ALL || kind == STEP_CLOSE_GROUP) {
        paint_behind(layer, painted(front), colors, false);
    } else if (kind == STEP_CLOSE_MASK) {
        mask_layer(mode, layer, front, colors);
    } else {
        blend_layers(mode, layer, front, colors);
    }
}

bool steers() {
    return (command.w & STEP_KIND) >= STEP_SAVE_CLIP;
}

void run_commands() {
    bool more = next < end;
#ifdef WITH_LAYERS
    // Shapes have a loop of their own, for the driver that runs every branch.
    command = commands[next];
    while (more) {
        while (more && !steers()) {
            draw_shape();
            more = move_on();
            command = commands[min(next, end - 1u)];
            if (!more || steers()) break;
        }
        if (!more) break;
        uint kind = command.w & STEP_KIND;
        if (kind < STEP_OPEN_GROUP) {
            steer_clip(kind);
        } else if (kind < STEP_CLOSE_GROUP) {
            open_layer(kind);
        } else {
            close_layer(kind);
        }
        more = move_on();
        command = commands[min(next, end - 1u)];
        if (!more) break;
    }
#else
    while (next < end) {
        command = commands[next];
        draw_shape();
        if (!move_on()) break;
    }
#endif
}

// The header of this unit's tile, or `NO_STEP`. The dispatch has whole rows of tiles for each class in turn.
uint find_tile() {
    uvec4 counts = tallies[PAINTERS_TALLY / 4u + 2u * pass.first + 1u];
    uint slot = gl_WorkGroupID.y * ROW_TILES + gl_WorkGroupID.x * UNITS + gl_LocalInvocationIndex / UNIT;
    uint list = pass.first * LOAD_CLASSES;
    [[unroll]] for (uint passed = 1u; passed < LOAD_CLASSES; passed++) {
        uint room = (counts.x + ROW_TILES - 1u) / ROW_TILES * ROW_TILES;
        bool is_past = slot >= room;
        slot -= mix(0u, room, is_past);
        list += uint(is_past);
        counts = mix(counts, counts.yzww, bvec4(is_past));
    }
    uint word = pass.first_list + list * pass.tile_limit + min(slot, pass.tile_limit - 1u);
    return mix(NO_STEP, WORD(tallies, word), slot < counts.x);
}

// The target has been cleared already.
void store_row(ivec2 tile) {
    // Both ways take the same steps, since a branch here doubles a plain tile's time on Debian 12's lavapipe.
    bool is_over = !IDS && has(pass.output_flags, OUTPUT_OVER);
    uint address = mix(0u, 2u * (tile_number(tile) * TILE + lane()), is_over);
    uvec4 left = spills[address], right = spills[address + 1u];
    int columns = int(pass.size.x) - first_pixel.x;
    EACH(pixel) {
        vec4 color = layer.color[pixel];
        vec4 behind = mix(pass.background, unpack_target((pixel < 4 ? left : right)[pixel % 4]), bvec4(is_over));
        vec4 mean = mix(color, color.bgra, bvec4(has(pass.output_flags, OUTPUT_BGRA))) / float(SAMPLES);
        vec4 stored = IDS ? unpackUnorm4x8(uint(color.r) | uint(color.g) << 16) : output_color(mean, behind);
        if (all(bvec2(pixel < columns, !IDS || color.a > 0.0))) imageStore(target, first_pixel + ivec2(pixel, 0), stored);
    }
}

void main() {
    uint address = find_tile();
    if (address == NO_STEP) return;
    uvec4 header = commands[address];
    ivec2 tile = unpack_tile(header.x);
    first_pixel = tile * int(TILE) + ivec2(0, lane());
    first_piece = header.z;
    spill = header.w + lane();
    next = address + 1u;
    end = next + header.y * (IDS ? 2u : 1u);

    layer = empty_layer(IDS ? uvec4(EACH_PIXEL, 0u, 0u, 0u) : all_samples());
    run_commands();
    if (wrapped != 0u) tallies[0][DEEP_TALLY] = 1u;
    if (first_pixel.y < int(pass.size.y) && !is_empty(painted(layer))) store_row(tile);
}
