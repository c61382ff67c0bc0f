// Sample patterns for filters. They depend on the pixel alone, so they do not flicker.

// Point `k` of `count` that cover the unit disc evenly, on a golden-angle spiral.
vec2 spiralPoint(int k, int count) {
    float angle = 2.39996323 * float(k);
    return sqrt((float(k) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// A rotation that differs between neighbouring pixels, by the R2 low-discrepancy sequence.
mat2 pixelRotation() {
    float angle = 6.2831853 * fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}
