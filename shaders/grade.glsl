// The formulas of render/color_grade.cpp.
uniform vec3 whiteBalance;
uniform vec3 grade; // Contrast, saturation and vignette.
uniform vec4 fadeColor;
uniform float fade;

#include "luma.glsl"

// `position` runs from -1 to 1 across the output frame.
vec4 graded(vec4 color, vec2 position) {
    color.rgb *= whiteBalance;
    float brightness = max(luma(color.rgb), 1e-6);
    color.rgb = max(mix(vec3(brightness), color.rgb, grade.y), 0.0);
    color.rgb *= pow(brightness / (0.18 * clamp(color.a, min(brightness, 1.0), 1.0)), grade.x - 1.0);
    color.rgb *= 1.0 - grade.z * smoothstep(0.4, 1.4, length(position));
    return mix(color, fadeColor, fade);
}
