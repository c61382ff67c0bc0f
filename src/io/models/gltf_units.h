#pragma once

namespace ember::io {

/// The luminous efficacy at 555 nm. Blender divides by this when it imports a light.
constexpr double lumensPerWatt = 683;

} // namespace ember::io
