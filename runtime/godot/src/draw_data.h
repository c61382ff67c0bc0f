#pragma once

#include "variant.h"

#include <emberline.h>

#include <set>

namespace ember::godot {

/// The width of the texture that holds a frame's instances. The shaders have the same number.
constexpr std::size_t instanceTextureWidth = 256;

/// Turns `EmberDrawData` into the dictionary that `batch_drawer.gd` draws. It includes only the
/// textures and meshes whose ids are not in `sentIds`, and keeps that set up to date.
Variant describeDrawData(const EmberDrawData& data, std::set<std::uint32_t>& sentIds);

} // namespace ember::godot
