// The scale of an atlas cell's nearest mip level, from the texel derivatives along screen X and Y.
float mipmapScale(vec2 across, vec2 up, float side) {
    float square = clamp(max(dot(across, across), dot(up, up)), 1.0, side * side);
    int exponent = (floatBitsToInt(square) >> 23) - 127;
    return intBitsToFloat((127 - ((exponent + 1) >> 1)) << 23);
}
