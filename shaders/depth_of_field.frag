#version 330 core

// Depth of field for the opaque scene. STAGE 0 halves it, 1 blurs that, and 2 blends the result over
// the sharp scene. Radii are in pixels of the half-size image, and negative in front of the focus.
uniform sampler2D color;
uniform sampler2D radii;
uniform sampler2D sceneDepth;
uniform mat4 eyeToClip;
uniform float focusDistance;
uniform float farRadius; // That of a point at infinity.
uniform float maxRadius;
uniform float tapCount;

in vec2 ndc;
layout(location = 0) out vec4 fragColor;

#include "finite.glsl"
#include "sampling.glsl"

float radiusAt(ivec2 pixel) {
    float clip = texelFetch(sceneDepth, clamp(pixel, ivec2(0), textureSize(sceneDepth, 0) - 1), 0).r * 2.0 - 1.0;
    float depth = eyeToClip[3][2] / (clip + eyeToClip[2][2]);
    return clamp(farRadius * (1.0 - focusDistance / depth), -maxRadius, maxRadius);
}

// An antialiased edge has some of the nearer surface's colour, and may have the farther one's depth.
// So pixels take the radius of the nearest surface in a square around them.
float nearestRadiusIn(ivec2 first, int side) {
    float nearest = maxRadius;
    for (int k = 0; k < side * side; ++k)
        nearest = min(nearest, radiusAt(first + ivec2(k % side, k / side)));
    return nearest;
}

#if STAGE == 0
// With RADII, the radius of four pixels; otherwise their mean colour.
void main() {
#ifdef RADII
    fragColor = vec4(nearestRadiusIn(2 * ivec2(gl_FragCoord.xy) - 1, 4));
#else
    fragColor = sanitizeHdr(texture(color, ndc * 0.5 + 0.5));
#endif
}
#elif STAGE == 1
// Each neighbour spreads its colour over its own disc. With RADII, the result is how much of this
// pixel is blurred, by its own radius or by something in front.
void main() {
    vec2 texel = 1.0 / vec2(textureSize(color, 0));
    vec2 centre = ndc * 0.5 + 0.5;
    float own = texture(radii, centre).r;
    float tapArea = maxRadius * maxRadius / tapCount;
    float weight = min(tapArea / max(own * own, 1e-4), 1.0);
    vec4 sum = texture(color, centre) * weight;
    float total = weight;
    float inFront = 0.0;
    for (int k = 0; k < int(tapCount); ++k) {
        vec2 offset = spiralPoint(k, int(tapCount)) * maxRadius;
        float signedRadius = texture(radii, centre + offset * texel).r;

        // What is behind cannot spread over something sharper.
        float radius = signedRadius > own ? min(abs(signedRadius), abs(own)) : abs(signedRadius);
        weight = clamp(radius - length(offset) + 0.5, 0.0, 1.0) * min(tapArea / max(radius * radius, 1e-4), 1.0);
        sum += texture(color, centre + offset * texel) * weight;
        total += weight;
        inFront += signedRadius < own - 1.0 ? weight : 0.0;
    }
#ifdef RADII
    fragColor = vec4(min(8.0 * inFront, 1.0));
#else
    fragColor = sum / total;
#endif
}
#else
layout(location = 0, index = 1) out vec4 dstFactor;

void main() {
    vec2 at = ndc * 0.5 + 0.5;
    float radius = nearestRadiusIn(ivec2(gl_FragCoord.xy) - 1, 3);
    float share = max(smoothstep(0.25, 0.9, abs(radius)), texture(radii, at).r);
    fragColor = texture(color, at) * share;
    dstFactor = vec4(1.0 - share);
}
#endif
