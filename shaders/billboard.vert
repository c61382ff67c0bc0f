#version 330 core

// Billboards and ribbon segments are all quads between a head and a tail. See `BillboardQuad`.
uniform mat4 eyeToClip;

layout(location = 0) in vec4 head;
layout(location = 1) in vec3 headHalfWidth;
layout(location = 2) in vec4 headColor;
layout(location = 3) in vec4 tail;
layout(location = 4) in vec3 tailHalfWidth;
layout(location = 5) in vec4 tailColor;
layout(location = 6) in vec3 cell;
layout(location = 7) in vec3 nextCell;
layout(location = 8) in vec3 shading; // Soft distance, roundness (< 0: unlit), 1 to multiply.

out vec3 taperedUv; // U times the width, V, and the width that U must be divided by.
out vec4 tint;
out float depth;
flat out vec3 frame;
flat out vec3 nextFrame;
flat out vec2 softnessAndMultiply;

#ifdef FOG
#include "fog.glsl"
out vec4 fog;
#endif
#ifdef LIT
#include "lighting.glsl"
#endif

void main() {
    bool isHead = gl_VertexID > 1;
    float across = (gl_VertexID & 1) == 0 ? -1.0 : 1.0;
    vec4 end = isHead ? head : tail;
    vec3 halfWidth = isHead ? headHalfWidth : tailHalfWidth;
    vec3 point = end.xyz + halfWidth * across;

    // Weighting U by the width keeps the texture straight in a tapering quad.
    float width = length(halfWidth) + 1e-12;
    taperedUv = vec3(across * width * 0.5, end.w, width);
    tint = isHead ? headColor : tailColor;
    depth = -point.z;
    frame = cell;
    nextFrame = nextCell;
    softnessAndMultiply = shading.xz;
    gl_Position = eyeToClip * vec4(point, 1.0);
#ifdef FOG
    fog = fogAt(point);
#endif

#ifdef LIT
    if (shading.y >= 0.0) {
        vec3 flatNormal = normalize(cross(halfWidth / width, head.xyz - tail.xyz) + vec3(0.0, 0.0, 1e-9));
        flatNormal *= dot(flatNormal, point) > 0.0 ? -1.0 : 1.0;
        bool isBillboard = tail.w - head.w > 0.999;
        vec3 outward = isBillboard ? point - (head.xyz + tail.xyz) * 0.5 : halfWidth * across;
        vec3 normal = normalize(flatNormal + shading.y * outward / (length(outward) + 1e-12));
        tint.rgb = min(tint.rgb * diffuseLighting(point, normal, 0.8), 6e4);
    }
#endif
}
