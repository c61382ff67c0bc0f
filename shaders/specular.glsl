// Specular highlights and reflections. Include lighting.glsl first.
uniform mat4 eyeToClip;
uniform float gloss;
uniform vec3 sky;
uniform sampler2D reflection;

float specularHighlight(vec3 reflected, vec3 toLight) {
    return 1.5 * pow(max(dot(reflected, toLight), 0.0), 150.0);
}

vec4 applySpecular(vec4 color, vec3 point, vec3 normal) {
    vec3 viewDirection = eyeToClip[3][3] == 1.0 ? vec3(0.0, 0.0, -1.0) : normalize(point);
    vec3 reflected = reflect(viewDirection, normal);
    vec3 worldReflected = eyeToWorld * reflected;
    vec3 environment = sky * mix(vec3(1.15), vec3(0.55, 0.7, 0.95), sqrt(abs(worldReflected.y)));
    vec3 highlights = vec3(studioLight * specularHighlight(worldReflected, toKey));
#if LIGHTS > 0
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 offset = lightPosition[i].xyz - point * lightPosition[i].w;
        highlights += lightColor[i] * (specularHighlight(reflected, normalize(offset)) / max(dot(offset, offset), 0.04));
    }
#endif
#ifdef MIRROR
    vec4 clip = eyeToClip * vec4(point, 1.0);
    vec3 slope = normal - vec3(0.0, 1.0, 0.0) * eyeToWorld;
    vec4 planar = texture(reflection, 0.5 + vec2(0.5, -0.5) * (clip.xy / clip.w + 0.25 * slope.xy));
    environment = planar.rgb + environment * (1.0 - planar.a);
    highlights *= 1.0 - planar.a;
#else
    environment *= mix(0.25, 1.0, smoothstep(-0.2, 0.1, worldReflected.y));
#endif

    // Schlick's Fresnel approximation, for water or glaze.
    float fresnel = gloss * mix(0.03, 1.0, pow(1.0 - clamp(-dot(viewDirection, normal), 0.0, 1.0), 5.0));
    return mix(color, vec4(environment, 1.0), fresnel) + vec4(gloss * highlights, 0.0);
}
