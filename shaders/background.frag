#version 330 core

// What is behind everything: the environment, with a sky's sun and clouds, and the fog before it.
uniform mat4 clipToEye;
uniform float opacity;    // Of the environment.
uniform float fogOpacity; // The fog needs something behind it, so it keeps a background transparent.
uniform vec3 clearColor;

in vec2 ndc;
out vec4 fragColor;

#ifdef FOG
#include "fog.glsl"
#endif

#ifdef ENVIRONMENT
#include "environment.glsl"
uniform mat3 eyeToEnvironment;
uniform sampler2D backgroundImage;
uniform float blur;
#endif

#ifdef SKY
uniform sampler2D cloudNoise;
uniform mat3 environmentToWorld;
uniform float clouds;
uniform vec3 toSun;
uniform vec3 sunColor;
uniform vec3 horizonColor;

float cloudDensity(vec2 at) {
    return 0.62 * texture(cloudNoise, at).r + 0.26 * texture(cloudNoise, at * 2.9 + 0.37).r + 0.12 * texture(cloudNoise, at * 8.3).r;
}

// A layer of cloud, curved like the earth. It is brighter where it thins towards the sun.
vec3 withSunAndClouds(vec3 color, vec3 direction) {
    color += sunColor * (25.0 * smoothstep(0.9997, 0.99988, dot(direction, toSun)) * smoothstep(-0.01, 0.01, direction.y));
    vec2 at = (environmentToWorld * direction).xz / (max(direction.y, 0.0) + 0.18) * 0.15;
    float density = cloudDensity(at);
    float cover = smoothstep(0.0, 0.22, density - mix(0.8, 0.12, sqrt(clouds))) * smoothstep(0.0, 0.16, direction.y) * min(20.0 * clouds, 1.0);
    float lit = clamp(0.6 + 5.0 * (density - cloudDensity(at + (environmentToWorld * toSun).xz * 0.012)) - 0.7 * (density - 0.5), 0.0, 1.0);
    return mix(color, horizonColor * 0.62 + color * 0.12 + sunColor * (0.62 * lit), 0.92 * cover);
}
#endif

void main() {
    vec4 far = clipToEye * vec4(ndc, 0.0, 1.0);
    vec3 ray = normalize(far.xyz / far.w);
    fragColor = vec4(clearColor, 0.0);

#ifdef ENVIRONMENT
    vec3 direction = eyeToEnvironment * ray;
    vec3 color = textureLod(backgroundImage, equirectangularUv(direction), 0.0).rgb * environmentStrength;
#ifdef BLUR
    color = mix(color, filteredEnvironment(direction, 0.5 * blur), min(10.0 * blur, 1.0));
#endif
#ifdef SKY
    color = withSunAndClouds(color, direction);
#endif
    fragColor = mix(fragColor, vec4(min(color, 6e4), 1.0), opacity);
#endif

#ifdef FOG
    vec4 fog = fogAt(ray * 1e5);
    fragColor = mix(fragColor, vec4(fragColor.rgb * fog.a + fog.rgb, mix(1.0, fragColor.a, fog.a)), fogOpacity);
#endif
}
