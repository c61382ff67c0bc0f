#version 330 core

// Lays one layer over those below it, in premultiplied linear light. MODE counts as `Layer::Mode`
// does.
uniform sampler2D below;
uniform sampler2D picture;
uniform mat3 toLayer;
uniform vec4 extent; // Its width and height; the way up of its rows; and the width of a pixel.
uniform float opacity;

// The features of a morph, two entries each. Then for each mask its number of edges, its feather, its
// opacity and whether it subtracts, and then its edges.
uniform sampler2D table;
uniform vec3 counts; // Where the masks start, where they end, and what shows before the first.

in vec2 point;
out vec4 light;

vec4 entry(int index) {
    return texelFetch(table, ivec2(index, 0), 0);
}

float distanceTo(vec4 line, vec2 place) {
    vec2 along = line.zw - line.xy;
    return distance(place, line.xy + along * clamp(dot(place - line.xy, along) / max(dot(along, along), 1e-12), 0.0, 1.0));
}

float masked(vec2 place) {
    float cover = counts.z;
    for (int at = int(counts.x); at < int(counts.y);) {
        vec4 mask = entry(at++);
        float nearest = 1e9;
        float side = -1.0;
        for (int end = at + int(mask.x); at < end; ++at) {
            vec4 edge = entry(at);
            nearest = min(nearest, distanceTo(edge, place));
            if ((edge.y > place.y) != (edge.w > place.y) && place.x < mix(edge.x, edge.z, (place.y - edge.y) / (edge.w - edge.y)))
                side = -side;
        }
        cover = mix(cover, 1.0 - mask.w, mask.z * clamp(0.5 + side * nearest / max(mask.y, extent.w), 0.0, 1.0));
    }
    return cover;
}

#ifdef MORPH
uniform sampler2D other;
uniform vec4 morph; // The warp, the blend, and each picture's aspect.

vec2 carried(vec2 own, vec4 line) {
    vec2 along = line.zw - line.xy;
    return line.xy + along * own.x + vec2(-along.y, along.x) * own.y / max(length(along), 1e-6);
}

// After Beier and Neely: each feature says where a place comes from, and the nearer count for more.
vec4 lightAt(vec2 place) {
    place /= extent.y;
    vec4 sum = (place / mix(morph.z, morph.w, morph.x)).xyxy * morph.zzww;
    sum.yw = place.yy;
    sum *= 1e-6;
    float total = 1e-6;
    for (int at = 0; at < int(counts.x); at += 2) {
        vec4 line = mix(entry(at), entry(at + 1), morph.x);
        vec2 along = line.zw - line.xy;
        float span = max(length(along), 1e-6);
        vec2 own = vec2(dot(place - line.xy, along) / span, dot(place - line.xy, vec2(-along.y, along.x))) / span;
        float away = 0.002 + distanceTo(line, place);
        float weight = length(along) / (away * away);
        sum += weight * vec4(carried(own, entry(at)), carried(own, entry(at + 1)));
        total += weight;
    }
    sum /= total;
    return mix(texture(picture, 0.5 + sum.xy / vec2(morph.z, -1.0)), texture(other, 0.5 + sum.zw / vec2(morph.w, -1.0)), morph.y);
}
#else
vec4 lightAt(vec2 place) {
    return texture(picture, 0.5 + place / vec2(extent.x, extent.y * extent.z));
}
#endif

void main() {
    vec2 place = (toLayer * vec3(point, 1.0)).xy;
    vec2 inside = clamp((extent.xy / 2.0 - abs(place)) / extent.w + 0.5, 0.0, 1.0);
    vec4 over = lightAt(place) * (opacity * inside.x * inside.y);
#ifdef MASKS
    over *= masked(place);
#endif
    vec4 under = texelFetch(below, ivec2(gl_FragCoord.xy), 0);
#ifdef SHOW_MATTE
    light = vec4(vec3(over.a > 0.04045 ? pow((over.a + 0.055) / 1.055, 2.4) : over.a / 12.92), 1.0);
#else
#if MODE == 6
    over *= clamp(dot(over.rgb, vec3(0.2126, 0.7152, 0.0722)) / max(over.a, 1e-3), 0.0, 1.0);
#endif

    // Where only one of the two covers, it shows as it is.
    vec3 apart = over.rgb * (1.0 - under.a) + under.rgb * (1.0 - over.a);
    light = over + under * (1.0 - over.a);
#if MODE == 1
    light.rgb = over.rgb + under.rgb;
#elif MODE == 2
    light.rgb = apart + over.rgb * under.rgb;
#elif MODE == 3
    light.rgb = over.rgb + under.rgb - min(over.rgb, 1.0) * min(under.rgb, 1.0);
#elif MODE == 4
    light.rgb = apart + min(over.rgb * under.a, under.rgb * over.a);
#elif MODE == 5
    light.rgb = apart + max(over.rgb * under.a, under.rgb * over.a);
#endif
    light.rgb = clamp(light.rgb, 0.0, 6e4);
#endif
}
