#version 330 core

// Draws a small `Quad` that faces the screen as a point just large enough to hold it.
uniform mat4 eyeToClip;
uniform vec4 viewport;

layout(location = 0) in vec4 head;
layout(location = 1) in vec3 side;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 tail;
layout(location = 6) in vec3 cell;
layout(location = 7) in vec3 nextCell;
layout(location = 8) in vec3 paint;

flat out vec3 middleAndScale; // In pixels, and of its mipmap.
flat out vec4 texelsPerPixel; // Going across the screen, and going up it.
flat out vec4 tint;
flat out float depth;
flat out vec3 frame;
flat out vec3 nextFrame;
flat out vec2 softnessAndMultiply;

#include "mipmap.glsl"

void main() {
    vec3 centre = (head.xyz + tail.xyz) * 0.5;
    vec4 clip = eyeToClip * vec4(centre, 1.0);
    vec2 halfScreen = viewport.zw * 0.5;
    vec2 pixelsPerMetre = vec2(eyeToClip[0][0], eyeToClip[1][1]) * halfScreen / clip.w;
    mat2 axes = mat2(side.xy * pixelsPerMetre, (tail.xy - centre.xy) * pixelsPerMetre);
    mat2 toTexels = inverse(axes) * (cell.z * 0.5);
    vec2 reach = abs(axes[0]) + abs(axes[1]);
    vec2 middle = clip.xy / clip.w * halfScreen;

    // The nudge settles an edge that runs through the middles of pixels.
    middleAndScale = vec3(middle + halfScreen - 1.0 / 1024.0, mipmapScale(toTexels[0], toTexels[1], cell.z));
    texelsPerPixel = vec4(toTexels[0], toTexels[1]);
    tint = color;
    depth = -centre.z;
    frame = cell;
    nextFrame = nextCell;
    softnessAndMultiply = paint.xz;

    // A point is dropped if its middle is off the screen, so one that overhangs is moved in.
    bool shows = determinant(axes) != 0.0 && all(lessThan(abs(middle), halfScreen + reach));
    vec2 within = clamp(middle, 0.005 - halfScreen, halfScreen - 0.005) / halfScreen;
    gl_Position = shows ? vec4(within, clip.z / clip.w, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
    gl_PointSize = 2.0 * max(reach.x, reach.y) + 0.02;
}
