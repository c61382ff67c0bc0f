#version 330 core

// A `BillboardQuad`, followed by the `MaterialInputs` of its head and of its tail.
uniform mat4 eyeToClip;

layout(location = 0) in vec4 head;
layout(location = 1) in vec3 headHalfWidth;
layout(location = 2) in vec4 headColor;
layout(location = 3) in vec4 tail;
layout(location = 4) in vec3 tailHalfWidth;
layout(location = 5) in vec4 tailColor;
layout(location = 6) in vec3 cell;
layout(location = 7) in vec3 nextCell;
layout(location = 8) in vec4 headOffsets;
layout(location = 9) in vec4 headInputs;
layout(location = 10) in vec4 tailOffsets;
layout(location = 11) in vec4 tailInputs;

out vec3 point;
out vec3 eyeNormal;
out vec3 taperedUv;
out vec4 tint;
out vec4 offsets;
out vec4 inputs;
flat out vec3 frames;

void main() {
    bool isHead = gl_VertexID > 1;
    float across = (gl_VertexID & 1) == 0 ? -1.0 : 1.0;
    vec4 end = isHead ? head : tail;
    vec3 halfWidth = isHead ? headHalfWidth : tailHalfWidth;
    float width = length(halfWidth) + 1e-12;

    point = end.xyz + halfWidth * across;
    eyeNormal = normalize(cross(headHalfWidth + tailHalfWidth, head.xyz - tail.xyz) + vec3(0.0, 0.0, 1e-12));
    taperedUv = vec3(across * width * 0.5, end.w, width);
    tint = isHead ? headColor : tailColor;
    offsets = isHead ? headOffsets : tailOffsets;
    inputs = isHead ? headInputs : tailInputs;
    frames = vec3(cell.x, nextCell.xz);
    gl_Position = eyeToClip * vec4(point, 1.0);
}
