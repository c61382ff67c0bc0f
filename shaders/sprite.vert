#version 330 core

uniform mat4 eyeToClip;
uniform float pixelsHigh;

layout(location = 0) in vec4 centreAndLayer; // The centre is in eye space.
layout(location = 1) in vec2 size;
layout(location = 2) in vec4 color;          // Premultiplied; alpha 0 adds light.

out vec2 place;
flat out float layer;
flat out vec4 tint;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 centre = vec4(centreAndLayer.xyz, 1.0);

    // A sprite smaller than a pixel would twinkle, so it is drawn a pixel wide and fainter.
    float metresPerPixel = 2.0 * (eyeToClip * centre).w / (eyeToClip[1][1] * pixelsHigh);
    vec2 drawn = max(size, vec2(metresPerPixel));
    tint = color * (size.x / drawn.x) * (size.y / drawn.y);

    place = vec2(corner.x, 1.0 - corner.y);
    layer = centreAndLayer.w;
    gl_Position = eyeToClip * (centre + vec4((corner - 0.5) * drawn, 0.0, 0.0));
}
