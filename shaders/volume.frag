#version 330 core

// Ray-marches the part of a volume between two depths.
uniform sampler2D sceneDepth;
uniform float hasSceneDepth;
uniform vec4 depthRange; // The near and the far depth, and the size of the whole view in pixels.
uniform float stepCells;

in vec2 ndc;
out vec4 fragColor;

#include "volume_ray.glsl"
#ifdef FOG
#include "fog.glsl"
#endif

#ifdef FLAMES
uniform sampler3D heat;       // As a fraction of the table's range.
uniform sampler2D flameTable; // The mean flame between two heats, so thin sheets are not missed.
uniform float flameDensity;

float heatAt(vec3 point) {
    return textureLod(heat, point, 0.0).r;
}

vec4 flameBetween(float from, float to) {
    vec2 size = vec2(textureSize(flameTable, 0));
    return textureLod(flameTable, (vec2(from, to) * (size - 1.0) + 0.5) / size, 0.0);
}
#else
const float flameDensity = 0.0;

float heatAt(vec3 point) {
    return 0.0;
}

vec4 flameBetween(float from, float to) {
    return vec4(0.0);
}
#endif

#ifdef TOON
uniform vec4 toonShades; // The smoke's colour, and the number of shades.

// A solid, whose surface is where the smoke or the flames become thick.
vec4 march(VolumeRay ray, vec2 span, float first, float stride) {
    const float surfaceExtinction = 1.0;
    float before = 0.0;
    for (int i = 0; i < 2048 && first + float(i) * stride < span.y + stride; ++i) {
        float t = first + float(i) * stride;
        vec3 point = ray.origin + ray.direction * t;
        float here = heatAt(point);
        float level = max(textureLod(voxels, point, 0.0).a / surfaceExtinction, 2.0 * flameBetween(here, here).a);
        if (level < 1.0) {
            before = level;
            continue;
        }
        point -= ray.direction * (stride * (level - 1.0) / (level - before));
        vec4 voxel = textureLod(voxels, point, 0.0);
        vec3 light = voxel.rgb / (max(voxel.a, 1e-4) * toonShades.rgb + 1e-6);
        float brightness = sqrt(max(light.r, max(light.g, light.b))) + 1e-6;
        float shade = (floor(brightness * toonShades.a) + 0.75) / toonShades.a / brightness;
        float inside = max(heatAt(point), heatAt(point + ray.direction * (3.0 * ray.cell)));
        vec4 flame = flameBetween(inside, inside);
        return vec4(light * toonShades.rgb * (shade * shade * (1.0 - flame.a)) + flame.rgb, 1.0);
    }
    return vec4(0.0);
}
#else
// Each step takes the mean of its two ends, as the trapezium rule does.
vec4 march(VolumeRay ray, vec2 span, float first, float stride) {
    float metres = length(ray.direction * boxMetres);
    float from = span.x;
    vec4 voxelBefore = textureLod(voxels, ray.origin + ray.direction * from, 0.0);
    float heatBefore = heatAt(ray.origin + ray.direction * from);
    vec3 sum = vec3(0.0);
    float transmittance = 1.0;
    for (int i = 0; i < 2048 && from < span.y && transmittance > 0.002; ++i) {
        float to = min(first + float(i) * stride, span.y);
        vec3 point = ray.origin + ray.direction * to;
        vec4 voxel = textureLod(voxels, point, 0.0);
        float here = heatAt(point);
        vec4 flame = flameBetween(heatBefore, here);
        vec4 mean = 0.5 * (voxel + voxelBefore);
        mean += vec4(flame.rgb * (mean.a + flameDensity), flame.a * flameDensity);

        float path = (to - from) * metres;
        float kept = exp(-mean.a * path);
        sum += transmittance * mean.rgb * (mean.a * path > 1e-3 ? (1.0 - kept) / mean.a : path);
        transmittance *= kept;
        from = to;
        voxelBefore = voxel;
        heatBefore = here;
    }
    return vec4(min(sum, 6e4), 1.0 - transmittance);
}
#endif

void main() {
    VolumeRay ray = rayThrough(ndc);
    float depth = hasSceneDepth > 0.0 ? texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r : 1.0;
    float furthest = depth < 1.0 ? distance(ray.eyeOrigin, unproject(ndc, 2.0 * depth - 1.0)) : 1e9;
    vec2 slice = (depthRange.xy + ray.eyeOrigin.z) / -ray.eyeDirection.z;
    vec2 span = occupiedSpan(ray, vec2(max(ray.enter, slice.x), min(min(ray.exit, furthest), slice.y)));
    if (!(span.y > span.x))
        discard;

    // The samples are at the same places in every slice, and are offset from pixel to pixel so that
    // they form no bands.
    float stride = ray.cell * stepCells;
#ifdef TOON
    float offset = 0.0;
#else
    float offset = fract(dot(floor((ndc * 0.5 + 0.5) * depthRange.zw), vec2(0.7548777, 0.5698403)));
#endif
    float first = ray.enter + (floor((span.x - ray.enter) / stride - offset) + 1.0 + offset) * stride;
    fragColor = march(ray, span, first, stride);
#ifdef FOG
    fragColor = withFog(fragColor, fogAt(ray.eyeOrigin + ray.eyeDirection * (0.5 * (span.x + span.y))));
#endif
}
