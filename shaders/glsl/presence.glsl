// Walks the steps that are present in one tile of a bin, front to back. The includer declares `frame`
// and `tallies`.

uint tile_index;
uint next_entry;
uint end_entry;
Entry entry = Entry(0u, 0u, 0u, 0u);
uint planes_left = 0u;
uvec4 present = uvec4(0u);
// The first placed step of the plane that `present` is from.
uint plane_steps = 0u;
uint plane_presence = 0u;

void begin_walk(Bin bin) {
    next_entry = bin.first;
    end_entry = bin.end;
    planes_left = 0u;
    present = uvec4(0u);
}

void end_walk() {
    begin_walk(Bin(0u, 0u, 0u, 0u));
}

bool any_present() {
    return (present.x | present.y | present.z | present.w) != 0u;
}

uint first_present() {
    uint word = present.x != 0u ? 0u : present.y != 0u ? 1u : present.z != 0u ? 2u : 3u;
    uint bits = present.x != 0u ? present.x : present.y != 0u ? present.y : present.z != 0u ? present.z : present.w;
    return plane_steps + (32u * word + lowest_bit(bits)) * PLACED_SIZE;
}

void drop_first_present() {
    bvec4 is_first = bvec4(true, present.x == 0u, (present.x | present.y) == 0u, (present.x | present.y | present.z) == 0u);
    present &= present - uvec4(is_first);
}

bool has_planes() {
    return planes_left > 0u || next_entry < end_entry;
}

// Moves on by one plane, or past one entry that is not in this tile.
void next_plane() {
    if (planes_left == 0u) {
        entry = LOAD_Entry(frame, next_entry);
        next_entry++;
        planes_left = has(entry.width_and_tiles, 0x10000u << tile_index) ? entry.height_and_planes >> 12 : 0u;
        plane_steps = entry.placed - PLANE_STEPS * PLACED_SIZE;
        plane_presence = entry.presence + tile_index / BIN * (entry.width_and_tiles & 0xffffu) + tile_index % BIN;
    }
    present = uvec4(0u);
    if (planes_left > 0u) {
        uint word = 4u * plane_presence;
        present = uvec4(tallies[word], tallies[word + 1u], tallies[word + 2u], tallies[word + 3u]);
        plane_presence += (entry.width_and_tiles & 0xffffu) * (entry.height_and_planes & 0xfffu);
        plane_steps += PLANE_STEPS * PLACED_SIZE;
        planes_left--;
    }
}

uint count_steps(Bin bin) {
    uint count = 0u;
    begin_walk(bin);
    while (has_planes()) {
        next_plane();
        ivec4 counts = bitCount(present);
        count += uint(counts.x + counts.y + counts.z + counts.w);
        if (!has_planes()) break;
    }
    return count;
}

// Moves on until a step is present, or there is none left.
void find_step() {
    while (!any_present() && has_planes()) {
        next_plane();
        if (any_present() || !has_planes()) break;
    }
}
