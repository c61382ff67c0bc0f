// Highlights and reflections, after lighting.glsl.
uniform mat4 eyeToClip;
uniform float gloss;
uniform vec3 sky;
uniform sampler2D reflection;

float glint(vec3 bounced, vec3 toLight) {
    return 1.5 * pow(max(dot(bounced, toLight), 0.0), 150.0);
}

vec4 polished(vec4 light, vec3 point, vec3 normal) {
    vec3 ahead = eyeToClip[3][3] == 1.0 ? vec3(0.0, 0.0, -1.0) : normalize(point);
    vec3 bounced = reflect(ahead, normal);
    vec3 outwards = eyeToWorld * bounced;
    vec3 seen = sky * mix(vec3(1.15), vec3(0.55, 0.7, 0.95), sqrt(abs(outwards.y)));
    vec3 glints = vec3(studioLight * glint(outwards, toKey));
#if LIGHTS > 0
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 offset = lightPlace[i].xyz - point * lightPlace[i].w;
        glints += lightColor[i] * (glint(bounced, normalize(offset)) / max(dot(offset, offset), 0.04));
    }
#endif
#ifdef MIRROR
    vec4 clip = eyeToClip * vec4(point, 1.0);
    vec3 slope = normal - vec3(0.0, 1.0, 0.0) * eyeToWorld;
    vec4 solid = texture(reflection, 0.5 + vec2(0.5, -0.5) * (clip.xy / clip.w + 0.25 * slope.xy));
    seen = solid.rgb + seen * (1.0 - solid.a);
    glints *= 1.0 - solid.a;
#else
    seen *= mix(0.25, 1.0, smoothstep(-0.2, 0.1, outwards.y));
#endif

    // Schlick's form of Fresnel's law, for water or glaze.
    float share = gloss * mix(0.03, 1.0, pow(1.0 - clamp(-dot(ahead, normal), 0.0, 1.0), 5.0));
    return mix(light, vec4(seen, 1.0), share) + vec4(gloss * glints, 0.0);
}
