#version 330 core

// A volume's shadow is marched at a low resolution, and then stretched over the shadow map. The
// small image holds the optical depth, and its first two moments along the ray.
uniform vec4 region;      // The volume's centre and half size in the map's tile.
uniform vec4 depthOrigin; // The depth that the moments are measured from, and their unit.

in vec2 ndc;
out vec4 fragColor;

#ifdef STRETCH
uniform sampler2D moments;

void main() {
    vec3 sums = texture(moments, (ndc - region.xy) / region.zw * 0.5 + 0.5).rgb;
    if (sums.x < 0.004)
        discard;
    float mean = sums.y / sums.x;
    float halfThickness = sqrt(3.0 * max(sums.z / sums.x - mean * mean, 0.0));
    vec2 depths = depthOrigin.x + (mean + vec2(-halfThickness, halfThickness)) * depthOrigin.y;
    fragColor = vec4(1e30, depths.x, -depths.y, sums.x);
}
#else
#include "volume_ray.glsl"

// Thick smoke still passes on light that it has scattered.
const float maxOpticalDepth = 2.5;

void main() {
    VolumeRay ray = rayThrough(region.xy + ndc * region.zw);
    vec2 span = occupiedSpan(ray, vec2(ray.enter, ray.exit));
    float stride = 1.5 * ray.cell;
    float path = stride * length(ray.direction * boxMetres);
    vec3 sums = vec3(0.0);
    for (int i = 0; i < 1024 && span.x + float(i) * stride < span.y && sums.x < 16.0; ++i) {
        float t = span.x + (float(i) + 0.5) * stride;
        float depth = (-ray.eyeOrigin.z - ray.eyeDirection.z * t - depthOrigin.x) / depthOrigin.y;
        sums += textureLod(voxels, ray.origin + ray.direction * t, 0.0).a * path * vec3(1.0, depth, depth * depth);
    }
    fragColor = vec4(sums / (1.0 + sums.x / maxOpticalDepth), 0.0);
}
#endif
