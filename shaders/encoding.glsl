// Encodes premultiplied linear colour to eight bits, as `encode` in algo/image/raster.cpp does.
// ALPHA is an `AlphaEncoding`, and SRGB_BLENDING stands for `BlendSpace::Srgb`.

vec3 srgbOf(vec3 linear) {
    vec3 curved = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, linear * 12.92, lessThanEqual(linear, vec3(0.0031308)));
}

float peakOf(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

float coverageOf(vec4 linear) {
#ifdef SRGB_BLENDING
    vec3 covering = min(linear.rgb, linear.a);
    return 1.0 - dot(srgbOf(covering + (1.0 - linear.a)) - srgbOf(covering), vec3(1.0 / 3.0));
#else
    return linear.a;
#endif
}

vec4 encoded(vec4 linear) {
#if ALPHA == 2
    return vec4(srgbOf(linear.rgb), 1.0);
#elif ALPHA == 1
    return vec4(srgbOf(linear.rgb), coverageOf(linear));
#else
#ifdef SRGB_BLENDING
    vec3 color = srgbOf(linear.rgb);
#else
    vec3 color = linear.rgb;
#endif

    // Additive colour has no coverage of its own, so it gets the least alpha that can carry it.
    bool isVisible = peakOf(linear.rgb) * 12.92 * 255.0 >= 0.5;
    float peak = peakOf(color) * 255.0;
    float minAlpha = isVisible ? ceil(max(peak * 0.998, peak - 0.5)) : 0.0;
    float alpha = max(floor(coverageOf(linear) * 255.0 + 0.5), minAlpha) / 255.0;
    color = alpha > 0.0 ? min(color / alpha, 1.0) : vec3(0.0);
#ifdef SRGB_BLENDING
    return vec4(color, alpha);
#else
    return vec4(srgbOf(color), alpha);
#endif
#endif
}
