// The light that falls on a point in eye space. LIGHTS and SHADOWS are counts; the lights that
// cast shadows come first.
uniform mat3 eyeToWorld;
uniform float studioLight;

// The built-in rig: a key light from the upper right, a weak fill, and sky over ground.
const vec3 toKey = vec3(0.424, 0.742, 0.519);
const vec3 toFill = vec3(-0.816, 0.327, -0.476);

// `wrap` lets light reach round to the far side, as it does in smoke and leaves.
float facing(vec3 normal, vec3 toLight, float wrap) {
    return max((dot(normal, toLight) + wrap) / (1.0 + wrap), 0.0);
}

#if LIGHTS > 0
uniform vec4 lightPlace[LIGHTS]; // A point with w = 1, or the way to the light with w = 0.
uniform vec3 lightColor[LIGHTS];
uniform float isReal[LIGHTS];

vec3 fromLight(int i, vec3 point, vec3 normal, float wrap) {
    vec3 offset = lightPlace[i].xyz - point * lightPlace[i].w;
    float squared = dot(offset, offset) + 1e-4 * lightPlace[i].w;
    return lightColor[i] * (facing(normal, offset * inversesqrt(squared), wrap) / max(squared, 0.04));
}
#endif

#if SHADOWS > 0
// A texel holds the depth of the nearest solid, of the nearest sprite, minus that of the furthest
// sprite, and the sprites' optical depth. A point light has six tiles, three across and two up.
uniform sampler2D shadowMap[SHADOWS];
uniform mat4 eyeToShadow[SHADOWS]; // To the tile and depth, or to the offset from a point light.
uniform float shadowTexel[SHADOWS]; // Its width in metres; for a point light, at one metre.

float passing(sampler2D map, ivec2 at, float depth) {
    vec4 texel = texelFetch(map, at, 0);
    float through = clamp((depth - texel.g) / (max(-texel.b - texel.g, 0.0) + 0.05), 0.0, 1.0);
    return step(depth, texel.r) * exp(-texel.a * through);
}

float unshadowed(sampler2D map, int i, vec3 point, vec3 normal) {
    bool isPoint = lightPlace[i].w > 0.0;
    float texel = shadowTexel[i] * (isPoint ? distance(point, lightPlace[i].xyz) : 1.0);
    vec3 at = (eyeToShadow[i] * vec4(point + normal * (2.0 * texel), 1.0)).xyz;
    vec2 tile = vec2(0.0);
    if (isPoint) {
        vec3 size = abs(at);
        tile.x = size.x >= max(size.y, size.z) ? 0.0 : (size.y >= size.z ? 1.0 : 2.0);
        at = tile.x == 0.0 ? at.zyx : (tile.x == 1.0 ? at.xzy : at.yxz);
        tile.y = at.z < 0.0 ? 1.0 : 0.0;
        at = vec3(vec2(at.x / at.z, at.y / abs(at.z)) * 0.5 + 0.5, abs(at.z));
    } else if (max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.5) {
        return 1.0;
    }

    float side = float(textureSize(map, 0).y) / (isPoint ? 2.0 : 1.0);
    vec2 place = clamp(at.xy * side - 0.5, 0.0, side - 1.001) + tile * side;
    ivec2 corner = ivec2(place);
    vec2 share = fract(place);
    float depth = at.z - texel;
    return mix(mix(passing(map, corner, depth), passing(map, corner + ivec2(1, 0), depth), share.x),
               mix(passing(map, corner + ivec2(0, 1), depth), passing(map, corner + 1, depth), share.x),
               share.y);
}

#define SHADOWED(i) (fromLight(i, point, normal, wrap) * unshadowed(shadowMap[i], i, point, normal))
#endif

vec3 fromStudio(vec3 normal, float wrap) {
    vec3 up = eyeToWorld * normal;
    return vec3(studioLight * (mix(0.08, 0.26, up.y * 0.5 + 0.5) +
                               0.75 * facing(up, toKey, wrap) + 0.15 * facing(up, toFill, wrap)));
}

// What would fall there if the scene had only what is in the footage.
vec3 realLightOn(vec3 point, vec3 normal) {
    vec3 sum = fromStudio(normal, 0.0);
#if LIGHTS > 0
    for (int i = 0; i < LIGHTS; ++i)
        sum += isReal[i] * fromLight(i, point, normal, 0.0);
#endif
    return sum;
}

vec3 lightOn(vec3 point, vec3 normal, float wrap) {
    vec3 sum = fromStudio(normal, wrap);

    // This version of the language can index samplers only by constants.
#if SHADOWS > 0
    sum += SHADOWED(0);
#endif
#if SHADOWS > 1
    sum += SHADOWED(1);
#endif
#if SHADOWS > 2
    sum += SHADOWED(2);
#endif
#if SHADOWS > 3
    sum += SHADOWED(3);
#endif
#if LIGHTS > SHADOWS
    for (int i = SHADOWS; i < LIGHTS; ++i)
        sum += fromLight(i, point, normal, wrap);
#endif
    return sum;
}
