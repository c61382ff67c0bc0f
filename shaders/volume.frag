#version 330 core

// Ray-marches a box of voxels. Each holds the light that it sends towards the camera and its
// extinction, both per metre.
uniform sampler3D voxels;
uniform sampler2D sceneDepth;
uniform mat4 eyeToBox;
uniform mat4 clipToEye;
uniform float hasSceneDepth;

in vec2 ndc;
out vec4 fragColor;

#ifdef FOG
#include "fog.glsl"
#endif

vec3 unproject(float depth) {
    vec4 position = clipToEye * vec4(ndc, depth, 1.0);
    return position.xyz / position.w;
}

void main() {
    vec3 near = unproject(-1.0);
    vec3 viewDirection = normalize(unproject(0.0) - near);
    float depth = hasSceneDepth > 0.0 ? texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r : 1.0;
    float furthest = depth < 1.0 ? distance(near, unproject(2.0 * depth - 1.0)) : 1e9;

    vec3 origin = (eyeToBox * vec4(near, 1.0)).xyz;
    vec3 direction = mat3(eyeToBox) * viewDirection;
    direction += vec3(equal(direction, vec3(0.0))) * 1e-12;
    vec3 slabEntries = min(-origin / direction, (1.0 - origin) / direction);
    vec3 slabExits = max(-origin / direction, (1.0 - origin) / direction);
    float tEnter = max(max(slabEntries.x, slabEntries.y), max(slabEntries.z, 0.0));
    float tExit = min(min(slabExits.x, slabExits.y), min(slabExits.z, furthest));
    if (!(tExit > tEnter))
        discard;

    int steps = int(clamp(ceil((tExit - tEnter) * length(direction * vec3(textureSize(voxels, 0)))), 1.0, 300.0));
    float stepLength = (tExit - tEnter) / float(steps);
    vec3 sum = vec3(0.0);
    float transmittance = 1.0;
    for (int i = 0; i < steps && transmittance > 0.002; ++i) {
        vec4 voxel = textureLod(voxels, origin + direction * (tEnter + (float(i) + 0.5) * stepLength), 0.0);
        float stepTransmittance = exp(-voxel.a * stepLength);
        sum += transmittance * voxel.rgb * (voxel.a * stepLength > 1e-3 ? (1.0 - stepTransmittance) / voxel.a : stepLength);
        transmittance *= stepTransmittance;
    }
    fragColor = vec4(min(sum, 6e4), 1.0 - transmittance);
#ifdef FOG
    fragColor = withFog(fragColor, fogAt(near + viewDirection * (0.5 * (tEnter + tExit))));
#endif
}
