#version 330 core

uniform mat4 eyeToClip;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat4x3 objectToEye;
layout(location = 6) in vec4 color; // Premultiplied linear light.
layout(location = 7) in float lit;
layout(location = 8) in vec2 uv;
layout(location = 9) in vec4 ownColor; // Straight alpha.
layout(location = 10) in vec2 secondUv;
layout(location = 11) in vec4 tangent;
layout(location = 12) in vec3 positionAtRest;

out vec3 point;
out vec3 eyeNormal;
flat out vec4 tint;
flat out float litFraction;
#define VARYING out
#include "surface_varyings.glsl"

void main() {
    // The cofactor matrix transforms normals as the inverse transpose does, but allows a zero
    // scale.
    mat3 m = mat3(objectToEye);
    eyeNormal = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
    point = (objectToEye * vec4(position, 1.0)).xyz;
    tint = color;
    litFraction = lit;
#ifdef MAPS
    uvSets = vec4(uv, secondUv);
#endif
#ifdef NORMAL_MAP
    eyeTangent = vec4(m * tangent.xyz, tangent.w);
    mirroring = determinant(m) < 0.0 ? -1.0 : 1.0;
#endif
#ifdef VERTEX_COLORS
    vertexColor = ownColor;
#endif
#if defined(PATTERN) || defined(DISSOLVE)
    restPosition = positionAtRest;
#endif
    gl_Position = eyeToClip * vec4(point, 1.0);
}
