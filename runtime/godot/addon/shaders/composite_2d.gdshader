// Puts a viewport of premultiplied light over the canvas, as Emberline puts it over its background.
shader_type canvas_item;
render_mode unshaded;
#include "srgb.gdshaderinc"
#include "tone_maps.gdshaderinc"

uniform sampler2D behind : hint_screen_texture, filter_nearest;
uniform int toneMap;
uniform float exposure;
uniform bool isCanvasLinear;
varying vec4 modulation;

void vertex() {
    modulation = COLOR;
}

void fragment() {
    vec4 layer = clamp(texture(TEXTURE, UV), vec4(0.0), vec4(6e4, 6e4, 6e4, 1.0));
    if (layer == vec4(0.0))
        discard;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    layer.rgb = srgbToLinear(layer.rgb);
#endif
    layer.rgb *= exp2(exposure) * modulation.rgb;
    layer.rgb = toneMap == 1 ? toneMapped1(layer.rgb) : (toneMap == 2 ? toneMapped2(layer.rgb) : layer.rgb);
    vec3 under = texture(behind, SCREEN_UV).rgb;
    vec3 light = layer.rgb + (isCanvasLinear ? under : srgbToLinear(under)) * (1.0 - layer.a);
    COLOR = vec4(isCanvasLinear ? light : linearToSrgb(min(light, 1.0)), modulation.a);
}
