// Shadow maps, for lighting.glsl. A texel holds the nearest mesh depth, the nearest billboard depth,
// the negated farthest billboard depth, and the billboards' optical depth. Tiles lie side by side: a
// directional light's cascades, or a point light's six faces, three across and two up.
const int directionalShadow = 0;
const int pointShadow = 1;
const int spotShadow = 2;
const int maxCascades = 4;

// The projection, the number of cascades, and 1 if the shadow is soft.
const ivec3 shadowLayout[SHADOWS] = ivec3[](SHADOW_LAYOUTS);

uniform sampler2D shadowMap[SHADOWS];
uniform mat4 eyeToShadow[SHADOWS]; // To the widest tile and depth, or to the offset from the light.
uniform vec4 shadowCascade[SHADOWS * maxCascades]; // Offset and scale from the widest tile, and texel size.
uniform float lightSize[SHADOWS]; // A radius, or the tangent of an angular radius.

float shadowTransmittance(sampler2D map, ivec2 at, float depth) {
    vec4 texel = texelFetch(map, at, 0);
    float depthFraction = clamp((depth - texel.g) / (max(-texel.b - texel.g, 0.0) + 0.05), 0.0, 1.0);
    return step(depth, texel.r) * exp(-texel.a * depthFraction);
}

// The tile that a point is read from.
struct ShadowTile {
    vec2 index;
    vec4 cascade; // The texel size is in metres; for a light with a position, at one metre.
};

ShadowTile shadowTileAt(int i, vec3 at) {
    ShadowTile tile = ShadowTile(vec2(0.0), shadowCascade[i * maxCascades]);
    if (shadowLayout[i].x == pointShadow) {
        vec3 size = abs(at);
        tile.index.x = size.x >= max(size.y, size.z) ? 0.0 : (size.y >= size.z ? 1.0 : 2.0);
        tile.index.y = (tile.index.x == 0.0 ? at.x : (tile.index.x == 1.0 ? at.y : at.z)) < 0.0 ? 1.0 : 0.0;
    }
    for (int k = 1; k < shadowLayout[i].y; ++k) {
        vec4 cascade = shadowCascade[i * maxCascades + k];
        vec2 fromMiddle = abs(at.xy * cascade.z + cascade.xy - 0.5);
        if (max(fromMiddle.x, fromMiddle.y) < 0.48)
            tile = ShadowTile(vec2(k, 0.0), cascade);
    }
    return tile;
}

// The position in the tile, from 0 to 1, and the depth.
vec3 shadowCoordinates(int i, ShadowTile tile, vec3 point) {
    vec3 at = (eyeToShadow[i] * vec4(point, 1.0)).xyz;
    if (shadowLayout[i].x == directionalShadow)
        return vec3(at.xy * tile.cascade.z + tile.cascade.xy, at.z);
    if (shadowLayout[i].x == spotShadow)
        return vec3(at.xy / max(at.z, 1e-6) * 0.5 + 0.5, at.z);
    at = tile.index.x == 0.0 ? at.zyx : (tile.index.x == 1.0 ? at.xzy : at.yxz);
    return vec3(vec2(at.x / at.z, at.y / abs(at.z)) * 0.5 + 0.5, abs(at.z));
}

float hardShadow(sampler2D map, vec2 corner, float side, vec3 at) {
    vec2 texelPosition = clamp(at.xy * side - 0.5, 0.0, side - 1.001) + corner;
    ivec2 first = ivec2(texelPosition);
    vec2 weights = fract(texelPosition);
    return mix(mix(shadowTransmittance(map, first, at.z), shadowTransmittance(map, first + ivec2(1, 0), at.z), weights.x),
               mix(shadowTransmittance(map, first + ivec2(0, 1), at.z), shadowTransmittance(map, first + 1, at.z), weights.x),
               weights.y);
}

#ifdef SOFT_SHADOWS
#include "sampling.glsl"

// The texel and the depth of a point near another. A point light's may be on another face.
vec3 shadowTap(int i, ShadowTile tile, float side, vec3 point) {
    if (shadowLayout[i].x == pointShadow)
        tile = shadowTileAt(i, (eyeToShadow[i] * vec4(point, 1.0)).xyz);
    vec3 at = shadowCoordinates(i, tile, point);
    return vec3(clamp(at.xy * side, 0.0, side - 1.0) + tile.index * side, at.z);
}

// Percentage-closer soft shadows. `plane` has two axes on the receiver, each a texel long as the
// light sees it. The penumbra is `spread.x` texels wide for each metre to the blocker, or for a
// light with a position, `spread.y` times the ratio of that distance to the blocker's own depth.
float softShadow(sampler2D map, int i, ShadowTile tile, float side, vec3 point, mat2x3 plane, vec2 spread, float bias) {
    const int searchTaps = 8;
    const int filterTaps = 14;
    const float maxRadius = 18.0;
    plane = plane * pixelRotation();
    float searchRadius = clamp(6.0 * spread.x + 2.0 * spread.y, 2.0, maxRadius);

    vec3 blockers = vec3(0.0); // The sums of their distances and depths, and their count.
    for (int k = 0; k < searchTaps; ++k) {
        vec2 offset = spiralPoint(k, searchTaps);
        vec3 tap = shadowTap(i, tile, side, point + plane * offset * (searchRadius * length(offset)));
        vec4 texel = texelFetch(map, ivec2(tap.xy), 0);
        float depth = min(texel.r, texel.g);
        blockers += tap.z - bias > depth ? vec3(tap.z - depth, depth, 1.0) : vec3(0.0);
    }
    float radius = clamp(blockers.x * (spread.x / max(blockers.z, 1.0) + spread.y / max(blockers.y, 1e-3)), 1.5, maxRadius);

    float sum = 0.0;
    for (int k = 0; k < filterTaps; ++k) {
        vec3 tap = shadowTap(i, tile, side, point + plane * spiralPoint(k, filterTaps) * radius);
        sum += shadowTransmittance(map, ivec2(tap.xy), tap.z - bias);
    }
    return sum / float(filterTaps);
}
#endif

float shadowFactor(sampler2D map, int i, vec3 point, vec3 normal) {
    bool isDirectional = shadowLayout[i].x == directionalShadow;
    vec3 toLight = lightPosition[i].xyz - point * lightPosition[i].w;
    ShadowTile tile = shadowTileAt(i, (eyeToShadow[i] * vec4(point, 1.0)).xyz);
    float texel = tile.cascade.w * (isDirectional ? 1.0 : length(toLight));
#ifdef TRANSLUCENCY
    normal *= dot(normal, toLight) < 0.0 ? -1.0 : 1.0;
#endif
    point += normal * (2.0 * texel);
    vec3 at = shadowCoordinates(i, tile, point);
    if (shadowLayout[i].x != pointShadow && max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.5)
        return 1.0;

    float side = float(textureSize(map, 0).y) / (shadowLayout[i].x == pointShadow ? 2.0 : 1.0);
#ifdef SOFT_SHADOWS
    if (shadowLayout[i].z == 1) {
        // Two axes across the light's direction, moved along it onto the receiver's plane.
        vec3 along = normalize(toLight);
        vec3 first = normalize(cross(along, abs(along.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
        mat2x3 axes = mat2x3(first, cross(along, first));
        axes -= outerProduct(along, normal * axes / max(dot(along, normal), 0.1));
        vec2 spread = lightSize[i] / texel * (isDirectional ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
        return softShadow(map, i, tile, side, point, axes * texel, spread, texel);
    }
#endif
    return hardShadow(map, tile.index * side, side, vec3(at.xy, at.z - texel));
}
