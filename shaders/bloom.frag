#version 330 core

// A four-tap bilinear filter that downsamples or upsamples one bloom level by two.
uniform sampler2D source;
uniform float gain;
uniform float threshold;
uniform float tapOffset; // In source texels.

in vec2 ndc;
out vec4 fragColor;

#include "finite.glsl"

vec3 tap(vec2 direction) {
    vec2 uv = ndc * 0.5 + 0.5 + direction * tapOffset / vec2(textureSize(source, 0));
    vec3 color = max(sanitizeHdr(texture(source, uv)).rgb, 0.0) * gain;
    float peak = max(color.r, max(color.g, color.b));
    return color * (max(peak - threshold, 0.0) / (peak + 1e-6));
}

void main() {
    vec3 sum = tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1));
    fragColor = vec4(min(sum / 4.0, 6e4), 0.0);
}
