// The weights are those of Rec. 709. Linear light gives its luminance.
float luma(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}
