// TONE_MAP is a `model::ToneMap`.
vec3 toneMapped(vec3 x) {
#if TONE_MAP == 1
    // Narkowicz's fit to the ACES curve.
    x *= 0.8;
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
#elif TONE_MAP == 2
    return 1.0 - exp(-x);
#else
    return x;
#endif
}
