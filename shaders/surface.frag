#version 330 core

in vec3 point;
in vec3 eyeNormal;
in vec3 objectPosition;
flat in vec4 tint;
flat in float litFraction;
out vec4 fragColor;

#ifdef SHADOW_MAP
void main() {
    fragColor = vec4(-point.z, 1e30, 1e30, 0.0);
}
#else
#include "lighting.glsl"
#ifdef GLOSS
#include "specular.glsl"
#endif
#ifdef PATTERN
#include "pattern.glsl"
#endif

#ifdef TEXTURE
uniform sampler2D baseColorTexture;
in vec2 texCoord;
#endif
uniform float clipHeight; // Relative to the camera's height.
uniform vec3 clearColor; // What the scene is drawn over.

void main() {
#ifdef CLIP_PLANE
    if ((eyeToWorld * point).y < clipHeight)
        discard;
#endif
    vec3 normal = normalize(gl_FrontFacing ? eyeNormal : -eyeNormal);
#if MATTE_MODE == 1
    fragColor = vec4(0.0);
#elif MATTE_MODE == 2
    fragColor = vec4(tint.rgb * (diffuseLighting(point, normal, 0.0) - footageLighting(point, normal)), 0.0);
#else
    fragColor = vec4(tint.rgb * mix(vec3(1.0), diffuseLighting(point, normal, 0.0), litFraction), tint.a);
#endif
#ifdef PATTERN
    fragColor.rgb *= patternAt(objectPosition).rgb;
#endif
#ifdef TEXTURE
    fragColor.rgb *= texture(baseColorTexture, texCoord).rgb;
#endif
#ifdef GLOSS
    fragColor = applySpecular(fragColor, point, normal);
#endif
#if MATTE_MODE > 0
    fragColor.rgb += clearColor;
#endif
    fragColor = min(fragColor, 6e4);
}
#endif
