#version 450
// One thread a tile: strings the steps that show in it into commands, front to back, and files the
// tile with the leanest painter that can run them.
//
// It stops at paint that hides the whole tile, drops groups that are empty here, and turns a
// stencil or an outermost clip into a test that every painter has.

#include "common.glsl"

layout(local_size_x = GROUP) in;
layout(binding = FRAME) readonly buffer Bins { uvec4 bins[]; };
layout(binding = FRAME) readonly buffer Entries { uvec4 entries[]; };
layout(binding = PLACED) readonly buffer Placed { uvec4 placed[]; };
layout(binding = TALLIES) buffer Tallies { uint tallies[]; };
layout(binding = TALLIES) buffer Cells { uvec2 cells[]; };
layout(binding = TALLIES) readonly buffer Presence { uvec4 presence[]; };
layout(binding = ROWS) writeonly buffer Commands { uvec4 commands[]; };

const uint BIN_TILES = BIN * BIN;
// How much of the tile the stencil lets through.
const uint NONE = 0u, SOME = 1u, ALL = 2u;

uint tile_index;
uint next_entry;
uint end_entry;
uvec4 entry = uvec4(0u);
uint planes_left = 0u;
uvec4 present = uvec4(0u);
// The first placed step of the plane that `present` is from.
uint plane_steps;
uint plane_presence;

uint inside = ALL;
bool is_gathering = false;

bool any_present() {
    return (present.x | present.y | present.z | present.w) != 0u;
}

uint first_present() {
    uint word = present.x != 0u ? 0u : present.y != 0u ? 1u : present.z != 0u ? 2u : 3u;
    uint bits = present.x != 0u ? present.x : present.y != 0u ? present.y : present.z != 0u ? present.z : present.w;
    return plane_steps + (32u * word + uint(findLSB(bits))) * PLACED_SIZE;
}

void drop_first_present() {
    bvec4 is_first = bvec4(true, present.x == 0u, (present.x | present.y) == 0u, (present.x | present.y | present.z) == 0u);
    present &= present - uvec4(is_first);
}

bool is_searching() {
    return !any_present() && (planes_left > 0u || next_entry < end_entry);
}

// Moves on through planes and entries until a step is present, or there is none left.
void find_step() {
    while (is_searching()) {
        if (planes_left == 0u) {
            entry = entries[next_entry++];
            is_gathering = has(entry.z, STENCIL);
            inside = is_gathering ? NONE : has(entry.z, STENCILLED) ? inside : ALL;
            planes_left = has(entry.z, 0x10000u << tile_index) ? entry.w >> 12 : 0u;
            plane_steps = entry.y - PLANE_STEPS * PLACED_SIZE;
            plane_presence = entry.x + tile_index / BIN * (entry.z & 0xfffu) + tile_index % BIN;
        }
        if (planes_left > 0u) {
            present = presence[plane_presence];
            plane_presence += (entry.z & 0xfffu) * (entry.w & 0xfffu);
            plane_steps += PLANE_STEPS * PLACED_SIZE;
            planes_left--;
        }
        if (!is_searching()) break;
    }
}

void main() {
    uint thread = group_index() * GROUP + gl_LocalInvocationIndex;
    uvec4 bin = bins[pass.first + min(thread / BIN_TILES, pass.count - 1u)];
    tile_index = thread % BIN_TILES;
    uvec2 tile = uvec2(unpack_tile(bin.x)) + uvec2(tile_index % BIN, tile_index / BIN);
    next_entry = bin.y;
    end_entry = thread / BIN_TILES < pass.count ? bin.z : bin.y;

    // A command is written once the next one is known.
    uvec4 command = uvec4(0u);
    uint first_cell = 0u;
    uint last_cell = 0u;
    uint painter = PAINTER_PLAIN;
    int depth = 0;
    bool is_hidden = false;
    find_step();
    while (any_present()) {
        uint address = first_present();
        drop_first_present();
        uvec4 step = placed[address];
        uint index = step.x + tile.y * (step.y >> 16) + tile.x;
        uvec2 cell = cells[index];
        uint flags = step.y & 0xffffu;
        uint kind = flags & STEP_KIND;
        bool is_solid = cell.x == 0u;

        bool is_stencil_step = has(flags, OUTER_CLIP) && !has(entry.z, STENCILLED);
        if (is_stencil_step) {
            is_gathering = kind == STEP_SAVE_CLIP;
            inside = is_gathering ? NONE : kind == STEP_RESTORE_CLIP ? ALL : inside;
        }
        bool is_empty_group = kind == STEP_OPEN_GROUP && any_present() && first_present() == address + step.w * PLACED_SIZE;
        if (is_empty_group) drop_first_present();
        bool is_kept = !is_stencil_step && !is_empty_group && (is_gathering ? !is_solid && inside != ALL : inside != NONE);

        if (is_gathering && !is_stencil_step) {
            flags = (flags & EVEN_ODD) | (inside == NONE ? STEP_START_STENCIL : STEP_ADD_TO_STENCIL);
            inside = is_solid ? ALL : max(inside, SOME);
        } else if (is_kept) {
            flags |= inside == SOME ? IN_STENCIL : 0u;
            bool opens = kind == STEP_SAVE_CLIP || (kind >= STEP_OPEN_GROUP && kind < STEP_CLOSE_GROUP);
            bool closes = kind == STEP_RESTORE_CLIP || kind >= STEP_CLOSE_GROUP;
            depth += int(opens) - int(closes);
            painter = max(painter, kind != STEP_PAINT ? PAINTER_LAYERS : has(flags, GRADIENT) ? PAINTER_GRADIENTS : PAINTER_PLAIN);
            is_hidden = kind == STEP_PAINT && is_solid && has(flags, OPAQUE) && inside == ALL && depth == 0;
        }
        if (is_kept && last_cell != 0u) commands[last_cell - pass.first_cell] = uvec4(command.x, index, command.zw);
        if (is_kept) {
            if (IDS) cells[index].x = pass.first_id + address;
            command = uvec4(cell.x, 0u, step.z, flags | cell.y << 16);
            first_cell = last_cell == 0u ? index : first_cell;
            last_cell = index;
        }
        if (is_hidden) {
            present = uvec4(0u);
            planes_left = 0u;
            end_entry = 0u;
        }
        find_step();
        if (!any_present()) break;
    }

    if (last_cell != 0u) {
        commands[last_cell - pass.first_cell] = command;
        // A painter's tally is the arguments of its dispatch, and then its number of tiles.
        uint tally = PAINTERS_TALLY + 4u * painter;
        uint slot = atomicAdd(tallies[tally + 3u], 1u);
        cells[pass.cell_limit + painter * pass.tile_limit + slot] = uvec2(tile.x | tile.y << 16, first_cell);
        if (slot % (GROUP / TILE) == 0u) atomicAdd(tallies[tally], 1u);
        if (slot == 0u) tallies[tally + 1u] = tallies[tally + 2u] = 1u;
    }
}
