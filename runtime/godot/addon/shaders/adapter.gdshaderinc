// What the editor's shaders need in Godot. convert_shaders.py puts this before each of them.
#include "srgb.gdshaderinc"
#define EMULATE_WRAP
#ifdef NEAREST
#define FILTER filter_nearest
#else
#define FILTER filter_linear_mipmap
#endif

uniform sampler2D instances : filter_nearest, repeat_disable;
uniform int firstTexel;
uniform mat4 cameraToWorld; // Of the camera that the instances were built for.
uniform mat4 eyeToClip;

vec4 instanceTexel(int index) {
    return texelFetch(instances, ivec2(index & 255, index >> 8), 0);
}

#if defined(SOFT) || defined(SCENE_DEPTH)
uniform sampler2D sceneDepth : hint_depth_texture, filter_nearest;

float eyeDepthOf(float stored, mat4 clipToEye) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    stored = stored * 2.0 - 1.0;
#endif
    vec4 inEye = clipToEye * vec4(0.0, 0.0, stored, 1.0);
    return -inEye.z / inEye.w;
}

#define distanceToSceneDepth(fragmentDepth) (eyeDepthOf(texture(sceneDepth, SCREEN_UV).r, INV_PROJECTION_MATRIX) - (fragmentDepth))
#endif

#ifdef DISTORTION
uniform sampler2D behind : hint_screen_texture, filter_linear;

// Where the offset is small it fades out, so that it hides no other distortion.
#define toBlendSource(offset) (vec4(textureLod(behind, SCREEN_UV + offset.xy / VIEWPORT_SIZE, 0.0).rgb, 1.0) * min(4.0 * length(offset.xy), 1.0))
#else
// The Compatibility renderer decodes a colour with a cubic and encodes it with a power, which turns
// dark values black. This finds the colour that comes out as `wanted`, by Newton's method.
vec3 beforeRoundTrip(vec3 wanted) {
    vec3 decoded = pow((wanted + 0.055) / 1.055, vec3(2.4));
    vec3 x = wanted + 0.03;
    for (int i = 0; i < 3; ++i)
        x -= (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - decoded) / (x * (x * 0.915918 + 1.364342) + 0.012523);
    return x;
}

vec4 toBlendSource(vec4 light) {
    light = clamp(light, vec4(0.0), vec4(6e4, 6e4, 6e4, 1.0));
#ifdef MULTIPLIES
    light = vec4(light.rgb + 1.0 - light.a, 1.0);
#endif
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    // This renderer blends sRGB values, in which faint layers would add up to far too much. So the
    // colour is encoded at full strength, and then weighted by a compromise between the two curves.
    float strength = clamp(max(max(light.r, light.g), max(light.b, light.a)), 1e-6, 1.0);
    light.rgb = linearToSrgb(light.rgb / strength) * pow(strength, light.a > 0.5 * strength ? 1.0 : 0.7);
    light.rgb = beforeRoundTrip(light.rgb);
#endif
    return light;
}
#endif
