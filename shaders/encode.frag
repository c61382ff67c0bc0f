#version 330 core

// Turns premultiplied linear light into sRGB with straight alpha.
uniform sampler2D light;

in vec2 point;
out vec4 pixel;

void main() {
    vec4 lit = clamp(texture(light, point * 0.5 + 0.5), 0.0, 1.0);

    // Additive light has no coverage of its own. It gets just enough alpha to carry it.
    float alpha = max(lit.a, max(lit.r, max(lit.g, lit.b)));
    vec3 color = alpha > 0.0 ? lit.rgb / alpha : vec3(0.0);

    vec3 curved = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    pixel = vec4(mix(curved, color * 12.92, lessThanEqual(color, vec3(0.0031308))), alpha);
}
