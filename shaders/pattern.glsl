// The procedural 3D textures of algo/noise/procedural_texture.cpp, for surfaces.
uniform vec3 stretch;
uniform vec4 patternParams; // The form, the octaves, the persistence and the turbulence.
uniform vec3 drift;
uniform vec4 darkColor;
uniform vec4 paleColor;

float cornerGradient(ivec3 cell, vec3 within, ivec3 corner) {
    uvec3 at = uvec3(cell + corner);
    uint bits = at.x * 0x8da6b343u ^ at.y * 0xd8163841u ^ at.z * 0xcb1ab31fu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits ^= bits >> 13u;
    return dot(vec3(uvec3(bits, bits >> 8u, bits >> 16u) & 255u) / 127.5 - 1.0, within - vec3(corner));
}

float perlinNoise(vec3 position) {
    ivec3 cell = ivec3(floor(position));
    vec3 within = fract(position);
    vec3 fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    vec4 edges;
    for (int i = 0; i < 4; ++i)
        edges[i] = mix(cornerGradient(cell, within, ivec3(0, i % 2, i / 2)), cornerGradient(cell, within, ivec3(1, i % 2, i / 2)), fade.x);
    vec2 faces = mix(edges.xz, edges.yw, fade.y);
    return 1.3 * mix(faces.x, faces.y, fade.z);
}

vec4 patternAt(vec3 localPosition) {
    int form = int(patternParams.x);
    vec3 position = localPosition * stretch;
    vec3 noisePosition = position * vec3(1.0, form % 2 == 1 ? 0.35 : 1.0, 1.0) + drift;
    float fbm = 0.0;
    float turbulence = 0.0;
    float amplitude = 1.0;
    for (int octave = 0; octave < int(patternParams.y); ++octave) {
        float noise = perlinNoise(noisePosition + 17.3 * float(octave));
        fbm += amplitude * noise;
        turbulence += amplitude * abs(noise);
        amplitude *= patternParams.z;
        noisePosition *= 2.0;
    }
    vec4 shades = vec4(sqrt(abs(sin(3.14159265 * (position.x + position.y / 2.0 + 2.0 * patternParams.w * turbulence)))),
                       1.0 - smoothstep(0.2, 1.0, fract(4.0 * length(position.xz) + patternParams.w * fbm)),
                       0.5 + patternParams.w * fbm,
                       1.2 - 1.8 * patternParams.w * turbulence - position.y * 0.4);
    return mix(darkColor, paleColor, clamp(shades[form], 0.0, 1.0));
}
