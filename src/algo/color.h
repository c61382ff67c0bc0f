#pragma once

#include <glm/glm.hpp>

namespace ember {

/// sRGB with straight alpha, each channel from 0 to 1: what artists pick and files hold.
using Color = glm::dvec4;

double srgbToLinear(double encoded);
double linearToSrgb(double linear);

/// Linear light with straight alpha.
glm::vec4 toLinear(const Color& color);

/// Linear light with premultiplied alpha: what the renderer works in.
glm::vec4 toPremultipliedLinear(const Color& color);

/// Oklab lightness and its two colour axes, then alpha. Equal steps look equal, and greys lie on
/// the axis, so a blend to or from grey picks up no stray hue.
glm::dvec4 toOklab(const Color& color);

/// Clamps to the sRGB gamut.
Color fromOklab(const glm::dvec4& lab);

} // namespace ember
