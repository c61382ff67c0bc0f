#pragma once

#include "algo/geometry/mesh.h"

#include <functional>
#include <string>
#include <string_view>

namespace ember::procedural {

const std::vector<std::string>& creatureNames();

/// Evenly spaced meshes for one wing beat, tail beat or stride. Each faces −Z and is about one unit
/// long or tall. Creatures with legs stand on the origin. Empty if no creature has that name.
const std::vector<geometry::MeshPtr>& creatureCycle(std::string_view name);

/// Meshes from a glide, with the wings spread, to standing with them folded. Empty for a creature
/// with no wings.
const std::vector<geometry::MeshPtr>& creatureFolding(std::string_view name);

/// Builds a more detailed fish along a spine, which runs roughly along Z from the nose at 0 to the
/// tail at 1.
geometry::Mesh buildFishAlongSpine(const std::function<glm::dvec3(double)>& spine);

} // namespace ember::procedural
