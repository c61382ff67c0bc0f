#version 330 core

uniform mat4 objectToEye;
uniform mat4 eyeToClip;
uniform mat3 normalToWorld;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

out vec3 worldNormal;

void main() {
    worldNormal = normalToWorld * normal;
    gl_Position = eyeToClip * (objectToEye * vec4(position, 1.0));
}
