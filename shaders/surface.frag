#version 330 core

// Each part of a material is compiled in only if it is used. ALPHA_MODE and MATTE_MODE are the
// numbers of `AlphaMode` and `MatteMode`.
in vec3 point;
in vec3 eyeNormal;
flat in vec4 tint;
flat in float litFraction;
#define VARYING in
#include "surface_varyings.glsl"
out vec4 fragColor;

uniform float alphaCutoff;
#ifdef MAPS
#include "surface_maps.glsl"
#endif
#ifdef DISSOLVE
#include "dissolve.glsl"
uniform float dissolveAmount;
uniform vec4 dissolveEdge; // The colour and the width.
#endif

// The product of the base colour map and the vertex colour, with straight alpha.
vec4 texturedColor() {
    vec4 color = vec4(1.0);
#ifdef BASE_COLOR_MAP
    color *= MAP(0);
#endif
#ifdef VERTEX_COLORS
    color *= vertexColor;
#endif
    return color;
}

#ifdef DEPTH_ONLY
void main() {
#ifdef DISSOLVE
    if (dissolveValueAt(restPosition) < dissolveAmount)
        discard;
#endif
#if ALPHA_MODE > 0
    if (texturedColor().a < alphaCutoff)
        discard;
#endif
    fragColor = vec4(-point.z, 1e30, 1e30, 0.0);
}
#else
#include "lighting.glsl"
#include "pbr.glsl"
#ifdef PATTERN
#include "pattern.glsl"
#endif
#ifdef FOG
#include "fog.glsl"
#endif

uniform float metallic;
uniform float roughness;
uniform float occlusionStrength;
uniform vec3 emissive;
uniform sampler2D ambientOcclusion;
uniform vec4 viewport;
uniform float clipHeight; // Relative to the camera's height.
uniform vec3 clearColor; // What the scene is drawn over.

SurfacePoint surfacePoint(vec3 baseColor, bool isFront) {
    vec3 normal = normalize((isFront ? eyeNormal : -eyeNormal) + 1e-18);
    SurfacePoint surface = SurfacePoint(point, normal, normal, baseColor, metallic, roughness, 1.0);
#ifdef NORMAL_MAP
    float side = isFront ? mirroring : -mirroring;
    surface.normal = side * mappedNormal(side * normal);
#endif
#ifdef PATTERN
    surface.baseColor *= patternAt(restPosition).rgb;
#endif
#ifdef METALLIC_MAP
    surface.metallic *= MAP_VALUE(2);
#endif
#ifdef ROUGHNESS_MAP
    surface.roughness *= MAP_VALUE(3);
#endif
#ifdef OCCLUSION_MAP
    surface.occlusion = mix(1.0, MAP_VALUE(4), occlusionStrength);
#endif
#ifdef AMBIENT_OCCLUSION
    surface.occlusion *= texture(ambientOcclusion, (gl_FragCoord.xy - viewport.xy) / viewport.zw).r;
#endif
    return surface;
}

void main() {
    vec4 textured = texturedColor();
    SurfacePoint surface = surfacePoint((tint.a > 0.0 ? tint.rgb / tint.a : tint.rgb) * textured.rgb, gl_FrontFacing);
    vec3 glow = emissive;
#ifdef EMISSIVE_MAP
    glow *= MAP(5).rgb;
#endif

    // Textures are read before any pixel is discarded, since they need their neighbours.
#ifdef CLIP_PLANE
    if ((eyeToWorld * point).y < clipHeight)
        discard;
#endif
#if ALPHA_MODE == 1
    if (textured.a < alphaCutoff)
        discard;
#endif
#ifdef DISSOLVE
    float beyondFront = dissolveValueAt(restPosition) - dissolveAmount;
    if (beyondFront < 0.0)
        discard;
    float heat = max(1.0 - beyondFront / (min(dissolveEdge.w, dissolveAmount) + 1e-9), 0.0);
    glow += dissolveEdge.rgb * (heat * heat);
#endif

#if MATTE_MODE == 1
    fragColor = vec4(0.0);
#elif MATTE_MODE == 2
    fragColor = vec4((shade(surface).diffuse - surface.baseColor * footageLighting(point, surface.normal)) * tint.a, 0.0);
#else
#ifdef UNLIT
    Shading shading = Shading(surface.baseColor, vec3(0.0), 0.0);
#else
    Shading shading = shade(surface);
    shading = Shading(mix(surface.baseColor, shading.diffuse, litFraction), shading.specular * litFraction, shading.reflectance * litFraction);
#endif

    // Alpha from a material is coverage. The object's own alpha makes it clear, like glass, and an
    // alpha of 0 additive.
    float weight = tint.a > 0.0 ? tint.a : 1.0;
#if ALPHA_MODE == 2
    fragColor = vec4((shading.diffuse + shading.specular + glow) * weight, tint.a) * textured.a;
#else
    fragColor = vec4((shading.diffuse + glow) * weight + shading.specular * mix(1.0, weight, surface.metallic), mix(tint.a, 1.0, shading.reflectance));
#endif
#endif

#ifdef FOG
    fragColor = withFog(fragColor, fogAt(point));
#endif
#if MATTE_MODE > 0
    fragColor.rgb += clearColor;
#endif
    fragColor = min(fragColor, 6e4);
}
#endif
