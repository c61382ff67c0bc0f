#version 330 core

// Applies distortion, exposure, bloom and tone mapping to premultiplied linear colour, and encodes
// it as sRGB. STAGE is a `PostProcessPass::Stage`. Negative colour is subtracted from the background.
uniform sampler2D sceneColor;
uniform sampler2D distortion; // Offsets in pixels.
uniform sampler2D bloom;
uniform float gain;
uniform float bloomGain;
uniform vec4 background;
uniform vec3 clearColor; // What the scene was drawn over, for multiply blending to darken.

in vec2 ndc;
out vec4 fragColor;

#include "encoding.glsl"
#include "finite.glsl"
#include "tone_map.glsl"
#ifdef GRADE
#include "grade.glsl"
uniform vec4 frameScale; // From the view to the output frame, in X and Y.
uniform vec4 backdrop;
#endif

vec3 bloomAt(vec2 uv) {
    vec3 bloomColor = sanitizeHdr(texture(bloom, uv)).rgb * bloomGain;
#ifdef FADE_BLOOM_AT_EDGES
    vec2 inside = smoothstep(0.0, 0.4, 1.0 - abs(ndc));
    bloomColor *= inside.x * inside.x * inside.y * inside.y;
#endif
    return bloomColor;
}

void main() {
    vec2 uv = ndc * 0.5 + 0.5;
#ifdef DISTORTION
    vec2 offset = texelFetch(distortion, ivec2(gl_FragCoord.xy), 0).xy;
    vec4 hdr = sanitizeHdr(texture(sceneColor, (gl_FragCoord.xy + clamp(offset, -1e3, 1e3)) / vec2(textureSize(sceneColor, 0))));
#else
    vec4 hdr = sanitizeHdr(texelFetch(sceneColor, ivec2(gl_FragCoord.xy), 0));
#endif
    hdr.a = min(hdr.a, 1.0);
    hdr.rgb -= clearColor * (1.0 - hdr.a);
    vec3 negativePart = min(hdr.rgb, 0.0);
    hdr.rgb = (hdr.rgb - negativePart) * gain;
#ifdef BLOOM
    hdr.rgb += bloomAt(uv);
#endif

    hdr.rgb += negativePart;
#if STAGE > 0
    hdr.rgb = min(toneMapped(max(hdr.rgb, 0.0)), 1.0) + min(hdr.rgb, 0.0);
#endif

#if STAGE < 2
    fragColor = hdr;
#else
    hdr = max(hdr + background * (1.0 - hdr.a), 0.0);
#ifdef GRADE
    hdr = graded(hdr, ndc * frameScale.xy);
    hdr += backdrop * (1.0 - hdr.a);
#endif
    fragColor = encoded(clamp(hdr, 0.0, 1.0));
#endif
}
