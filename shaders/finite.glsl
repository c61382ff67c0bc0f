// Light that overflowed its half floats is taken as very bright, and no NaN gets any further.
vec4 finiteLight(vec4 light) {
    return clamp(mix(light, vec4(0.0), isnan(light)), vec4(-6e4, -6e4, -6e4, 0.0), vec4(6e4));
}
