// The field of algo/materials/dissolve_field.cpp.
uniform vec4 dissolvePlane;
uniform vec4 dissolveSphere; // The centre and the radial scale.
uniform vec4 dissolveNoise;  // The scale along each axis, and the weight.
uniform vec3 dissolveMetres;

float latticeValue(ivec3 corner) {
    uvec3 at = uvec3(corner);
    uint bits = at.x * 0x8da6b343u ^ at.y * 0xd8163841u ^ at.z * 0xcb1ab31fu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return float(bits >> 16u) / 65535.0;
}

float valueNoise(vec3 position) {
    ivec3 cell = ivec3(floor(position));
    vec3 fade = smoothstep(0.0, 1.0, fract(position));
    vec4 edges;
    for (int i = 0; i < 4; ++i)
        edges[i] = mix(latticeValue(cell + ivec3(0, i % 2, i / 2)), latticeValue(cell + ivec3(1, i % 2, i / 2)), fade.x);
    vec2 faces = mix(edges.xz, edges.yw, fade.y);
    return mix(faces.x, faces.y, fade.z);
}

float dissolveValueAt(vec3 position) {
    vec3 cells = clamp(position * dissolveNoise.xyz, -1e6, 1e6);
    float fractal = 0.65 * valueNoise(cells) + 0.35 * valueNoise(cells * 2.7 + 11.5);
    float front = dot(dissolvePlane, vec4(position, 1.0)) + dissolveSphere.w * length((position - dissolveSphere.xyz) * dissolveMetres);
    return clamp(mix(front, smoothstep(0.17, 0.83, fractal), dissolveNoise.w), 0.001, 0.999);
}
