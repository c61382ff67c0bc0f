// The recipes of algo/noise/pattern.cpp, for surfaces.
uniform vec3 stretch;
uniform vec4 recipe; // The form, the octaves, the persistence and the turbulence.
uniform vec3 drift;
uniform vec4 darkColor;
uniform vec4 paleColor;

float fromCorner(ivec3 cell, vec3 within, ivec3 corner) {
    uvec3 at = uvec3(cell + corner);
    uint bits = at.x * 0x8da6b343u ^ at.y * 0xd8163841u ^ at.z * 0xcb1ab31fu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits ^= bits >> 13u;
    return dot(vec3(uvec3(bits, bits >> 8u, bits >> 16u) & 255u) / 127.5 - 1.0, within - vec3(corner));
}

float perlinNoise(vec3 place) {
    ivec3 cell = ivec3(floor(place));
    vec3 within = fract(place);
    vec3 fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    vec4 edges;
    for (int i = 0; i < 4; ++i)
        edges[i] = mix(fromCorner(cell, within, ivec3(0, i % 2, i / 2)), fromCorner(cell, within, ivec3(1, i % 2, i / 2)), fade.x);
    vec2 faces = mix(edges.xz, edges.yw, fade.y);
    return 1.3 * mix(faces.x, faces.y, fade.z);
}

vec4 patternAt(vec3 own) {
    int form = int(recipe.x);
    vec3 place = own * stretch;
    vec3 inNoise = place * vec3(1.0, form % 2 == 1 ? 0.35 : 1.0, 1.0) + drift;
    float even = 0.0;
    float rough = 0.0;
    float strength = 1.0;
    for (int octave = 0; octave < int(recipe.y); ++octave) {
        float noise = perlinNoise(inNoise + 17.3 * float(octave));
        even += strength * noise;
        rough += strength * abs(noise);
        strength *= recipe.z;
        inNoise *= 2.0;
    }
    vec4 shades = vec4(sqrt(abs(sin(3.14159265 * (place.x + place.y / 2.0 + 2.0 * recipe.w * rough)))),
                       1.0 - smoothstep(0.2, 1.0, fract(4.0 * length(place.xz) + recipe.w * even)),
                       0.5 + recipe.w * even,
                       1.2 - 1.8 * recipe.w * rough - place.y * 0.4);
    return mix(darkColor, paleColor, clamp(shades[form], 0.0, 1.0));
}
