#version 450
// One thread a tile: writes the steps that show in it as commands, front to back, gives their pieces
// room, and files the tile with the leanest painter that can run them.
//
// It stops at paint that hides the whole tile, drops groups that are empty here, and turns a
// stencil or an outermost clip into a test that every painter has.

#include "common.glsl"

layout(binding = FRAME) readonly buffer Frame { uvec4 frame[]; };
layout(binding = PLACED) readonly buffer Placed { uvec4 placed[]; };
layout(binding = TALLIES) buffer Tallies { uint tallies[]; };
layout(binding = ROWS) buffer Commands { uvec4 commands[]; };

#include "presence.glsl"

const uint BIN_TILES = BIN * BIN;
// How much of the tile the stencil lets through.
const uint NONE = 0u, SOME = 1u, ALL = 2u;

// What the tile's commands come to so far.
uint piece_count = 0u;
uint load = 0u;
uint painter = PAINTER_PLAIN;
// The layers and the clips that are open, and the most that have been.
ivec2 depths = ivec2(0);
ivec2 deepest = ivec2(0);

void note_command(uint flags) {
    uint kind = flags & STEP_KIND;
    bool opens_layer = kind >= STEP_OPEN_GROUP && kind < STEP_CLOSE_GROUP;
    depths += ivec2(opens_layer, kind == STEP_SAVE_CLIP) - ivec2(kind >= STEP_CLOSE_GROUP, kind == STEP_RESTORE_CLIP);
    deepest = max(deepest, depths);
    bool is_rare = kind == STEP_OPEN_MASK || kind == STEP_OPEN_BLEND || depths.x > int(HELD_LAYERS) || depths.y > 1;
    uint needed = is_rare ? PAINTER_ALL : kind != STEP_PAINT ? PAINTER_LAYERS : has(flags, GRADIENT) ? PAINTER_GRADIENTS : PAINTER_PLAIN;
    painter = max(painter, needed);
}

void file_tile(ivec2 tile, uint header, uint command_count) {
    uint first_piece = min(atomicAdd(tallies[PIECES_TALLY], piece_count), pass.piece_limit);
    tallies[2u * pass.cell_limit + tile_number(tile)] = pass.first_piece + first_piece;
    if (load > MOST_LOAD) tallies[PILE_TALLY] = 1u;
    // The host hears of either, and draws the picture again.
    if (first_piece + piece_count > pass.piece_limit || (load > MOST_LOAD && !has(pass.care_flags, CARE_PILES))) return;

    uint spill = 0u;
    uint spill_size = uint(max(deepest.x - int(HELD_LAYERS), 0) + max(deepest.y - 1, 0)) * SPILL_SIZE * TILE;
    if (spill_size > 0u) spill = atomicAdd(tallies[SPILLS_TALLY], spill_size);
    if (spill + spill_size > pass.spill_limit) return;
    commands[header] = uvec4(pack_halves(tile), command_count, pass.first_piece + first_piece, pass.first_spill + spill);

    // The tiles of a workgroup wait for each other, so each goes among those of a like load.
    uint load_class = uint(load < 256u) + uint(load < 64u) + uint(load < 16u);
    painter = pass.painters >> 8u * painter & 0xffu;
    uint tally = PAINTERS_TALLY + 8u * painter;
    uint slot = atomicAdd(tallies[tally + 4u + load_class], 1u);
    tallies[pass.first_list + (painter * LOAD_CLASSES + load_class) * pass.tile_limit + slot] = header;
    if (slot % ROW_TILES == 0u) {
        atomicAdd(tallies[tally + 1u], 1u);
        tallies[tally] = ROW_TILES / UNITS;
        tallies[tally + 2u] = 1u;
    }
}

