#version 330 core

// An effect material. Each part is compiled in only if it is used. `docs/materials.md` gives the
// formulas.
in vec3 point;
in vec3 eyeNormal;
in vec3 taperedUv; // U − 0.5 times the width, V, and the width.
in vec4 tint;      // Premultiplied; alpha 0 blends additively.
in vec4 offsets;   // Of the main texture, and of the layers.
in vec4 inputs;    // Age, erosion, UV distortion and opacity.
flat in vec3 frames; // This flipbook frame, the next, and the next one's weight.

#ifndef MULTIPLY
out vec4 fragColor;
#else
layout(location = 0, index = 0) out vec4 fragColor;
layout(location = 0, index = 1) out vec4 dstFactor;
#include "blending.glsl"
#endif

uniform sampler2DArray mainTexture;
uniform sampler2DArray secondTexture;
uniform sampler2DArray maskTexture;
uniform sampler2DArray distortionTexture;
uniform sampler2DArray erosionTexture;
uniform sampler2DArray normalMap;
uniform sampler2DArray sixWayMaps; // The frames of map A, then those of map B.
uniform sampler2DArray gradientMap;
uniform vec2 mainTextureWrap; // These six are read only with EMULATE_WRAP.
uniform vec2 secondTextureWrap;
uniform vec2 distortionTextureWrap;
uniform vec2 erosionTextureWrap;
uniform vec2 normalMapWrap;
uniform vec2 sixWayMapsWrap;
uniform vec4 mainMapping;
uniform vec4 secondMapping;
uniform vec4 distortionMapping;
uniform vec4 erosionMapping;
uniform float secondStrength;
uniform float erosionSoftness;
uniform vec4 edgeGlow;         // The colour and the width.
uniform vec4 intersectionGlow; // The same.
uniform vec4 sixWayColor;      // With the main texture's gain in alpha.
uniform float sixWayFrames;
uniform float softDistance;
uniform float fresnel;
uniform float fresnelPower;
uniform vec3 roundness; // Of a quad in U and V, and how far light wraps round it.
uniform float isOrthographic;

#include "material_texturing.glsl"
#ifdef SCENE_DEPTH
#include "scene_depth.glsl"
#endif
#ifdef FOG
#include "fog.glsl"
#endif
#ifdef LIT
#include "lighting.glsl"
#endif

// The texture's right, its up, and the side of the surface that is seen.
mat3 textureAxes(Uv plain, vec3 toEye) {
    vec3 normal = normalize(dot(eyeNormal, toEye) < 0.0 ? -eyeNormal : eyeNormal);
    vec3 dx = dFdx(point);
    vec3 dy = dFdy(point);
    float handedness = plain.dx.x * plain.dy.y < plain.dx.y * plain.dy.x ? -1.0 : 1.0;
    vec3 right = normalize(handedness * (dx * plain.dy.y - dy * plain.dx.y) + 1e-18);
    vec3 up = normalize(handedness * (dx * plain.dy.x - dy * plain.dx.x) + 1e-18);
    return mat3(right, up, normal);
}

// A billboard is shaded as a ball and a ribbon as a tube, unless a normal map says otherwise.
vec3 shadingNormal(Uv plain, Uv mapped, mat3 axes) {
#ifdef NORMAL_MAP
    vec3 local = lookUp(normalMap, normalMapWrap, mapped, mainMapping.xy, offsets.xy, 0.0).rgb * 2.0 - 1.0;
#else
    vec2 slope = (plain.at - 0.5) * vec2(2.0, -2.0) * roundness.xy;
    vec3 local = vec3(slope, sqrt(max(1.0 - dot(slope, slope), 1e-6)));
#endif
    return normalize(axes * local);
}

#ifdef SIX_WAY
vec4 sixWayTexel(Uv uv, vec2 offset, vec3 layers) {
    vec4 texel = lookUp(sixWayMaps, sixWayMapsWrap, uv, mainMapping.xy, offset, layers.x);
#ifdef BLEND_FRAMES
    texel = mix(texel, lookUp(sixWayMaps, sixWayMapsWrap, uv, mainMapping.xy, offset, layers.y), layers.z);
#endif
    return texel;
}
#endif

