#version 330 core

// Applies a matte to an image, and outputs premultiplied linear colour. MATTE is a `Matte::Type`.
// Colours are compared in sRGB, where equal steps look about equal.
uniform sampler2D sourceImage;
uniform sampler2D cleanPlate;
uniform sampler2D shadowPlate;
uniform sampler2D fill;
uniform vec3 gain;
uniform vec3 key;
uniform vec3 amounts; // Tolerance, softness and spill.
uniform vec4 shade;

in vec2 ndc;
out vec4 fragColor;

#include "luma.glsl"

vec3 srgbToLinear(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThanEqual(color, vec3(0.04045)));
}

float maxChannel(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

float ramp(float difference) {
    return clamp((difference - amounts.x) / max(amounts.y, 1e-5), 0.0, 1.0);
}

// Cb and Cr of Rec. 709.
vec2 chroma(vec3 color) {
    return (color.br - luma(color)) / vec2(1.8556, 1.5748);
}

// The key's strongest channel is brought down towards the stronger of the other two.
vec3 despill(vec3 color) {
    vec3 strongest = key.g >= maxChannel(key) ? vec3(0, 1, 0) : (key.b >= key.r ? vec3(0, 0, 1) : vec3(1, 0, 0));
    return color - strongest * amounts.z * max(dot(color, strongest) - maxChannel(color * (1.0 - strongest)), 0.0);
}

// The plate is known, so its contribution to a soft edge is subtracted.
vec4 differenceKey(vec3 color, vec3 plate) {
    float alpha = ramp(maxChannel(abs(color - plate)));
    return vec4(clamp(srgbToLinear(color) - (1.0 - alpha) * srgbToLinear(plate), 0.0, alpha), alpha);
}

void main() {
    vec2 uv = ndc * 0.5 + 0.5;
    vec4 source = texelFetch(sourceImage, ivec2(gl_FragCoord.xy), 0);
#if MATTE == 0
    fragColor = vec4(srgbToLinear(source.rgb), 1.0);
#elif MATTE == 1
    fragColor = vec4(srgbToLinear(despill(source.rgb)), 1.0) * ramp(distance(chroma(source.rgb), chroma(key)));
#elif MATTE == 2
    fragColor = differenceKey(source.rgb, vec3(1.0));
#elif MATTE == 3
    fragColor = differenceKey(source.rgb, vec3(0.0));
#elif MATTE == 4
    fragColor = differenceKey(source.rgb, texture(cleanPlate, uv).rgb);
#else
    // Shadow matting after Chuang et al.: how far the pixel lies from the lit plate towards the
    // shadowed plate.
    vec3 lit = srgbToLinear(texture(cleanPlate, uv).rgb);
    vec3 span = srgbToLinear(texture(shadowPlate, uv).rgb) - lit;
    fragColor = shade * clamp(dot(srgbToLinear(source.rgb) - lit, span) / max(dot(span, span), 1e-4), 0.0, 1.0);
#ifdef FILL
    fragColor.rgb = srgbToLinear(texture(fill, uv).rgb) * fragColor.a;
#endif
#endif
    fragColor *= vec4(gain, 1.0) * source.a;
}
