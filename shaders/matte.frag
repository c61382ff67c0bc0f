#version 330 core

// Turns a picture into premultiplied linear light, less what its matte takes out. MATTE counts as
// `Matte::Type` does. Colours are compared in sRGB, where equal steps look about equal.
uniform sampler2D picture;
uniform sampler2D clean;
uniform sampler2D shadowed;
uniform sampler2D fill;
uniform vec3 gain;
uniform vec3 key;
uniform vec3 amounts; // Tolerance, softness and spill.
uniform vec4 shade;

in vec2 point;
out vec4 light;

vec3 inLinear(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThanEqual(color, vec3(0.04045)));
}

float largest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

float ramp(float difference) {
    return clamp((difference - amounts.x) / max(amounts.y, 1e-5), 0.0, 1.0);
}

// Cb and Cr of Rec. 709.
vec2 chroma(vec3 color) {
    return (color.br - dot(color, vec3(0.2126, 0.7152, 0.0722))) / vec2(1.8556, 1.5748);
}

// The key's strongest channel is brought down towards the stronger of the other two.
vec3 unspilt(vec3 color) {
    vec3 strongest = key.g >= largest(key) ? vec3(0, 1, 0) : (key.b >= key.r ? vec3(0, 0, 1) : vec3(1, 0, 0));
    return color - strongest * amounts.z * max(dot(color, strongest) - largest(color * (1.0 - strongest)), 0.0);
}

// What is behind is known, so its share of a soft edge is taken out.
vec4 liftedOff(vec3 color, vec3 behind) {
    float alpha = ramp(largest(abs(color - behind)));
    return vec4(clamp(inLinear(color) - (1.0 - alpha) * inLinear(behind), 0.0, alpha), alpha);
}

void main() {
    vec2 at = point * 0.5 + 0.5;
    vec4 own = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
#if MATTE == 0
    light = vec4(inLinear(own.rgb), 1.0);
#elif MATTE == 1
    light = vec4(inLinear(unspilt(own.rgb)), 1.0) * ramp(distance(chroma(own.rgb), chroma(key)));
#elif MATTE == 2
    light = liftedOff(own.rgb, vec3(1.0));
#elif MATTE == 3
    light = liftedOff(own.rgb, vec3(0.0));
#elif MATTE == 4
    light = liftedOff(own.rgb, texture(clean, at).rgb);
#else
    // After Chuang and others: how far it has gone from the lit plate to the shadowed one.
    vec3 lit = inLinear(texture(clean, at).rgb);
    vec3 span = inLinear(texture(shadowed, at).rgb) - lit;
    light = shade * clamp(dot(inLinear(own.rgb) - lit, span) / max(dot(span, span), 1e-4), 0.0, 1.0);
#ifdef FILL
    light.rgb = inLinear(texture(fill, at).rgb) * light.a;
#endif
#endif
    light *= vec4(gain, 1.0) * own.a;
}
