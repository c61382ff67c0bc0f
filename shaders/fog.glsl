// Exponential height fog, in eye space.
uniform vec4 fogPlane; // The height above the fog's base, in falloff heights.
uniform float fogDensity;
uniform float fogStart;
uniform vec3 fogColor;
uniform vec3 fogSunColor; // Added towards the sun.
uniform vec3 fogSunDirection;
uniform float fogIsOrthographic;

// The light that the fog adds in front of a point, and the fraction of the point's that is left.
vec4 fogAt(vec3 point) {
    vec3 ray = fogIsOrthographic > 0.0 ? vec3(0.0, 0.0, point.z) : point;
    ray *= max(1.0 - fogStart / (length(ray) + 1e-9), 0.0);
    vec2 heights = max(vec2(dot(fogPlane, vec4(point - ray, 1.0)), dot(fogPlane, vec4(point, 1.0))), -30.0);
    float rise = abs(heights.y - heights.x);
    float meanDensity = exp(-min(heights.x, heights.y)) * (rise > 0.01 ? (1.0 - exp(-rise)) / rise : 1.0 - rise / 2.0);
    float span = length(ray);
    float transmittance = exp(-fogDensity * span * meanDensity);
    float sunward = 0.5 + 0.5 * dot(ray, fogSunDirection) / (span + 1e-9);
    sunward *= sunward;
    return vec4((fogColor + fogSunColor * (sunward * sunward)) * (1.0 - transmittance), transmittance);
}

// Colour is premultiplied, so additive light is only dimmed.
vec4 withFog(vec4 color, vec4 fog) {
    return vec4(color.rgb * fog.a + fog.rgb * color.a, color.a);
}
