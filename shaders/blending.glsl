// Dual-source blending. Turns a premultiplied colour into one that multiplies the destination, if
// `multiplies`, and returns the destination's weight in each channel.
vec4 toDualSource(inout vec4 color, bool multiplies) {
    vec4 dstFactor = vec4(1.0 - color.a);
    if (multiplies) {
        // Over a transparent background, multiplying leaves black that is as opaque as it is dark.
        dstFactor.rgb += color.rgb;
        dstFactor.a = min((dstFactor.r + dstFactor.g + dstFactor.b) / 3.0, 1.0);
        color = vec4(0.0, 0.0, 0.0, 1.0 - dstFactor.a);
    }
    return dstFactor;
}
