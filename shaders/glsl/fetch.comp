#version 450
// One thread a row of a tile: copies the target's pixels, tile after tile. In phase 0 those are the tiles
// of the bins that hold art, and in phase 1 all of the batch's.

#include "common.glsl"

layout(binding = FRAME) readonly buffer Frame { uvec4 frame[]; };
layout(binding = SPILLS) buffer Spills { uvec4 spills[]; };
layout(binding = TARGET, rgba8) readonly uniform image2D target;

void main() {
    uint unit = unit_index();
    ivec2 tile = ivec2(pass.corner + uvec2(unit % pass.stride, unit / pass.stride));
    if (pass.phase == 0u) {
        if (unit / (BIN * BIN) >= pass.count) return;
        tile = unpack_tile(frame[pass.first + unit / (BIN * BIN)].x) + ivec2(unit % BIN, unit / BIN % BIN);
    }
    ivec2 first = tile * int(TILE) + ivec2(0, lane());
    bool is_in_batch = uint(tile.x) < pass.corner.x + pass.stride && tile_number(tile) * 2u * TILE < pass.first_spill;
    if (!is_in_batch || any(greaterThanEqual(first, ivec2(pass.size)))) return;
    for (int side = 0; side < 2; side++) {
        uvec4 pixels;
        [[unroll]] for (int pixel = 0; pixel < 4; pixel++) {
            pixels[pixel] = pack_bytes(imageLoad(target, ivec2(min(first.x + 4 * side + pixel, int(pass.size.x) - 1), first.y)));
        }
        spills[2u * (tile_number(tile) * TILE + lane()) + uint(side)] = pixels;
    }
}
