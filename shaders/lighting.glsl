// Diffuse lighting and shadows at a point in eye space. LIGHTS and SHADOWS are counts; the lights
// that cast shadows come first.
uniform mat3 eyeToWorld;
uniform float studioLight;

// The built-in rig: a key light from the upper right, a weak fill, and sky over ground.
const vec3 toKey = vec3(0.424, 0.742, 0.519);
const vec3 toFill = vec3(-0.816, 0.327, -0.476);

// `wrap` lets light reach round to the far side, as it does in smoke and leaves.
float wrappedDiffuse(vec3 normal, vec3 toLight, float wrap) {
    return max((dot(normal, toLight) + wrap) / (1.0 + wrap), 0.0);
}

#if LIGHTS > 0
uniform vec4 lightPosition[LIGHTS]; // A position if w = 1; the direction to the light if w = 0.
uniform vec3 lightColor[LIGHTS];
uniform float isInFootage[LIGHTS];

vec3 directLight(int i, vec3 point, vec3 normal, float wrap) {
    vec3 offset = lightPosition[i].xyz - point * lightPosition[i].w;
    float squared = dot(offset, offset) + 1e-4 * lightPosition[i].w;
    return lightColor[i] * (wrappedDiffuse(normal, offset * inversesqrt(squared), wrap) / max(squared, 0.04));
}
#endif

#if SHADOWS > 0
// A texel holds the nearest mesh depth, the nearest billboard depth, the negated farthest billboard
// depth, and the billboards' optical depth. A point light has six tiles, three across and two up.
uniform sampler2D shadowMap[SHADOWS];
uniform mat4 eyeToShadow[SHADOWS]; // To the tile and depth, or to the offset from a point light.
uniform float shadowTexelSize[SHADOWS]; // In metres; for a point light, at one metre.

float shadowTransmittance(sampler2D map, ivec2 at, float depth) {
    vec4 texel = texelFetch(map, at, 0);
    float depthFraction = clamp((depth - texel.g) / (max(-texel.b - texel.g, 0.0) + 0.05), 0.0, 1.0);
    return step(depth, texel.r) * exp(-texel.a * depthFraction);
}

float shadowFactor(sampler2D map, int i, vec3 point, vec3 normal) {
    bool isPoint = lightPosition[i].w > 0.0;
    float texel = shadowTexelSize[i] * (isPoint ? distance(point, lightPosition[i].xyz) : 1.0);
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
    vec2 texelPosition = clamp(at.xy * side - 0.5, 0.0, side - 1.001) + tile * side;
    ivec2 corner = ivec2(texelPosition);
    vec2 weights = fract(texelPosition);
    float depth = at.z - texel;
    return mix(mix(shadowTransmittance(map, corner, depth), shadowTransmittance(map, corner + ivec2(1, 0), depth), weights.x),
               mix(shadowTransmittance(map, corner + ivec2(0, 1), depth), shadowTransmittance(map, corner + 1, depth), weights.x),
               weights.y);
}

#define SHADOWED(i) (directLight(i, point, normal, wrap) * shadowFactor(shadowMap[i], i, point, normal))
#endif

vec3 studioLighting(vec3 normal, float wrap) {
    vec3 up = eyeToWorld * normal;
    return vec3(studioLight * (mix(0.08, 0.26, up.y * 0.5 + 0.5) +
                               0.75 * wrappedDiffuse(up, toKey, wrap) + 0.15 * wrappedDiffuse(up, toFill, wrap)));
}

// The lighting from only the lights that are already in the footage, without shadows.
vec3 footageLighting(vec3 point, vec3 normal) {
    vec3 sum = studioLighting(normal, 0.0);
#if LIGHTS > 0
    for (int i = 0; i < LIGHTS; ++i)
        sum += isInFootage[i] * directLight(i, point, normal, 0.0);
#endif
    return sum;
}

vec3 diffuseLighting(vec3 point, vec3 normal, float wrap) {
    vec3 sum = studioLighting(normal, wrap);

    // GLSL 3.30 can index sampler arrays only by constants.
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
        sum += directLight(i, point, normal, wrap);
#endif
    return sum;
}
