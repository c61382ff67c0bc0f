// A ray through a volume's box, in which each axis runs from 0 to 1. Distances along it are in eye
// space.
uniform mat4 eyeToBox;
uniform mat4 clipToEye;
uniform vec3 boxMetres; // In the volume's own space.
uniform vec3 boxCells;
uniform sampler3D voxels;    // The light that each sends out, and its extinction, per metre.
uniform sampler3D occupancy; // Not 0 within a block of anything visible.
uniform float blockCells;

struct VolumeRay {
    vec3 eyeOrigin;
    vec3 eyeDirection;
    vec3 origin;
    vec3 direction;
    float enter;
    float exit;
    float cell; // The distance across one cell.
};

vec3 unproject(vec2 at, float depth) {
    vec4 position = clipToEye * vec4(at, depth, 1.0);
    return position.xyz / position.w;
}

VolumeRay rayThrough(vec2 at) {
    VolumeRay ray;
    ray.eyeOrigin = unproject(at, -1.0);
    ray.eyeDirection = normalize(unproject(at, 0.0) - ray.eyeOrigin);
    ray.origin = (eyeToBox * vec4(ray.eyeOrigin, 1.0)).xyz;
    ray.direction = mat3(eyeToBox) * ray.eyeDirection;
    ray.direction += vec3(equal(ray.direction, vec3(0.0))) * 1e-12;
    vec3 entries = min(-ray.origin / ray.direction, (1.0 - ray.origin) / ray.direction);
    vec3 exits = max(-ray.origin / ray.direction, (1.0 - ray.origin) / ray.direction);
    ray.enter = max(max(entries.x, entries.y), max(entries.z, 0.0));
    ray.exit = min(min(exits.x, exits.y), exits.z);
    ray.cell = 1.0 / length(ray.direction * boxCells);
    return ray;
}

bool isOccupied(VolumeRay ray, float t) {
    ivec3 block = ivec3((ray.origin + ray.direction * t) * boxCells / blockCells);
    return texelFetch(occupancy, clamp(block, ivec3(0), textureSize(occupancy, 0) - 1), 0).r > 0.0;
}

// Takes the empty stretches off both ends of a span of the ray.
vec2 occupiedSpan(VolumeRay ray, vec2 span) {
    float stride = ray.cell * blockCells;
    for (int i = 0; i < 512 && span.x < span.y && !isOccupied(ray, span.x); ++i)
        span.x += stride;
    for (int i = 0; i < 512 && span.x < span.y && !isOccupied(ray, span.y); ++i)
        span.y -= stride;
    return span;
}
