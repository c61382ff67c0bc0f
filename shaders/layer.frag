#version 330 core

// Composites one layer over the layers below it, in premultiplied linear colour. MODE is a
// `Layer::Mode`.
uniform sampler2D below;
uniform sampler2D layerImage;
uniform mat3 toLayer;
uniform vec4 extent; // Width, height, row direction (1 or -1), and the width of a pixel.
uniform float opacity;

// First the morph's feature lines, two entries each. Then, for each mask, a header (edge count,
// feather, opacity and whether it subtracts) followed by its edges.
uniform sampler2D layerData;
uniform vec3 counts; // The masks' start and end indices, and the initial coverage.

in vec2 ndc;
out vec4 fragColor;

#include "luma.glsl"

vec4 entry(int index) {
    return texelFetch(layerData, ivec2(index, 0), 0);
}

float distanceTo(vec4 line, vec2 position) {
    vec2 along = line.zw - line.xy;
    return distance(position, line.xy + along * clamp(dot(position - line.xy, along) / max(dot(along, along), 1e-12), 0.0, 1.0));
}

float maskCoverage(vec2 position) {
    float coverage = counts.z;
    for (int at = int(counts.x); at < int(counts.y);) {
        vec4 mask = entry(at++);
        float nearest = 1e9;
        float side = -1.0;
        for (int end = at + int(mask.x); at < end; ++at) {
            vec4 edge = entry(at);
            nearest = min(nearest, distanceTo(edge, position));
            if ((edge.y > position.y) != (edge.w > position.y) && position.x < mix(edge.x, edge.z, (position.y - edge.y) / (edge.w - edge.y)))
                side = -side;
        }
        coverage = mix(coverage, 1.0 - mask.w, mask.z * clamp(0.5 + side * nearest / max(mask.y, extent.w), 0.0, 1.0));
    }
    return coverage;
}

#ifdef MORPH
uniform sampler2D morphImage;
uniform vec4 morph; // The warp, the blend, and each image's aspect ratio.

vec2 fromLineSpace(vec2 lineCoords, vec4 line) {
    vec2 along = line.zw - line.xy;
    return line.xy + along * lineCoords.x + vec2(-along.y, along.x) * lineCoords.y / max(length(along), 1e-6);
}

// Beier-Neely morphing: each feature line proposes a source position, and nearer lines weigh more.
vec4 sampleLayer(vec2 position) {
    position /= extent.y;
    vec4 sum = (position / mix(morph.z, morph.w, morph.x)).xyxy * morph.zzww;
    sum.yw = position.yy;
    sum *= 1e-6;
    float total = 1e-6;
    for (int at = 0; at < int(counts.x); at += 2) {
        vec4 line = mix(entry(at), entry(at + 1), morph.x);
        vec2 along = line.zw - line.xy;
        float span = max(length(along), 1e-6);
        vec2 lineCoords = vec2(dot(position - line.xy, along) / span, dot(position - line.xy, vec2(-along.y, along.x))) / span;
        float lineDistance = 0.002 + distanceTo(line, position);
        float weight = length(along) / (lineDistance * lineDistance);
        sum += weight * vec4(fromLineSpace(lineCoords, entry(at)), fromLineSpace(lineCoords, entry(at + 1)));
        total += weight;
    }
    sum /= total;
    return mix(texture(layerImage, 0.5 + sum.xy / vec2(morph.z, -1.0)), texture(morphImage, 0.5 + sum.zw / vec2(morph.w, -1.0)), morph.y);
}
#else
vec4 sampleLayer(vec2 position) {
    return texture(layerImage, 0.5 + position / vec2(extent.x, extent.y * extent.z));
}
#endif

void main() {
    vec2 position = (toLayer * vec3(ndc, 1.0)).xy;
    vec2 inside = clamp((extent.xy / 2.0 - abs(position)) / extent.w + 0.5, 0.0, 1.0);
    vec4 src = sampleLayer(position) * (opacity * inside.x * inside.y);
#ifdef MASKS
    src *= maskCoverage(position);
#endif
    vec4 dst = texelFetch(below, ivec2(gl_FragCoord.xy), 0);
#ifdef SHOW_MATTE
    fragColor = vec4(vec3(src.a > 0.04045 ? pow((src.a + 0.055) / 1.055, 2.4) : src.a / 12.92), 1.0);
#else
#if MODE == 6
    src *= clamp(luma(src.rgb) / max(src.a, 1e-3), 0.0, 1.0);
#endif

    // Where only the source or only the destination has coverage, it shows unblended.
    vec3 disjoint = src.rgb * (1.0 - dst.a) + dst.rgb * (1.0 - src.a);
    fragColor = src + dst * (1.0 - src.a);
#if MODE == 1
    fragColor.rgb = src.rgb + dst.rgb;
#elif MODE == 2
    fragColor.rgb = disjoint + src.rgb * dst.rgb;
#elif MODE == 3
    fragColor.rgb = src.rgb + dst.rgb - min(src.rgb, 1.0) * min(dst.rgb, 1.0);
#elif MODE == 4
    fragColor.rgb = disjoint + min(src.rgb * dst.a, dst.rgb * src.a);
#elif MODE == 5
    fragColor.rgb = disjoint + max(src.rgb * dst.a, dst.rgb * src.a);
#endif
    fragColor.rgb = clamp(fragColor.rgb, 0.0, 6e4);
#endif
}
