#version 330 core

// A fixed studio rig: a key light from the upper right, a weak fill, and sky over ground.
uniform vec4 color; // Premultiplied linear light.

in vec3 worldNormal;
out vec4 light;

const vec3 toKey = vec3(0.424, 0.742, 0.519);
const vec3 toFill = vec3(-0.816, 0.327, -0.476);

void main() {
    vec3 normal = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
    float ambient = mix(0.08, 0.26, normal.y * 0.5 + 0.5);
    float direct = 0.75 * max(dot(normal, toKey), 0.0) + 0.15 * max(dot(normal, toFill), 0.0);
    light = vec4(color.rgb * (ambient + direct), color.a);
}
