#version 330 core

// A mesh vertex, and a `MaterialMeshInstance`.
uniform mat4 eyeToClip;
uniform float frameCount;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat4x3 objectToEye;
layout(location = 6) in vec4 color;
layout(location = 8) in vec2 uv;
layout(location = 9) in vec4 vertexColor; // Straight alpha.
layout(location = 10) in vec4 particleOffsets;
layout(location = 11) in vec4 particleInputs;
layout(location = 12) in float frame;

out vec3 point;
out vec3 eyeNormal;
out vec3 taperedUv;
out vec4 tint;
out vec4 offsets;
out vec4 inputs;
flat out vec3 frames;

void main() {
    mat3 m = mat3(objectToEye);
    eyeNormal = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
    eyeNormal /= length(eyeNormal) + 1e-30;
    point = (objectToEye * vec4(position, 1.0)).xyz;
#ifdef BOX_MAPPING
    // With no UVs, the texture is projected along the axis that is nearest to the normal.
    vec3 size = abs(normal);
    vec2 side = size.z >= max(size.x, size.y) ? position.xy : (size.x >= size.y ? position.zy : position.xz);
    taperedUv = vec3(side.x, 0.5 - side.y, 1.0);
#else
    taperedUv = vec3(uv.x - 0.5, uv.y, 1.0);
#endif
    tint = color * vec4(vertexColor.rgb, 1.0) * vertexColor.a;
    offsets = particleOffsets;
    inputs = particleInputs * vec4(1.0, 1.0, 1.0, vertexColor.a);
    frames = vec3(floor(frame), mod(floor(frame) + 1.0, frameCount), fract(frame));
    gl_Position = eyeToClip * vec4(point, 1.0);
}
