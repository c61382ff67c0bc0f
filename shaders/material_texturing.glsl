// The texture coordinates and lookups of an effect material. See `EffectMaterial`.

// Coordinates with their screen derivatives, which are kept apart so that they have no jump where
// a polar angle wraps.
struct Uv {
    vec2 at;
    vec2 dx;
    vec2 dy;
};

Uv withDerivatives(vec2 at) {
    return Uv(at, dFdx(at), dFdy(at));
}

Uv toPolar(Uv uv) {
    vec2 offset = uv.at - 0.5;
    float radius = length(offset) + 1e-6;
    mat2 jacobian = transpose(mat2(vec2(-offset.y, offset.x) / (6.2831853 * radius * radius), 2.0 * offset / radius));
    return Uv(vec2(atan(offset.x, -offset.y) / 6.2831853, 2.0 * radius), jacobian * uv.dx, jacobian * uv.dy);
}

#ifdef EMULATE_WRAP
// For a graphics API that has no border, or one mode for both axes. The sampler must repeat, and
// `wrap` has a `TextureWrap` for U and for V.
vec4 sampleWrapped(sampler2DArray image, vec2 wrap, Uv uv, float layer) {
    vec2 texel = 1.0 / vec2(textureSize(image, 0).xy);
    vec2 margin = min(max(0.5 * texel, vec2(max(length(uv.dx / texel), length(uv.dy / texel))) * texel), vec2(0.5));
    vec2 at = mix(clamp(uv.at, margin, 1.0 - margin), uv.at, step(0.5, wrap) * step(wrap, vec2(1.5)));
    vec2 inside = mix(vec2(1.0), clamp((0.5 - abs(uv.at - 0.5)) / (2.0 * margin) + 0.5, 0.0, 1.0), step(1.5, wrap));
    return textureGrad(image, vec3(at, layer), uv.dx, uv.dy) * (inside.x * inside.y);
}
#endif

// Every texture is an array, with a layer for each flipbook frame.
vec4 lookUp(sampler2DArray image, vec2 wrap, Uv uv, vec2 tiling, vec2 offset, float layer) {
#ifdef POLAR
    uv.at = vec2(fract(uv.at.x), uv.at.y);
#endif
    Uv tiled = Uv(uv.at * tiling + offset, uv.dx * tiling, uv.dy * tiling);
#if defined(EMULATE_WRAP)
    return sampleWrapped(image, wrap, tiled, layer);
#elif defined(POLAR)
    return textureGrad(image, vec3(tiled.at, layer), tiled.dx, tiled.dy);
#else
    return texture(image, vec3(tiled.at, layer));
#endif
}

// `mapping` has the tiling in xy and the scrolling speed in zw.
vec4 lookUpLayer(sampler2DArray image, vec2 wrap, Uv uv, vec4 mapping, vec2 randomOffset, float age) {
    return lookUp(image, wrap, uv, mapping.xy, mapping.zw * age + randomOffset, 0.0);
}

#include "luma.glsl"

// Data textures are premultiplied, and are not decoded from sRGB.
float greyOfData(vec4 texel) {
    return luma(texel.rgb);
}

// The grey value that a premultiplied linear colour would have as data.
float greyOfColor(vec4 color) {
    vec3 linear = color.rgb / max(color.a, 1e-6);
    vec3 encoded = mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
    return clamp(greyOfData(vec4(encoded * color.a, 0.0)), 0.0, 1.0);
}
