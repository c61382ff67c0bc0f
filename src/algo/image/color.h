#pragma once

#include <glm/glm.hpp>

namespace ember::image {

/// sRGB with straight alpha, each channel from 0 to 1: what artists pick and files hold.
using Color = glm::dvec4;

double srgbToLinear(double encoded);
double linearToSrgb(double linear);

/// Linear light with straight alpha.
glm::vec4 toLinear(const Color& color);

/// Linear light with premultiplied alpha: what the renderer works in.
glm::vec4 toPremultipliedLinear(const Color& color);

/// Rotates the hue as HSV does, keeping the largest and smallest channel. 120° turns red to green.
glm::vec3 shiftHue(const glm::vec3& color, float degrees);

/// The xy chromaticities of a colour space's primaries and its white.
struct Primaries {
    glm::dvec2 red{0.64, 0.33};
    glm::dvec2 green{0.3, 0.6};
    glm::dvec2 blue{0.15, 0.06};
    glm::dvec2 white{0.3127, 0.329};

    bool operator==(const Primaries&) const = default;
};

/// Converts linear colour from these primaries to sRGB's, with Bradford white-point adaptation.
glm::dmat3 toSrgbPrimaries(const Primaries& from);

/// Oklab lightness and its two colour axes, then alpha. Equal steps look equal, and greys lie on
/// the axis, so a blend to or from grey picks up no stray hue.
glm::dvec4 toOklab(const Color& color);

/// Clamps to the sRGB gamut.
Color fromOklab(const glm::dvec4& lab);

} // namespace ember::image
