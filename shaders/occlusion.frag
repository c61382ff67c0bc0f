#version 330 core

// Screen-space ambient occlusion, and with BLUR a filter that does not cross edges in depth.
uniform sampler2D depths; // In metres, and huge where there is no surface.
uniform sampler2D occlusion;
uniform mat4 eyeToClip;
uniform float radius;
uniform float strength;

out vec4 fragColor;

#include "sampling.glsl"

vec3 pointAt(ivec2 pixel) {
    ivec2 size = textureSize(depths, 0);
    pixel = clamp(pixel, ivec2(0), size - 1);
    float depth = min(texelFetch(depths, pixel, 0).r, 1e9);
    vec2 clip = ((vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0) * (eyeToClip[3][3] - eyeToClip[2][3] * depth);
    return vec3((clip + eyeToClip[2].xy * depth - eyeToClip[3].xy) / vec2(eyeToClip[0][0], eyeToClip[1][1]), -depth);
}

// Towards whichever neighbour is on the same surface.
vec3 slopeAt(ivec2 pixel, vec3 point, ivec2 offset) {
    vec3 ahead = pointAt(pixel + offset) - point;
    vec3 behind = point - pointAt(pixel - offset);
    return behind == vec3(0.0) || (ahead != vec3(0.0) && abs(ahead.z) < abs(behind.z)) ? ahead : behind;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 point = pointAt(pixel);

#ifdef BLUR
    vec2 sum = vec2(0.0);
    for (int k = 0; k < 25; ++k) {
        ivec2 other = clamp(pixel + ivec2(k % 5, k / 5) - 2, ivec2(0), textureSize(occlusion, 0) - 1);
        vec2 tap = texelFetch(occlusion, other, 0).rg;
        sum += vec2(tap.r, 1.0) * max(1.0 - 25.0 * abs(tap.g - log2(1.0 - point.z)), 1e-4);
    }
    fragColor = vec4(sum.x / sum.y);
#else
    const int taps = 12;
    vec3 normal = normalize(cross(slopeAt(pixel, point, ivec2(1, 0)), slopeAt(pixel, point, ivec2(0, 1))) + 1e-15);
    float height = float(textureSize(depths, 0).y);
    float pixelsPerMetre = 0.5 * height * eyeToClip[1][1] / (eyeToClip[3][3] + eyeToClip[2][3] * point.z);
    float reach = min(radius * pixelsPerMetre, 0.25 * height);
    mat2 turn = pixelRotation();

    float sum = 0.0;
    for (int k = 0; k < taps; ++k) {
        vec2 offset = spiralPoint(k, taps);
        vec3 other = pointAt(pixel + ivec2(round(turn * offset * (reach * length(offset))))) - point;
        float span = length(other) + 1e-9;
        sum += max(dot(other, normal) / span - 0.12, 0.0) * (1.0 - smoothstep(0.6 * radius, 1.6 * radius, span));
    }
    fragColor = vec4(pow(max(1.0 - 1.6 * sum / float(taps), 0.02), 1.5 * strength), log2(1.0 - point.z), 0.0, 1.0);
#endif
}
