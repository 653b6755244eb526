// What placing a step of either size takes: its colour, its pen and its tiles.

// The share of the blend that gives the paint its colours. Variants in which it is clear give none.
float color_weight = 1.0;

vec4 final_color(vec4 drawn, uint tint, float fade) {
    // Expressions add up, and so can overshoot.
    drawn = clamp(vec4(drawn.rgb / color_weight, drawn.a), 0.0, 1.0);
    if (tint != 0u && draw.tints != 0u) {
        uint word = draw.tints + tint - 1u;
        drawn = unpackUnorm4x8(WORD(frame, word)) * vec4(1.0, 1.0, 1.0, drawn.a);
    }
    vec4 highlight = unpackUnorm4x8(draw.highlight);
    return vec4(mix(drawn.rgb, highlight.rgb, highlight.a), drawn.a * fade);
}

bool is_opaque(float alpha) {
    return alpha > 0.999;
}

// In the draw's units.
float pixel_size() {
    return inversesqrt(abs(determinant(columns(draw.matrix))));
}

// A stroke thinner than a pixel is widened halfway to one, and faded to the same weight. It then
// always covers half a pixel's samples, and so cannot break into dots.
float widened(float half_width) {
    return 0.5 * (max(half_width, 0.0) + 0.5 * pixel_size());
}

// The draw's tiles that hold some of these pixels: the first, and the one past the last.
ivec4 tiles_within(vec2 low, vec2 high) {
    vec2 first = vec2(unpack_tile(draw.tiles.x));
    vec2 end = vec2(unpack_tile(draw.tiles.y));
    low = clamp(floor(low / float(TILE)), first, end);
    return ivec4(whole(low), whole(clamp(ceil(high / float(TILE)), low, end)));
}

// The tiles in a row of the figure's planes.
uint plane_width() {
    return (draw.tiles.y - draw.tiles.x) & 0xffffu;
}

// The word of the tallies that holds the presence bit of a step of the mesh, in a tile.
uint presence_word(uint step, ivec2 tile) {
    uint index = draw.first_step + step;
    uvec2 within = uvec2(tile - unpack_tile(draw.tiles.x));
    uint row = index / PLANE_STEPS * ((draw.tiles.y - draw.tiles.x) >> 16) + within.y;
    return 4u * (draw.presence + row * plane_width() + within.x) + index % PLANE_STEPS / 32u;
}

uint presence_bit(uint step) {
    return 1u << (draw.first_step + step) % 32u;
}

uint role_flags() {
    return draw.role & (STENCIL | STENCILLED);
}
