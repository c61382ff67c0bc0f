#version 330 core

uniform sampler2D atlas; // Premultiplied linear light.
uniform float atlasSide;

#ifdef POINT_SPRITES
flat in vec3 centreAndMipScale;
flat in vec4 texelsPerPixel;
flat in vec4 tint;
flat in float depth;
#else
in vec3 taperedUv;
in vec4 tint;
in float depth;
#endif
flat in vec3 frame;     // The corner and side of the atlas cell, in texels.
flat in vec3 nextFrame; // The next cell's corner, and its blend weight.
flat in vec2 softnessAndMultiply;
#ifdef FOG
in vec4 fog; // See fog.glsl.
#endif

#ifndef MULTIPLY
out vec4 fragColor;
#else
layout(location = 0, index = 0) out vec4 fragColor;
layout(location = 0, index = 1) out vec4 dstFactor; // The destination's weight, per channel.
#include "blending.glsl"
#endif

#ifdef SOFT
#include "scene_depth.glsl"
#endif

#include "mipmap.glsl"

// Samples a cell as if it were a separate texture, with its own edges and mipmaps. See
// `SpriteAtlas`.
vec4 sampleAtlas(vec2 texel, float scale) {
    vec2 toAtlas = vec2(0.5, 1.0) / atlasSide;
    vec2 at = clamp(texel * scale, 0.5, frame.z * scale - 0.5) * toAtlas + vec2(1.0 - scale, 0.0);
    vec4 color = texture(atlas, at + frame.xy * (scale * toAtlas));
#ifdef BLEND_FRAMES
    color = mix(color, texture(atlas, at + nextFrame.xy * (scale * toAtlas)), nextFrame.z);
#endif
    return color;
}

void main() {
#ifdef POINT_SPRITES
    vec2 texel = mat2(texelsPerPixel) * (gl_FragCoord.xy - centreAndMipScale.xy);
    float fade = max(abs(texel.x), abs(texel.y)) < frame.z * 0.5 ? 1.0 : 0.0;
    float scale = centreAndMipScale.z;
    texel += frame.z * 0.5;
#else
    vec2 texel = vec2(taperedUv.x / taperedUv.z + 0.5, taperedUv.y) * frame.z;
    vec2 across = dFdx(texel);
    vec2 up = dFdy(texel);
    float scale = mipmapScale(across, up, frame.z);
    float fade = 1.0;
#endif
#ifdef SOFT
    if (softnessAndMultiply.x > 0.0)
        fade *= smoothstep(0.0, softnessAndMultiply.x, distanceToSceneDepth(depth));
#endif

#if defined(DISTORTION)
    // The offset follows the gradient of the texture's alpha. `tint.r` is its strength in pixels.
    float tapOffset = frame.z / 24.0;
    scale = min(scale, 64.0 / frame.z);
    vec2 slope = vec2(sampleAtlas(texel + vec2(tapOffset, 0.0), scale).a - sampleAtlas(texel - vec2(tapOffset, 0.0), scale).a,
                      sampleAtlas(texel + vec2(0.0, tapOffset), scale).a - sampleAtlas(texel - vec2(0.0, tapOffset), scale).a);
    vec2 onScreen = vec2(dot(slope, across), dot(slope, up)) / (max(length(across), length(up)) + 1e-9);
    fragColor = vec4(onScreen * (2.0 * tint.r * fade), 0.0, 0.0);
#elif defined(SHADOW_MAP)
    float coverage = sampleAtlas(texel, scale).a * tint.a;
    if (coverage < 0.004)
        discard;
    fragColor = vec4(1e30, depth, -depth, -log(1.0 - min(coverage, 0.98)));
#else
    fragColor = sampleAtlas(texel, scale) * tint * fade;
#endif
#ifdef FOG
    fragColor = softnessAndMultiply.y > 0.0 ? fragColor * fog.a : vec4(fragColor.rgb * fog.a + fog.rgb * fragColor.a, fragColor.a);
#endif

#ifdef MULTIPLY
    dstFactor = toDualSource(fragColor, softnessAndMultiply.y > 0.0);
#endif
}
