#version 330 core

// An infinite grid, found by intersecting each pixel's ray with the plane y = 0 of the grid's
// space.
uniform vec3 rayOrigin;
uniform mat3 originShift;  // Times (ndc, 0): the offset of this pixel's ray from rayOrigin.
uniform mat3 rayDirection; // Times (ndc, 1); one unit along it is one metre of depth.
uniform mat4 eyeToClip;
uniform float spacing;
uniform float fineStrength;
uniform float brightness;
uniform vec3 firstAxisColor;
uniform vec3 secondAxisColor;

in vec2 ndc;
out vec4 fragColor;

// The fraction of a pixel that lines cover. Lines fade out before they are dense enough to shimmer.
float lineCoverage(vec2 at, vec2 perPixel, float gap) {
    vec2 pixelsAway = abs(fract(at / gap - 0.5) - 0.5) * gap / perPixel;
    vec2 coverage = max(1.0 - pixelsAway, 0.0) * (1.0 - smoothstep(0.03, 0.3, perPixel / gap));
    return max(coverage.x, coverage.y);
}

void main() {
    vec3 origin = rayOrigin + originShift * vec3(ndc, 0.0);
    vec3 direction = rayDirection * vec3(ndc, 1.0);
    float depth = -origin.y / direction.y;
    vec2 at = origin.xz + direction.xz * depth;
    vec2 perPixel = max(fwidth(at), 1e-9);
    if (!(depth > 0.0))
        discard;

    float grey = max(0.035 * fineStrength * lineCoverage(at, perPixel, spacing),
                     0.06 * lineCoverage(at, perPixel, spacing * 10.0));
    vec2 onAxis = max(1.2 - abs(at) / perPixel, 0.0) * 0.35;
    fragColor = vec4(vec3(0.7), 1.0) * grey;
    fragColor = mix(fragColor, vec4(firstAxisColor, 1.0), onAxis.y);
    fragColor = mix(fragColor, vec4(secondAxisColor, 1.0), onAxis.x);
    fragColor *= smoothstep(0.0, 0.25, abs(normalize(direction).y));
    fragColor.rgb *= brightness;

    // A small depth bias keeps the grid visible on a coplanar floor.
    vec4 clip = eyeToClip * vec4(0.0, 0.0, -depth * 0.996, 1.0);
    gl_FragDepth = clamp(clip.z / clip.w * 0.5 + 0.5, 0.0, 1.0);
}
