#version 330 core

uniform sampler2D atlas; // Premultiplied linear light.
uniform float atlasSide;

#ifdef DOTS
flat in vec3 middleAndScale;
flat in vec4 texelsPerPixel;
flat in vec4 tint;
flat in float depth;
#else
in vec3 place;
in vec4 tint;
in float depth;
#endif
flat in vec3 frame;     // The corner and the side of its cell, in texels.
flat in vec3 nextFrame; // The corner of the next, and how far it has faded in.
flat in vec2 softnessAndMultiply;

layout(location = 0, index = 0) out vec4 light;
#ifdef MULTIPLY
layout(location = 0, index = 1) out vec4 kept; // The share of what is behind, for each channel.
#endif

#ifdef SOFT
uniform sampler2D solidDepths;
uniform mat4 eyeToClip;

float gapToSolid() {
    float clip = texelFetch(solidDepths, ivec2(gl_FragCoord.xy), 0).r * 2.0 - 1.0;
    return (clip * eyeToClip[3][3] - eyeToClip[3][2]) / (clip * eyeToClip[2][3] - eyeToClip[2][2]) - depth;
}
#endif

#include "mipmap.glsl"

// As if each cell were a texture of its own, with its own edges and mipmaps. See `SpriteAtlas`.
vec4 pictureAt(vec2 texel, float scale) {
    vec2 toAtlas = vec2(0.5, 1.0) / atlasSide;
    vec2 at = clamp(texel * scale, 0.5, frame.z * scale - 0.5) * toAtlas + vec2(1.0 - scale, 0.0);
    vec4 color = texture(atlas, at + frame.xy * (scale * toAtlas));
#ifdef BLEND_FRAMES
    color = mix(color, texture(atlas, at + nextFrame.xy * (scale * toAtlas)), nextFrame.z);
#endif
    return color;
}

void main() {
#ifdef DOTS
    vec2 texel = mat2(texelsPerPixel) * (gl_FragCoord.xy - middleAndScale.xy);
    float fade = max(abs(texel.x), abs(texel.y)) < frame.z * 0.5 ? 1.0 : 0.0;
    float scale = middleAndScale.z;
    texel += frame.z * 0.5;
#else
    vec2 texel = vec2(place.x / place.z + 0.5, place.y) * frame.z;
    vec2 across = dFdx(texel);
    vec2 up = dFdy(texel);
    float scale = mipmapScale(across, up, frame.z);
    float fade = 1.0;
#endif
#ifdef SOFT
    if (softnessAndMultiply.x > 0.0)
        fade *= smoothstep(0.0, softnessAndMultiply.x, gapToSolid());
#endif

#if defined(HAZE)
    // Light bends by the slope of the alpha. The tint's red is the shift in pixels.
    float reach = frame.z / 24.0;
    scale = min(scale, 64.0 / frame.z);
    vec2 slope = vec2(pictureAt(texel + vec2(reach, 0.0), scale).a - pictureAt(texel - vec2(reach, 0.0), scale).a,
                      pictureAt(texel + vec2(0.0, reach), scale).a - pictureAt(texel - vec2(0.0, reach), scale).a);
    vec2 onScreen = vec2(dot(slope, across), dot(slope, up)) / (max(length(across), length(up)) + 1e-9);
    light = vec4(onScreen * (2.0 * tint.r * fade), 0.0, 0.0);
#elif defined(SHADOW_MAP)
    float cover = pictureAt(texel, scale).a * tint.a;
    if (cover < 0.004)
        discard;
    light = vec4(1e30, depth, -depth, -log(1.0 - min(cover, 0.98)));
#else
    light = pictureAt(texel, scale) * tint * fade;
#endif

#ifdef MULTIPLY
    kept = vec4(1.0 - light.a);
    if (softnessAndMultiply.y > 0.0) {
        // Over nothing, it leaves black that is as opaque as it is dark.
        kept.rgb += light.rgb;
        kept.a = min((kept.r + kept.g + kept.b) / 3.0, 1.0);
        light = vec4(0.0, 0.0, 0.0, 1.0 - kept.a);
    }
#endif
}
