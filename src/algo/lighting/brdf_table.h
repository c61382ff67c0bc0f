#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace ember::lighting {

constexpr int brdfTableSize = 32;

/// The split-sum integrals of the GGX lobe: the factors of the Fresnel terms at 0° and at 90°. The
/// square root of the view's cosine runs along each row, and the roughness down the rows.
const std::vector<glm::vec2>& brdfTable();

} // namespace ember::lighting
