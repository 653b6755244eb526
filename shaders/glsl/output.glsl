// Writes finished pixels to the target. WebGPU cannot read such an image in the pass that writes it, so
// what it held comes from a copy, which `fetch.comp` makes.

layout(binding = TARGET, rgba8) writeonly uniform image2D target;

// A pixel of the target, premultiplied.
vec4 unpack_target(uint pixel) {
    vec4 color = vec4(ivec4(uvec4(pixel) >> uvec4(0u, 8u, 16u, 24u) & 0xffu)) * (1.0 / 255.0);
    return vec4(color.rgb * mix(1.0, color.a, has(pass.output_flags, OUTPUT_STRAIGHT)), color.a);
}

// What to store for a premultiplied colour, whose channels are in the target's order.
vec4 output_color(vec4 color, vec4 behind) {
    color += behind * (1.0 - color.a);
    return vec4(color.rgb * mix(1.0, 1.0 / max(color.a, 1e-9), has(pass.output_flags, OUTPUT_STRAIGHT)), color.a);
}
