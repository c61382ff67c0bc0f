#version 330 core

// Sprites, streaks and pieces of ribbon are all quads between a head and a tail. See `Quad`.
uniform mat4 eyeToClip;

layout(location = 0) in vec4 head;
layout(location = 1) in vec3 headSide;
layout(location = 2) in vec4 headColor;
layout(location = 3) in vec4 tail;
layout(location = 4) in vec3 tailSide;
layout(location = 5) in vec4 tailColor;
layout(location = 6) in vec3 cell;
layout(location = 7) in vec3 nextCell;
layout(location = 8) in vec3 paint; // Softness, roundness (below 0 if unlit), and 1 to multiply.

out vec3 place; // Across, along, and the width that "across" must be divided by.
out vec4 tint;
out float depth;
flat out vec3 frame;
flat out vec3 nextFrame;
flat out vec2 softnessAndMultiply;

#ifdef LIT
#include "lighting.glsl"
#endif

void main() {
    bool isHead = gl_VertexID > 1;
    float across = (gl_VertexID & 1) == 0 ? -1.0 : 1.0;
    vec4 end = isHead ? head : tail;
    vec3 side = isHead ? headSide : tailSide;
    vec3 point = end.xyz + side * across;

    // Weighting by the width keeps the picture straight in a quad that tapers.
    float width = length(side) + 1e-12;
    place = vec3(across * width * 0.5, end.w, width);
    tint = isHead ? headColor : tailColor;
    depth = -point.z;
    frame = cell;
    nextFrame = nextCell;
    softnessAndMultiply = paint.xz;
    gl_Position = eyeToClip * vec4(point, 1.0);

#ifdef LIT
    if (paint.y >= 0.0) {
        vec3 flatNormal = normalize(cross(side / width, head.xyz - tail.xyz) + vec3(0.0, 0.0, 1e-9));
        flatNormal *= dot(flatNormal, point) > 0.0 ? -1.0 : 1.0;
        bool isWhole = tail.w - head.w > 0.999;
        vec3 outward = isWhole ? point - (head.xyz + tail.xyz) * 0.5 : side * across;
        vec3 normal = normalize(flatNormal + paint.y * outward / (length(outward) + 1e-12));
        tint.rgb = min(tint.rgb * lightOn(point, normal, 0.8), 6e4);
    }
#endif
}
