// Finds the draw that a thread works on, and blends its values. The includer declares `meshes`.

layout(binding = FRAME) readonly buffer Frame { uvec4 frame[]; };

DrawRecord draw;

// A unit past the last gets the last one's work.
Work load_work() {
    uint index = pass.first + min(unit_index(), pass.count - 1u);
    uvec4 two = frame[index >> 1];
    return has(index, 1u) ? Work(two.z, two.w) : Work(two.x, two.y);
}

// Takes the draw that a word of a table names, and returns the item of its mesh.
uint load_draw(Work work, uint word) {
    uint address = work.owner + (word >> DRAW_SHIFT) * SIZE_DrawRecord;
    draw = LOAD_DrawRecord(frame, address);
    return word & (1u << DRAW_SHIFT) - 1u;
}

// The weighted sum of up to four drawings and four expressions. `morph/blend.rs` is its twin on the CPU.
struct Terms {
    uvec4 variants;
    vec4 weights;
    uvec4 more_variants;
    vec4 more_weights;
};

Terms first_terms() {
    return Terms(halves(draw.mix_0.xy), uintBitsToFloat(uvec4(draw.mix_0.zw, draw.mix_1.xy)),
                 halves(draw.mix_1.zw), uintBitsToFloat(draw.mix_2));
}

// Returns whether there is another.
bool next_term(inout Terms terms) {
    bvec4 is_last = bvec4(terms.weights.y == 0.0);
    terms.weights = mix(vec4(terms.weights.yzw, 0.0), terms.more_weights, is_last);
    terms.variants = mix(terms.variants.yzwx, terms.more_variants, is_last);
    terms.more_weights = mix(terms.more_weights, vec4(0.0), is_last);
    return terms.weights.x > 0.0;
}

#define TERM(terms, index) (terms.weights.x * uintBitsToFloat(meshes[draw.values + terms.variants.x * draw.stride + (index)]))
