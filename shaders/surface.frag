#version 330 core

in vec3 point;
in vec3 eyeNormal;
in vec3 ownPoint;
flat in vec4 tint;
flat in float litShare;
out vec4 light;

#ifdef SHADOW_MAP
void main() {
    light = vec4(-point.z, 1e30, 1e30, 0.0);
}
#else
#include "lighting.glsl"
#ifdef GLOSS
#include "gloss.glsl"
#endif
#ifdef PATTERN
#include "pattern.glsl"
#endif

#ifdef TEXTURE
uniform sampler2D skin;
in vec2 skinPoint;
#endif
uniform float floorHeight; // Above the eye.
uniform vec3 underlay; // What the scene is drawn over.

void main() {
#ifdef FLOOR
    if ((eyeToWorld * point).y < floorHeight)
        discard;
#endif
    vec3 normal = normalize(gl_FrontFacing ? eyeNormal : -eyeNormal);
#if PRESENCE == 1
    light = vec4(0.0);
#elif PRESENCE == 2
    light = vec4(tint.rgb * (lightOn(point, normal, 0.0) - realLightOn(point, normal)), 0.0);
#else
    light = vec4(tint.rgb * mix(vec3(1.0), lightOn(point, normal, 0.0), litShare), tint.a);
#endif
#ifdef PATTERN
    light.rgb *= patternAt(ownPoint).rgb;
#endif
#ifdef TEXTURE
    light.rgb *= texture(skin, skinPoint).rgb;
#endif
#ifdef GLOSS
    light = polished(light, point, normal);
#endif
#if PRESENCE > 0
    light.rgb += underlay;
#endif
    light = min(light, 6e4);
}
#endif
