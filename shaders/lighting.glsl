// Lights and shadows at a point in eye space. LIGHTS and SHADOWS are counts; the lights that cast
// shadows come first.
uniform mat3 eyeToWorld;

// `wrap` lets light reach round to the far side, as it does in smoke and leaves.
float wrappedDiffuse(vec3 normal, vec3 toLight, float wrap) {
    return max((dot(normal, toLight) + wrap) / (1.0 + wrap), 0.0);
}

#ifdef ENVIRONMENT
uniform mat3 eyeToEnvironment;
uniform vec3 irradiance[9]; // See `EnvironmentMap`.

vec3 ambientLighting(vec3 normal, float wrap) {
    vec3 n = eyeToEnvironment * normal;
    vec3 directed = irradiance[1] * n.x + irradiance[2] * n.y + irradiance[3] * n.z +
                    irradiance[4] * (n.x * n.y) + irradiance[5] * (n.y * n.z) + irradiance[6] * (n.x * n.z) +
                    irradiance[7] * (n.x * n.x - n.z * n.z) + irradiance[8] * (3.0 * n.y * n.y - 1.0);
    return max(irradiance[0] + directed / (1.0 + wrap), 0.0);
}
#else
uniform float studioLight;

// The built-in rig: a key light from the upper right, a weak fill, and sky over ground.
const vec3 toKey = vec3(0.424, 0.742, 0.519);
const vec3 toFill = vec3(-0.816, 0.327, -0.476);
const float keyStrength = 0.75;

vec3 ambientLighting(vec3 normal, float wrap) {
    vec3 up = eyeToWorld * normal;
    return vec3(studioLight * (mix(0.08, 0.26, up.y * 0.5 + 0.5) +
                               keyStrength * wrappedDiffuse(up, toKey, wrap) + 0.15 * wrappedDiffuse(up, toFill, wrap)));
}
#endif

#if LIGHTS > 0
uniform vec4 lightPosition[LIGHTS]; // A position if w = 1; the direction to the light if w = 0.
uniform vec4 lightColor[LIGHTS];    // With 1 in alpha if the light is already in the footage.
uniform vec4 lightCone[LIGHTS];     // A plane equation of the direction: 0 at the edge, 1 inside.

// The light that would reach a surface that faces it, without shadows.
vec3 incidentLight(int i, vec3 point, out vec3 toLight) {
    vec3 offset = lightPosition[i].xyz - point * lightPosition[i].w;
    float squared = dot(offset, offset) + 1e-4 * lightPosition[i].w;
    toLight = offset * inversesqrt(squared);
#ifdef SPOT_LIGHTS
    return lightColor[i].rgb * (smoothstep(0.0, 1.0, dot(lightCone[i], vec4(toLight, 1.0))) / max(squared, 0.04));
#else
    return lightColor[i].rgb / max(squared, 0.04);
#endif
}
#endif

#if SHADOWS > 0
#include "shadows.glsl"
#endif

// GLSL 3.30 can index sampler arrays only by constants.
vec4 shadowFactors(vec3 point, vec3 normal) {
    vec4 factors = vec4(1.0);
#if SHADOWS > 0
    factors[0] = shadowFactor(shadowMap[0], 0, point, normal);
#endif
#if SHADOWS > 1
    factors[1] = shadowFactor(shadowMap[1], 1, point, normal);
#endif
#if SHADOWS > 2
    factors[2] = shadowFactor(shadowMap[2], 2, point, normal);
#endif
#if SHADOWS > 3
    factors[3] = shadowFactor(shadowMap[3], 3, point, normal);
#endif
    return factors;
}

// Takes the next light's factor from the queue.
float nextShadow(inout vec4 factors) {
    float factor = factors.x;
    factors = vec4(factors.yzw, 1.0);
    return factor;
}

// The lighting from only the lights that are already in the footage, without shadows.
vec3 footageLighting(vec3 point, vec3 normal) {
    vec3 sum = ambientLighting(normal, 0.0);
#if LIGHTS > 0
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 toLight;
        vec3 light = incidentLight(i, point, toLight);
        sum += light * (lightColor[i].a * wrappedDiffuse(normal, toLight, 0.0));
    }
#endif
    return sum;
}

vec3 diffuseLighting(vec3 point, vec3 normal, float wrap) {
    vec3 sum = ambientLighting(normal, wrap);
#if LIGHTS > 0
    vec4 shadows = shadowFactors(point, normal);
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 toLight;
        vec3 light = incidentLight(i, point, toLight);
        sum += light * (nextShadow(shadows) * wrappedDiffuse(normal, toLight, wrap));
    }
#endif
    return sum;
}

// Mixes what a surface looks like when it is lit from each end of each of its axes.
vec3 sixWayLighting(vec3 point, mat3 axes, vec3 fromPositive, vec3 fromNegative) {
    // The six lobes of the ambient light overlap, and together count it four times.
    vec3 sum = vec3(0.0);
    for (int axis = 0; axis < 3; ++axis)
        sum += 0.25 * (ambientLighting(axes[axis], 0.0) * fromPositive[axis] + ambientLighting(-axes[axis], 0.0) * fromNegative[axis]);
#if LIGHTS > 0
    vec4 shadows = shadowFactors(point, axes[2]);
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 toLight;
        vec3 light = incidentLight(i, point, toLight);
        vec3 local = toLight * axes;
        sum += light * (nextShadow(shadows) * dot(local * local, mix(fromNegative, fromPositive, step(0.0, local))));
    }
#endif
    return sum;
}