void main() {
    uint thread = unit_index() * UNIT + lane();
    Bin bin = LOAD_Bin(frame, pass.first + min(unit_index() / (BIN_TILES / UNIT), pass.count - 1u));
    tile_index = thread % BIN_TILES;
    ivec2 tile = unpack_tile(bin.tile) + ivec2(tile_index % BIN, tile_index / BIN);
    if (thread / BIN_TILES >= pass.count) return;

    uint most = count_steps(bin);
    if (most == 0u) return;
    bool is_piled = most + 2u * (bin.end - bin.first) > MOST_LOAD;
    if (is_piled) tallies[PILE_TALLY] = 1u;
    if (is_piled && !has(pass.care_flags, CARE_PILES)) return;
    uint stride = has(pass.output_flags, OUTPUT_IDS) ? 2u : 1u;
    uint header = atomicAdd(tallies[COMMANDS_TALLY], 1u + most * stride);
    if (header + 1u + most * stride > pass.command_limit) return;

    // A command is written once the next one is known.
    uvec4 command = uvec4(0u);
    uint count = 0u;
    uint last_stroke = 0u;
    uint stencil = 0u;
    uint inside = ALL;
    bool is_gathering = false;
    begin_walk(bin);
    find_step();
    while (any_present()) {
        uint address = first_present();
        drop_first_present();
        uvec4 step = placed[address];
        uint flags = step.y & 0xffffu;
        uint kind = flags & STEP_KIND;
        uint above_flags = step.y >> 16 & 0xfffu;
        bool is_small = has(step.y, SMALL);

        uint cell = 2u * (step.x + uint(tile.y) * above_flags + uint(tile.x));
        uvec4 more = uvec4(0u);
        if (has(step.y, SMALL | STENCIL | STENCILLED)) more = placed[address + 1u];
        uint mask = pieces_in(more, tile);
        uint pieces = uint(bitCount(mask));
        uint backdrop = 0u;
        if (!is_small) {
            pieces = tallies[cell];
            backdrop = tallies[cell + 1u];
        }
        bool is_solid = pieces == 0u;

        uint own_stencil = has(step.y, STENCIL | STENCILLED) ? mix(more.w, step.w, is_small) | STENCIL | STENCILLED : 0u;
        inside = own_stencil == stencil ? inside : own_stencil == 0u ? ALL : NONE;
        stencil = own_stencil;

        bool is_clip_step = has(flags, OUTER_CLIP) && !has(step.y, STENCILLED);
        if (is_clip_step) {
            is_gathering = kind == STEP_SAVE_CLIP;
            inside = is_gathering ? NONE : kind == STEP_RESTORE_CLIP ? ALL : inside;
        }
        bool gathers = !is_clip_step && (is_gathering || has(step.y, STENCIL));
        bool is_empty_group = kind == STEP_OPEN_GROUP && any_present() && first_present() == address + step.w * PLACED_SIZE;
        if (is_empty_group) drop_first_present();
        bool is_kept = !is_clip_step && !is_empty_group && (gathers ? !is_solid && inside != ALL : inside != NONE);

        bool is_hidden = false;
        if (gathers) {
            flags = flags & ~(STEP_KIND | GRADIENT) | (inside == NONE ? STEP_START_STENCIL : STEP_ADD_TO_STENCIL);
            inside = is_solid ? ALL : max(inside, SOME);
        } else if (is_kept) {
            flags = flags & ~OUTER_CLIP | (inside == SOME ? IN_STENCIL : 0u);
            note_command(flags);
            is_hidden = kind == STEP_PAINT && is_solid && has(flags, OPAQUE) && inside == ALL && depths == ivec2(0);
        }

        if (is_kept) {
            uint stroke = is_small ? address - above_flags * PLACED_SIZE : address;
            if (count > 0u) {
                command.w |= is_small && stroke == last_stroke ? CONTINUED : 0u;
                commands[header + 1u + (count - 1u) * stride] = command;
            }
            last_stroke = stroke;
            if (stride == 2u) commands[header + 2u + 2u * count].x = pass.first_id + address;
            count++;
            load += pieces + 3u;
            if (is_small) {
                command = uvec4(step.x, mask, step.z, flags | TRACED | pieces << 16);
            } else {
                command = uvec4(piece_count, pieces, step.z, flags | backdrop << 16);
                if (!is_solid) tallies[cell] = KEPT | piece_count;
                piece_count += pieces;
                // Each piece changes a winding by one at most.
                bool may_be_deep = pieces + uint(abs(int(backdrop))) >= 1u << SHALLOW_PLANES;
                if (may_be_deep && has(pass.care_flags, CARE_DEEP)) painter = PAINTER_ALL;
            }
        }
        if (is_hidden) end_walk();
        find_step();
        if (!any_present()) break;
    }

    if (count > 0u) {
        commands[header + 1u + (count - 1u) * stride] = command;
        file_tile(tile, header, count);
    }
}
