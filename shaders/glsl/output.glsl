// Writes finished pixels to the target.

layout(binding = TARGET, rgba8) uniform image2D target;

// What to store at a position for a premultiplied colour, whose channels are in the target's order.
vec4 output_color(vec4 color, ivec2 position) {
    bool is_straight = has(pass.output_flags, OUTPUT_STRAIGHT);
    vec4 behind = pass.background;
    if (OVER_TARGET) {
        behind = imageLoad(target, position);
        behind.rgb *= is_straight ? behind.a : 1.0;
    }
    color += behind * (1.0 - color.a);
    return vec4(color.rgb * (is_straight ? 1.0 / max(color.a, 1e-9) : 1.0), color.a);
}
