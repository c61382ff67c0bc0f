// Equirectangular images of the light from all directions. See `EnvironmentMap`.
uniform sampler2D environmentMap;
uniform float environmentStrength;

vec2 equirectangularUv(vec3 direction) {
    return vec2(0.5 + atan(direction.x, 1e-12 - direction.z) / 6.2831853, acos(clamp(direction.y, -1.0, 1.0)) / 3.14159265);
}

vec3 filteredEnvironment(vec3 direction, float roughness) {
    float level = ENVIRONMENT_LEVEL_SCALE * pow(roughness, ENVIRONMENT_LEVEL_EXPONENT);
    return textureLod(environmentMap, equirectangularUv(direction), level).rgb * environmentStrength;
}
