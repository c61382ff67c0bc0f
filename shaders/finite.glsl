// Clamps colour that overflowed its half floats to a very bright value, and replaces NaN with 0.
vec4 sanitizeHdr(vec4 color) {
    return clamp(mix(color, vec4(0.0), isnan(color)), vec4(-6e4, -6e4, -6e4, 0.0), vec4(6e4));
}
