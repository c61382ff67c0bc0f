// The metallic-roughness model: GGX with height-correlated masking, and the energy of multiple
// scattering added back, so a white surface loses none. Include lighting.glsl first. A light of 1
// makes a white matte surface that faces it 1.
struct SurfacePoint {
    vec3 position;
    vec3 faceNormal; // Before the normal map.
    vec3 normal;
    vec3 baseColor;
    float metallic;
    float roughness;
    float occlusion;
};

// Reflections are apart from the diffuse light, since a clear surface has only them.
struct Shading {
    vec3 diffuse;
    vec3 specular;
    float reflectance; // How much the reflections hide what is behind a clear surface.
};

uniform float translucency;

#ifdef SPECULAR
uniform mat4 eyeToClip;
uniform float specularStrength;
uniform sampler2D brdfTable; // By the cosine of the view and the roughness.

#ifdef ENVIRONMENT
#include "environment.glsl"

vec3 surroundings(vec3 direction, float roughness) {
    return filteredEnvironment(eyeToEnvironment * direction, roughness);
}
#elif defined(OWN_SKY)
uniform vec3 ownSky;

vec3 surroundings(vec3 direction, float roughness) {
    return ownSky * mix(vec3(1.15), vec3(0.55, 0.7, 0.95), sqrt(abs((eyeToWorld * direction).y)));
}
#else
// The built-in rig reflects as a bright ceiling over a dark floor.
vec3 surroundings(vec3 direction, float roughness) {
    float height = (eyeToWorld * direction).y;
    float blur = 0.06 + 1.5 * roughness * roughness;
    return vec3(studioLight * mix(0.1, 0.7 - 0.3 * abs(height), smoothstep(-blur, blur, height)));
}
#endif

#ifdef MIRROR
uniform sampler2D reflection;

vec4 planarReflection(SurfacePoint surface) {
    vec4 clip = eyeToClip * vec4(surface.position, 1.0);
    vec3 slope = surface.normal - vec3(0.0, 1.0, 0.0) * eyeToWorld;
    return texture(reflection, 0.5 + vec2(0.5, -0.5) * (clip.xy / clip.w + 0.25 * slope.xy));
}
#endif

// The GGX lobe times π and the light's cosine, for the Fresnel terms at 0° and at 90°.
vec3 specularLobe(SurfacePoint surface, vec3 toEye, vec3 toLight) {
    // The smallest roughness gives a light the size of the sun's disc, or a little more.
    float alpha = max(surface.roughness * surface.roughness, 0.01);
    float squared = alpha * alpha;
    vec3 halfway = (toEye + toLight) * inversesqrt(dot(toEye + toLight, toEye + toLight) + 1e-12);
    float view = max(dot(surface.normal, toEye), 1e-3);
    float light = max(dot(surface.normal, toLight), 0.0);
    float facing = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    float spread = facing * facing * (squared - 1.0) + 1.0;
    float masking = 0.5 / (light * sqrt(mix(view * view, 1.0, squared)) + view * sqrt(mix(light * light, 1.0, squared)));
    float grazing = 1.0 - clamp(dot(toEye, halfway), 0.0, 1.0);
    grazing *= grazing * grazing * grazing * grazing;
    return squared / (spread * spread) * masking * light * vec3(1.0 - grazing, grazing, 0.0);
}

// The light that leaves after several bounces, for what leaves after one.
vec3 multipleScattering(vec3 single, vec3 f0, float f90, float lost) {
    vec3 mean = f0 + (f90 - f0) / 21.0;
    return lost * single * mean / (1.0 - lost * mean);
}
#endif

Shading shade(SurfacePoint surface) {
    vec3 ambient = ambientLighting(surface.normal, 0.0) * surface.occlusion;
    vec3 received = ambient;
    vec3 fromBehind = vec3(0.0);
#ifdef TRANSLUCENCY
    fromBehind = ambientLighting(-surface.normal, 0.0) * surface.occlusion;
#endif
#ifdef SPECULAR
    vec3 toEye = eyeToClip[3][3] == 1.0 ? vec3(0.0, 0.0, 1.0) : normalize(-surface.position);
    mat3 highlights = mat3(0.0); // A column for each Fresnel term.
#ifndef ENVIRONMENT
    highlights = outerProduct(vec3(studioLight * keyStrength), specularLobe(surface, toEye, toKey * eyeToWorld));
#endif
#endif

#if LIGHTS > 0
    vec4 shadows = shadowFactors(surface.position, surface.faceNormal);
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 toLight;
        vec3 light = incidentLight(i, surface.position, toLight) * nextShadow(shadows);
        received += light * max(dot(surface.normal, toLight), 0.0);
#ifdef TRANSLUCENCY
        fromBehind += light * max(-dot(surface.normal, toLight), 0.0);
#endif
#ifdef SPECULAR
        highlights += outerProduct(light, specularLobe(surface, toEye, toLight));
#endif
    }
#endif
    Shading shading = Shading(surface.baseColor * (received + fromBehind * translucency), vec3(0.0), 0.0);

#ifdef SPECULAR
    float view = clamp(dot(surface.normal, toEye), 0.0, 1.0);
    vec2 split = texture(brdfTable, vec2(sqrt(view), surface.roughness)).xy;
    float lost = 1.0 - split.x - split.y;
    vec3 dielectricF0 = vec3(0.04 * specularStrength);
    vec3 dielectric = dielectricF0 * split.x + specularStrength * split.y;
    vec3 dielectricRest = multipleScattering(dielectric, dielectricF0, specularStrength, lost);
    vec3 metalF0 = min(surface.baseColor, 1.0);
    vec3 metal = metalF0 * split.x + split.y;

    // A rough lobe leans from the mirror direction towards the normal.
    float alpha = surface.roughness * surface.roughness;
    vec3 reflected = normalize(mix(reflect(-toEye, surface.normal), surface.normal, alpha * alpha) + 1e-9);
    vec3 mirrored = surroundings(reflected, surface.roughness) * surface.occlusion;
#ifdef MIRROR
    vec4 planar = planarReflection(surface);
    mirrored = planar.rgb + mirrored * (1.0 - planar.a);
    highlights *= 1.0 - planar.a;
#endif

    shading.diffuse *= (1.0 - surface.metallic) * (1.0 - dielectric - dielectricRest);
    shading.specular = mix(dielectric, metal, surface.metallic) * mirrored +
                       mix(dielectricRest, multipleScattering(metal, metalF0, 1.0, lost), surface.metallic) * received +
                       mix(dielectricF0, metalF0, surface.metallic) * highlights[0] +
                       mix(specularStrength, 1.0, surface.metallic) * highlights[1];
    shading.reflectance = dielectric.g;
#endif
    return shading;
}
