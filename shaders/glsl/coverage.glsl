// Which samples of one row of a tile lie inside a shape.
//
// A set of samples is a uvec4. Each word holds four samples of each of the eight pixels: bit
// 4 * pixel + sample. With eight samples a pixel the last two words stay empty.

layout(binding = PIECES) readonly buffer Pieces { uvec4 pieces[]; };

const int PIXELS = int(TILE);
const uint EACH_PIXEL = 0x11111111u;
// Winding is counted in bit planes, as a signed number that wraps round.
#define EACH_PLANE(plane) [[unroll]] for (int plane = 0; plane < int(DEEP_PLANES); plane++) if (DEEP || plane < int(SHALLOW_PLANES))

// Not 0 once a winding has left the range of the shallow planes. The host then draws with the deep ones.
uint wrapped = 0u;

#define EACH_WORD(word) [[unroll]] for (int word = 0; word < 4; word++) if (word < SAMPLES / 4)
#define EACH(pixel) [[unroll]] for (int pixel = 0; pixel < PIXELS; pixel++)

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

// A bit for each of this pixel row's sample rows from `row` on.
uint rows_from(uint row, int first_row) {
    return 0xffffu << clamp(int(row) - first_row, 0, 16);
}

// `next` is the first piece, or 0.
uvec4 coverage(uint next, uint backdrop, bool even_odd, int first_row) {
    uvec4 planes[DEEP_PLANES];
    EACH_PLANE(plane) planes[plane] = uvec4(0u - (backdrop >> plane & 1u));
    // Adding half the range leaves no higher bit in a winding that fits.
    wrapped |= (backdrop + (1u << SHALLOW_PLANES - 1u) & 0xffffu) >> SHALLOW_PLANES;

    do {
        uvec4 piece = next == 0u ? uvec4(0u, NO_ROW << 16, 0u, 0u) : pieces[next];
        next = piece.x;
        uint first = piece.y & 0xffu;
        uint crossed = rows_from(first, first_row) ^ rows_from(piece.y >> 8 & 0xffu, first_row);
        uint stepped = rows_from(piece.y >> 16 & 0xffu, first_row);
        uint subtract = uint(int(piece.y) >> 31);
        float slope = uintBitsToFloat(piece.w);
        float x = uintBitsToFloat(piece.z) + slope * float(first_row - int(first));

        EACH_WORD(word) {
            uint right = 0u;
            [[unroll]] for (int bit = 0; bit < 4; bit++) {
                int index = 4 * word + bit;
                int left_pixels = int(clamp(x + slope * float(index) + (1.0 - sample_x(index)), 0.0, float(PIXELS)));
                right |= EACH_PIXEL << bit << 2 * left_pixels << 2 * left_pixels;
            }
            uint carry = (right & (crossed >> 4 * word & 15u) * EACH_PIXEL) ^ (stepped >> 4 * word & 15u) * EACH_PIXEL;
            EACH_PLANE(plane) {
                uint bits = planes[plane][word];
                // A carry that ends in the sign bit has wrapped.
                if (plane == int(SHALLOW_PLANES) - 1) wrapped |= carry & ~(bits ^ subtract);
                planes[plane][word] = bits ^ carry;
                carry &= bits ^ subtract;
            }
        }
    } while (next != 0u);

    uvec4 any_plane = uvec4(0u);
    EACH_PLANE(plane) any_plane |= planes[plane];
    return (even_odd ? planes[0] : any_plane) & all_samples();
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
