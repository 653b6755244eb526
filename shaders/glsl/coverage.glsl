// Which samples of one row of a tile lie inside a shape.
//
// A set of samples is a uvec4. Each word holds four samples of each of the eight pixels: bit
// 4 * pixel + sample. With eight samples a pixel the last two words stay empty.

layout(binding = PIECES) readonly buffer Pieces { uvec4 pieces[]; };

const int PIXELS = int(TILE);
const uint EACH_PIXEL = 0x11111111u;
// Winding is counted in bit planes, as a signed number that wraps round.
const int PLANES = int(ALL ? DEEP_PLANES : SHALLOW_PLANES);

#define EACH_PLANE(plane) [[unroll]] for (int plane = 0; plane < PLANES; plane++)
#define EACH_WORD(word) [[unroll]] for (int word = 0; word < SAMPLES / 4; word++)
#define EACH(pixel) [[unroll]] for (int pixel = 0; pixel < PIXELS; pixel++)

// The row's first pixel.
ivec2 first_pixel;
// Not 0 once a winding has left the range of the shallow planes. The host then has it counted in the deep ones.
uint wrapped = 0u;

uvec4 all_samples() {
    return SAMPLES == 8 ? uvec4(~0u, ~0u, 0u, 0u) : uvec4(~0u);
}

bool is_empty(uvec4 samples) {
    return (samples.x | samples.y | (SAMPLES == 8 ? 0u : samples.z | samples.w)) == 0u;
}

// Every sample has a row and a column of its own, on a lattice that spreads them evenly. The id
// pass uses only sample 0, and the host moves the picture to put that row in the pixel's middle.
float sample_x(int index) {
    return IDS ? 0.5 : (float((index * (SAMPLES == 8 ? 3 : 7) + 1) % SAMPLES) + 0.5) / float(SAMPLES);
}

// A number whose low 16 bits are known, from one that lies near it.
int near(uint low_bits, int origin) {
    return int(low_bits - uint(origin) << 16) >> 16;
}

// A bit for each of this pixel row's sample rows from one on.
uint rows_from(int row) {
    return 0xffffu << clamp(row, 0, 16);
}

// One word of the samples in some rows.
uint in_rows(uint rows, int word) {
    return (rows >> 4 * word & 15u) * EACH_PIXEL;
}

// One word of the samples to the right of a line. It is at `x` in the first sample row, moves by `slope`
// in each, and is held within `limits`, which lie within the tile.
uint right_of(float x, float slope, vec2 limits, int word) {
    uint right = 0u;
    [[unroll]] for (int bit = 0; bit < 4; bit++) {
        int index = 4 * word + bit;
        // From 1024 on, a float has 13 bits below the point. This takes twice the pixels to the left, since
        // a shift by 32 needs two steps.
        float left = clamp(x + slope * float(index), limits.x, limits.y) + (1025.0 - sample_x(index));
        int shift = floatBitsToInt(left) >> 12 & 30;
        right |= EACH_PIXEL << bit << shift << shift;
    }
    return right;
}

// Takes the next of the pieces from `next` on whose `bits` are set.
uvec4 take_piece(inout uint next, inout uint bits) {
    uint passed = lowest_bit(bits);
    next += passed + 1u;
    bits = bits >> passed >> 1;
    return pieces[next - 1u];
}

// `bits` are those of a small step's pieces, or 0 for a run of them.
uvec4 fill_coverage(uint next, uint count, uint bits, uint backdrop, bool even_odd) {
    uvec4 planes[PLANES];
    EACH_PLANE(plane) planes[plane] = uvec4(0u - (backdrop >> plane & 1u));
    // Adding half the range leaves no higher bit in a winding that fits.
    wrapped |= (backdrop + (1u << SHALLOW_PLANES - 1u) & 0xffffu) >> SHALLOW_PLANES;

    if (count > 0u) do {
        bits |= uint(bits == 0u);
        uvec4 piece = take_piece(next, bits);
        int first = near(piece.z, first_pixel.y * SAMPLES);
        uint from_first = rows_from(first), from_end = rows_from(near(piece.z >> 16, first_pixel.y * SAMPLES));
        // It counts to its right in the rows that it crosses, and everywhere below where it meets the tile's left.
        uint crossed = from_first ^ from_end;
        uint stepped = from_first * (piece.w & ENTERS_LEFT) | from_end * ((piece.w & LEAVES_LEFT) / LEAVES_LEFT);
        uint subtract = uint(int(piece.w) >> 31);
        float slope = uintBitsToFloat(piece.y);
        float x = uintBitsToFloat(piece.x) - float(first_pixel.x) - slope * float(first);
        EACH_WORD(word) {
            uint carry = (right_of(x, slope, vec2(0.0, PIXELS), word) & in_rows(crossed, word)) ^ in_rows(stepped, word);
            EACH_PLANE(plane) {
                uint own = planes[plane][word];
                // A carry that ends in the sign bit has wrapped.
                if (plane == int(SHALLOW_PLANES) - 1) wrapped |= carry & ~(own ^ subtract);
                planes[plane][word] = own ^ carry;
                carry &= own ^ subtract;
            }
        }
    } while (--count > 0u);

    uvec4 any_plane = uvec4(0u);
    EACH_PLANE(plane) any_plane |= planes[plane];
    return mix(any_plane, planes[0], bvec4(even_odd)) & all_samples();
}

uvec4 line_coverage(uint next, uint bits) {
    uvec4 covered = uvec4(0u);
    do {
        uvec4 piece = take_piece(next, bits);
        int first = near(piece.z, first_pixel.y * SAMPLES);
        uint rows = rows_from(first) ^ rows_from(near(piece.z >> 16, first_pixel.y * SAMPLES));
        vec2 strip = unpackHalf2x16(piece.y);
        float x = uintBitsToFloat(piece.x) - float(first_pixel.x) - strip.x * float(first);
        vec2 limits = clamp(vec2(near(piece.w, 16 * first_pixel.x), near(piece.w >> 16, 16 * first_pixel.x)) / 16.0, 0.0, float(PIXELS));
        EACH_WORD(word) {
            covered[word] |= (right_of(x - strip.y, strip.x, limits, word) ^ right_of(x + strip.y, strip.x, limits, word)) & in_rows(rows, word);
        }
    } while (bits != 0u);
    return covered;
}

// How many samples of each pixel are in a set, as two words of nibbles to be added.
uvec2 tally(uvec4 samples) {
    samples -= samples >> 1 & 0x55555555u;
    samples = (samples & 0x33333333u) + (samples >> 2 & 0x33333333u);
    return uvec2(samples.x + samples.y, SAMPLES == 8 ? 0u : samples.z + samples.w);
}

float count(uvec2 tallied, int pixel) {
    return float(int((tallied.x >> 4 * pixel & 15u) + (tallied.y >> 4 * pixel & 15u)));
}
