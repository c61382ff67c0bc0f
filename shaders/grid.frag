#version 330 core

// An endless grid, found by following each pixel's ray to the plane y = 0 of the grid's space.
uniform vec3 rayOrigin;
uniform mat3 originShift;  // Times (point, 0): how far this pixel's ray starts from rayOrigin.
uniform mat3 rayDirection; // Times (point, 1); one unit of it goes one metre deeper.
uniform mat4 eyeToClip;
uniform float spacing;
uniform float fineStrength;
uniform float brightness;
uniform vec3 firstAxisColor;
uniform vec3 secondAxisColor;

in vec2 point;
out vec4 light;

// How much of a pixel lines cover; they fade before they are close enough to shimmer.
float lines(vec2 at, vec2 perPixel, float gap) {
    vec2 pixelsAway = abs(fract(at / gap - 0.5) - 0.5) * gap / perPixel;
    vec2 cover = max(1.0 - pixelsAway, 0.0) * (1.0 - smoothstep(0.03, 0.3, perPixel / gap));
    return max(cover.x, cover.y);
}

void main() {
    vec3 origin = rayOrigin + originShift * vec3(point, 0.0);
    vec3 direction = rayDirection * vec3(point, 1.0);
    float depth = -origin.y / direction.y;
    vec2 at = origin.xz + direction.xz * depth;
    vec2 perPixel = max(fwidth(at), 1e-9);
    if (!(depth > 0.0))
        discard;

    float grey = max(0.035 * fineStrength * lines(at, perPixel, spacing),
                     0.06 * lines(at, perPixel, spacing * 10.0));
    vec2 onAxis = max(1.2 - abs(at) / perPixel, 0.0) * 0.35;
    light = vec4(vec3(0.7), 1.0) * grey;
    light = mix(light, vec4(firstAxisColor, 1.0), onAxis.y);
    light = mix(light, vec4(secondAxisColor, 1.0), onAxis.x);
    light *= smoothstep(0.0, 0.25, abs(normalize(direction).y));
    light.rgb *= brightness;

    // Brought a little nearer, so that it shows on a floor in the same plane.
    vec4 clip = eyeToClip * vec4(0.0, 0.0, -depth * 0.996, 1.0);
    gl_FragDepth = clamp(clip.z / clip.w * 0.5 + 0.5, 0.0, 1.0);
}
