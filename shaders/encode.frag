#version 330 core

// Turns premultiplied linear light into sRGB with straight alpha. STAGE counts as
// `FinishPass::Stage` does. Light below zero will be taken from what is behind.
uniform sampler2D light;
uniform sampler2D shifts; // In pixels.
uniform sampler2D glow;
uniform float gain;
uniform float glowGain;
uniform vec4 background;
uniform vec3 underlay; // What the light was drawn over, for multiplying sprites to darken.

in vec2 point;
out vec4 pixel;

#include "finite.glsl"

vec3 toneMapped(vec3 x) {
#if TONE_MAP == 1
    // Narkowicz's fit to the ACES curve.
    x *= 0.8;
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
#elif TONE_MAP == 2
    return 1.0 - exp(-x);
#else
    return x;
#endif
}

vec3 glowAt(vec2 at) {
    vec3 spread = finiteLight(texture(glow, at)).rgb * glowGain;
#ifdef CONTAIN_GLOW
    vec2 inside = smoothstep(0.0, 0.4, 1.0 - abs(point));
    spread *= inside.x * inside.x * inside.y * inside.y;
#endif
    return spread;
}

void main() {
    vec2 at = point * 0.5 + 0.5;
#ifdef HAZE
    vec2 shift = texelFetch(shifts, ivec2(gl_FragCoord.xy), 0).xy;
    vec4 lit = finiteLight(texture(light, at + clamp(shift, -1e3, 1e3) / vec2(textureSize(light, 0))));
#else
    vec4 lit = finiteLight(texelFetch(light, ivec2(gl_FragCoord.xy), 0));
#endif
    lit.a = min(lit.a, 1.0);
    lit.rgb -= underlay * (1.0 - lit.a);
    vec3 taken = min(lit.rgb, 0.0);
    lit.rgb = (lit.rgb - taken) * gain;
#ifdef BLOOM
    lit.rgb += glowAt(at);
#endif

    lit.rgb += taken;
#if STAGE > 0
    lit.rgb = min(toneMapped(max(lit.rgb, 0.0)), 1.0) + min(lit.rgb, 0.0);
#endif

#if STAGE < 2
    pixel = lit;
#else
    lit = clamp(lit + background * (1.0 - lit.a), 0.0, 1.0);

    // Additive light has no coverage of its own. It gets just enough alpha to carry it.
    float alpha = max(lit.a, max(lit.r, max(lit.g, lit.b)));
    vec3 color = alpha > 0.0 ? lit.rgb / alpha : vec3(0.0);

    vec3 curved = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    pixel = vec4(mix(curved, color * 12.92, lessThanEqual(color, vec3(0.0031308))), alpha);
#endif
}
