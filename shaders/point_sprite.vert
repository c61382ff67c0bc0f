#version 330 core

// Draws a small, screen-aligned `BillboardQuad` as a point sprite just large enough to contain it.
uniform mat4 eyeToClip;
uniform vec4 viewport;

layout(location = 0) in vec4 head;
layout(location = 1) in vec3 halfWidth;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 tail;
layout(location = 6) in vec3 cell;
layout(location = 7) in vec3 nextCell;
layout(location = 8) in vec3 shading;

flat out vec3 centreAndMipScale; // The centre in pixels, and the mip level's scale.
flat out vec4 texelsPerPixel; // Per pixel along screen X (xy) and screen Y (zw).
flat out vec4 tint;
flat out float depth;
flat out vec3 frame;
flat out vec3 nextFrame;
flat out vec2 softnessAndMultiply;

#include "mipmap.glsl"
#ifdef FOG
#include "fog.glsl"
out vec4 fog;
#endif

void main() {
    vec3 centre = (head.xyz + tail.xyz) * 0.5;
    vec4 clip = eyeToClip * vec4(centre, 1.0);
    vec2 halfScreen = viewport.zw * 0.5;
    vec2 pixelsPerMetre = vec2(eyeToClip[0][0], eyeToClip[1][1]) * halfScreen / clip.w;
    mat2 axes = mat2(halfWidth.xy * pixelsPerMetre, (tail.xy - centre.xy) * pixelsPerMetre);
    mat2 toTexels = inverse(axes) * (cell.z * 0.5);
    vec2 halfExtent = abs(axes[0]) + abs(axes[1]);
    vec2 screenCentre = clip.xy / clip.w * halfScreen;

    // The small offset breaks ties when an edge runs through pixel centres.
    centreAndMipScale = vec3(viewport.xy + screenCentre + halfScreen - 1.0 / 1024.0, mipmapScale(toTexels[0], toTexels[1], cell.z));
    texelsPerPixel = vec4(toTexels[0], toTexels[1]);
    tint = color;
    depth = -centre.z;
    frame = cell;
    nextFrame = nextCell;
    softnessAndMultiply = shading.xz;
#ifdef FOG
    fog = fogAt(centre);
#endif

    // OpenGL clips a point whose centre is off screen, so an overhanging point is moved inside.
    bool isVisible = determinant(axes) != 0.0 && all(lessThan(abs(screenCentre), halfScreen + halfExtent));
    vec2 clampedCentre = clamp(screenCentre, 0.005 - halfScreen, halfScreen - 0.005) / halfScreen;
    gl_Position = isVisible ? vec4(clampedCentre, clip.z / clip.w, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
    gl_PointSize = 2.0 * max(halfExtent.x, halfExtent.y) + 0.02;
}
