#version 330 core

uniform mat4 eyeToClip;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat4x3 objectToEye;
layout(location = 6) in vec4 color; // Premultiplied linear light.
layout(location = 7) in float lit;
#ifdef TEXTURE
layout(location = 8) in vec2 uv;
out vec2 texCoord;
#endif

out vec3 point;
out vec3 eyeNormal;
out vec3 objectPosition;
flat out vec4 tint;
flat out float litFraction;

void main() {
    // The cofactor matrix transforms normals as the inverse transpose does, but allows a zero
    // scale.
    mat3 m = mat3(objectToEye);
    eyeNormal = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
    point = objectToEye * vec4(position, 1.0);
    objectPosition = position;
#ifdef TEXTURE
    texCoord = uv;
#endif
    tint = color;
    litFraction = lit;
    gl_Position = eyeToClip * vec4(point, 1.0);
}
