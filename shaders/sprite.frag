#version 330 core

uniform sampler2DArray sprites; // Premultiplied linear light.

in vec2 place;
flat in float layer;
flat in vec4 tint;
out vec4 light;

void main() {
    light = texture(sprites, vec3(place, layer)) * tint;
}
