// Light that overflowed its half floats is taken as very bright, and no NaN gets any further.
vec4 finiteLight(vec4 light) {
    return clamp(mix(light, vec4(0.0), isnan(light)), 0.0, 6e4);
}