void main() {
    float age = inputs.x;
    float erosion = inputs.y;
    vec2 surfaceUv = vec2(taperedUv.x / taperedUv.z + 0.5, taperedUv.y);
#ifdef SWAP_UV
    surfaceUv = 1.0 - surfaceUv.yx;
#endif
    Uv plain = withDerivatives(surfaceUv);
    Uv uv = plain;
#ifdef POLAR
    uv = toPolar(uv);
#endif
#ifdef UV_DISTORTION
    uv.at += (lookUpLayer(distortionTexture, distortionTextureWrap, uv, distortionMapping, offsets.zw, age).rg * 2.0 - 1.0) * inputs.z;
#endif

    vec4 texel = lookUp(mainTexture, mainTextureWrap, uv, mainMapping.xy, offsets.xy, frames.x);
#ifdef BLEND_FRAMES
    texel = mix(texel, lookUp(mainTexture, mainTextureWrap, uv, mainMapping.xy, offsets.xy, frames.y), frames.z);
#endif
#if defined(FRESNEL) || defined(LIT)
    vec3 toEye = isOrthographic > 0.0 ? vec3(0.0, 0.0, 1.0) : normalize(-point);
    mat3 axes = textureAxes(plain, toEye);
#endif
#ifdef SIX_WAY
    vec4 mapA = sixWayTexel(uv, offsets.xy, frames);
    vec4 mapB = sixWayTexel(uv, offsets.xy, frames + vec3(sixWayFrames, sixWayFrames, 0.0));
    vec3 fromPositive = vec3(mapA.rg, mapB.b);
    vec3 fromNegative = vec3(mapB.rg, mapA.b);
#ifdef LIT
    vec3 scattered = sixWayLighting(point, axes, fromPositive, fromNegative);
#else
    vec3 scattered = vec3(dot(fromPositive + fromNegative, vec3(1.0 / 6.0)));
#endif
    texel = vec4(texel.rgb * sixWayColor.a + scattered * sixWayColor.rgb * mapA.a, mapA.a);
#endif
#ifdef SECOND_MULTIPLIES
    texel *= mix(vec4(1.0), lookUpLayer(secondTexture, secondTextureWrap, uv, secondMapping, offsets.zw, age), secondStrength);
#endif
#ifdef SECOND_ADDS
    texel += lookUpLayer(secondTexture, secondTextureWrap, uv, secondMapping, offsets.zw, age) * secondStrength;
    texel.a = min(texel.a, 1.0);
#endif
#ifdef MASK
    texel *= greyOfData(texture(maskTexture, vec3(plain.at, 0.0)));
#endif

    // `fade` is all that hides the surface apart from its texture, and so hides the glows too.
    float fade = 1.0;
    vec3 glow = vec3(0.0);
#ifdef EROSION
#ifdef EROSION_TEXTURE
    float height = greyOfData(lookUpLayer(erosionTexture, erosionTextureWrap, uv, erosionMapping, offsets.zw, age));
#else
    float height = greyOfColor(texel);
#endif
    float aboveEdge = height - (erosion * (1.0 + erosionSoftness) - erosionSoftness);
    fade = erosion >= 1.0 ? 0.0 : (erosionSoftness > 0.0 ? clamp(aboveEdge / erosionSoftness, 0.0, 1.0) : step(0.0, aboveEdge));
    float glowWidth = min(edgeGlow.w, erosion) + 1e-9;
    glow = edgeGlow.rgb * (texel.a * step(1e-6, erosion) * clamp(1.0 - aboveEdge / glowWidth, 0.0, 1.0));
#endif
#ifdef GRADIENT_MAP
#ifdef GRADIENT_SETS_ALPHA
    float textureAlpha = 1.0;
#else
    float textureAlpha = texel.a;
#endif
    vec4 mapped = texture(gradientMap, vec3((greyOfColor(texel) * 255.0 + 0.5) / 256.0, 0.5, 0.0));
    texel = vec4(mapped.rgb, 1.0) * (mapped.a * textureAlpha);
#endif

#if defined(FRESNEL) || defined(LIT)
    vec3 normal = shadingNormal(plain, uv, axes);
#endif
#ifdef FRESNEL
    float facing = clamp(abs(dot(normal, toEye)), 0.0, 1.0);
    texel *= mix(1.0, pow(fresnel > 0.0 ? 1.0 - facing : facing, fresnelPower), abs(fresnel));
#endif
#if defined(LIT) && !defined(SIX_WAY)
    texel.rgb *= diffuseLighting(point, normal, roundness.z);
#endif
#ifdef SCENE_DEPTH
    float inFront = distanceToSceneDepth(-point.z);
    if (softDistance > 0.0)
        texel *= smoothstep(0.0, softDistance, inFront);
    if (intersectionGlow.w > 0.0)
        glow += intersectionGlow.rgb * (1.0 - smoothstep(0.0, intersectionGlow.w, inFront));
#endif

#if defined(DISTORTION)
    // As in `billboard.frag`, the offset follows the gradient of the alpha.
    float alpha = texel.a * fade;
    float uvPerPixel = max(length(plain.dx), length(plain.dy)) + 1e-9;
    fragColor = vec4(clamp(vec2(dFdx(alpha), dFdy(alpha)) / (12.0 * uvPerPixel), -1.0, 1.0) * (2.0 * tint.r), 0.0, 0.0);
#elif defined(SHADOW_MAP)
    float coverage = texel.a * tint.a * fade;
    if (coverage < 0.004)
        discard;
    fragColor = vec4(1e30, -point.z, point.z, -log(1.0 - min(coverage, 0.98)));
#else
    fragColor = min((texel * tint + vec4(glow * inputs.w, 0.0)) * fade, 6e4);
#ifdef DEPTH_WRITE
    float opacity = texel.a * inputs.w * fade;
    if (opacity < 0.5)
        discard;
    fragColor /= opacity;
#endif
#endif
#if defined(FOG) && defined(MULTIPLY)
    fragColor *= fogAt(point).a;
#elif defined(FOG)
    fragColor = withFog(fragColor, fogAt(point));
#endif
#ifdef MULTIPLY
    dstFactor = toDualSource(fragColor, true);
#endif
}
