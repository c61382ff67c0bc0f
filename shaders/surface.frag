#version 330 core

in vec3 point;
in vec3 eyeNormal;
flat in vec4 tint;
flat in float litShare;
out vec4 light;

#ifdef SHADOW_MAP
void main() {
    light = vec4(-point.z, 1e30, 1e30, 0.0);
}
#else
#include "lighting.glsl"

void main() {
    vec3 normal = normalize(gl_FrontFacing ? eyeNormal : -eyeNormal);
    light = vec4(min(tint.rgb * mix(vec3(1.0), lightOn(point, normal, 0.0), litShare), 6e4), tint.a);
}
#endif
