#version 330 core

uniform sampler2D atlas; // Premultiplied linear light.
uniform float atlasSide;

in vec3 place;
in vec4 tint;
in float depth;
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

// As if each cell were a texture of its own, with its own edges and mipmaps.
vec4 pictureAt(vec2 texel, float level) {
    float margin = exp2(level - 1.0);
    texel = clamp(texel, margin, frame.z - margin);
    vec4 color = textureLod(atlas, (frame.xy + texel) / atlasSide, level);
#ifdef BLEND_FRAMES
    color = mix(color, textureLod(atlas, (nextFrame.xy + texel) / atlasSide, level), nextFrame.z);
#endif
    return color;
}

void main() {
    vec2 texel = vec2(place.x / place.z + 0.5, place.y) * frame.z;
    vec2 across = dFdx(texel);
    vec2 up = dFdy(texel);
    float level = floor(0.5 * log2(clamp(max(dot(across, across), dot(up, up)), 1.0, frame.z * frame.z)) + 0.5);

    float fade = 1.0;
#ifdef SOFT
    if (softnessAndMultiply.x > 0.0)
        fade = smoothstep(0.0, softnessAndMultiply.x, gapToSolid());
#endif

#if defined(HAZE)
    // Light bends by the slope of the alpha. The tint's red is the shift in pixels.
    float reach = frame.z / 24.0;
    level = max(level, floor(log2(max(reach / 2.0, 1.0))));
    vec2 slope = vec2(pictureAt(texel + vec2(reach, 0.0), level).a - pictureAt(texel - vec2(reach, 0.0), level).a,
                      pictureAt(texel + vec2(0.0, reach), level).a - pictureAt(texel - vec2(0.0, reach), level).a);
    vec2 onScreen = vec2(dot(slope, across), dot(slope, up)) / (max(length(across), length(up)) + 1e-9);
    light = vec4(onScreen * (2.0 * tint.r * fade), 0.0, 0.0);
#elif defined(SHADOW_MAP)
    float cover = pictureAt(texel, level).a * tint.a;
    if (cover < 0.004)
        discard;
    light = vec4(1e30, depth, -depth, -log(1.0 - min(cover, 0.98)));
#else
    light = pictureAt(texel, level) * tint * fade;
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
