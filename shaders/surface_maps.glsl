// A surface material's textures, in the order of `MapSlot`.
uniform sampler2D maps[6];
uniform mat3 mapTransform[6];
uniform float mapUvSet[6];
uniform vec4 mapChannel[6];

vec2 uvOf(int slot) {
    return (mapTransform[slot] * vec3(mapUvSet[slot] > 0.0 ? uvSets.zw : uvSets.xy, 1.0)).xy;
}

#define MAP(slot) texture(maps[slot], uvOf(slot))
#define MAP_VALUE(slot) dot(MAP(slot), mapChannel[slot])

#ifdef NORMAL_MAP
uniform float normalStrength;

vec3 unitOrZero(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// `outward` is on the side that the mesh's own normals are. Without a tangent, the UVs give one.
vec3 mappedNormal(vec3 outward) {
    vec2 uv = uvOf(1);
    vec3 dx = unitOrZero(dFdx(point));
    vec3 dy = unitOrZero(dFdy(point));
    vec2 uvDx = dFdx(uv) / (length(dFdx(point)) + 1e-30);
    vec2 uvDy = dFdy(uv) / (length(dFdy(point)) + 1e-30);
    float handedness = sign(uvDx.x * uvDy.y - uvDx.y * uvDy.x);
    vec3 right = handedness * (dx * uvDy.y - dy * uvDx.y);
    vec3 up = handedness * (dx * uvDy.x - dy * uvDx.x);
    if (abs(eyeTangent.w) > 0.5) {
        right = eyeTangent.xyz;
        up = cross(outward, right) * (eyeTangent.w * mirroring);
    }
    vec3 local = (MAP(1).rgb * 2.0 - 1.0) * vec3(normalStrength, normalStrength, 1.0);
    return normalize(unitOrZero(right - outward * dot(right, outward)) * local.x +
                     unitOrZero(up - outward * dot(up, outward)) * local.y + outward * max(local.z, 0.01));
}
#endif
