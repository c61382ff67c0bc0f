// The scale of the nearest mipmap of a cell, from the texels that a pixel spans each way.
float mipmapScale(vec2 across, vec2 up, float side) {
    float square = clamp(max(dot(across, across), dot(up, up)), 1.0, side * side);
    int exponent = (floatBitsToInt(square) >> 23) - 127;
    return intBitsToFloat((127 - ((exponent + 1) >> 1)) << 23);
}
