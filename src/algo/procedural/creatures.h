#pragma once

#include "algo/geometry/mesh.h"

#include <functional>
#include <string>
#include <string_view>

namespace ember {

const std::vector<std::string>& creatureNames();

/// The poses of one beat or stride, evenly spaced. Each faces −Z and is about one unit long, or
/// tall; those with legs stand on the origin. Empty if there is no creature of that name.
const std::vector<MeshPtr>& creatureCycle(std::string_view name);

/// A finer fish, along a backbone that runs from the nose at 0 to the tail at 1, roughly along Z.
Mesh fishAlong(const std::function<glm::dvec3(double)>& backbone);

} // namespace ember
