#include "algo/image/color.h"

#include "core/portable_math.h"

#include <algorithm>

namespace ember::image {
namespace {

// The matrices that define Oklab, by rows: a vector goes on their left.
const glm::dmat3 linearToLms{{0.4122214708, 0.5363325363, 0.0514459929},
                             {0.2119034982, 0.6806995451, 0.1073969566},
                             {0.0883024619, 0.2817188376, 0.6299787005}};
const glm::dmat3 lmsToLab{{0.2104542553, 0.7936177850, -0.0040720468},
                          {1.9779984951, -2.4285922050, 0.4505937099},
                          {0.0259040371, 0.7827717662, -0.8086757660}};

glm::dvec3 linearOf(const Color& color) {
    return {srgbToLinear(color.r), srgbToLinear(color.g), srgbToLinear(color.b)};
}

} // namespace

double srgbToLinear(double encoded) {
    if (encoded == 1) // White is common, and a power is slow.
        return 1;

    return encoded <= 0.04045 ? encoded / 12.92 : portable::pow((encoded + 0.055) / 1.055, 2.4);
}

double linearToSrgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * portable::pow(linear, 1 / 2.4) - 0.055;
}

glm::vec4 toLinear(const Color& color) {
    return glm::dvec4(linearOf(color), color.a);
}

glm::vec4 toPremultipliedLinear(const Color& color) {
    return glm::dvec4(linearOf(color) * color.a, color.a);
}

glm::dvec4 toOklab(const Color& color) {
    glm::dvec3 lms = linearOf(color) * linearToLms;
    for (int i = 0; i < 3; ++i)
        lms[i] = portable::pow(lms[i], 1.0 / 3);
    return {lms * lmsToLab, color.a};
}

Color fromOklab(const glm::dvec4& lab) {
    static const glm::dmat3 labToLms = glm::inverse(lmsToLab);
    static const glm::dmat3 lmsToLinear = glm::inverse(linearToLms);

    const glm::dvec3 roots = glm::dvec3(lab) * labToLms;
    const glm::dvec3 linear = (roots * roots * roots) * lmsToLinear;
    const Color color{linearToSrgb(linear.r), linearToSrgb(linear.g), linearToSrgb(linear.b),
                      lab.a};
    return glm::clamp(color, 0.0, 1.0);
}

glm::dmat3 toSrgbPrimaries(const Primaries& from) {
    const auto xyzOf = [](const glm::dvec2& xy) { return glm::dvec3(xy, 1 - xy.x - xy.y); };
    const auto whiteOf = [&](const Primaries& space) { return xyzOf(space.white) / space.white.y; };
    const auto diagonal = [](const glm::dvec3& v) {
        return glm::dmat3(v.x, 0, 0, 0, v.y, 0, 0, 0, v.z);
    };
    const auto toXyz = [&](const Primaries& space) {
        const glm::dmat3 axes(xyzOf(space.red), xyzOf(space.green), xyzOf(space.blue));
        return axes * diagonal(glm::inverse(axes) * whiteOf(space));
    };

    const glm::dmat3 xyzToLms(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367,
                              1.0296);
    const glm::dvec3 gains = (xyzToLms * whiteOf({})) / (xyzToLms * whiteOf(from));
    return glm::inverse(xyzToLms * toXyz({})) * diagonal(gains) * xyzToLms * toXyz(from);
}

glm::vec3 shiftHue(const glm::vec3& color, float degrees) {
    const float high = std::max({color.r, color.g, color.b});
    const float chroma = high - std::min({color.r, color.g, color.b});
    if (!(chroma > 0))
        return color;

    // In sixths of a turn.
    float hue = 4 + (color.r - color.g) / chroma;
    if (high == color.r)
        hue = (color.g - color.b) / chroma;
    else if (high == color.g)
        hue = 2 + (color.b - color.r) / chroma;
    const glm::vec3 phase = glm::mod(glm::vec3(5, 3, 1) + hue + degrees / 60, 6.0F);
    return high - chroma * glm::clamp(glm::min(phase, 4.0F - phase), 0.0F, 1.0F);
}

} // namespace ember::image
