#version 330 core

// Four bilinear taps, for halving a picture and for doubling it again.
uniform sampler2D source;
uniform float gain;
uniform float threshold;
uniform float reach; // Of the taps, in the texels of the source.

in vec2 point;
out vec4 light;

#include "finite.glsl"

vec3 tap(vec2 way) {
    vec2 at = point * 0.5 + 0.5 + way * reach / vec2(textureSize(source, 0));
    vec3 color = max(finiteLight(texture(source, at)).rgb, 0.0) * gain;
    float peak = max(color.r, max(color.g, color.b));
    return color * (max(peak - threshold, 0.0) / (peak + 1e-6));
}

void main() {
    vec3 sum = tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1));
    light = vec4(min(sum / 4.0, 6e4), 0.0);
}
