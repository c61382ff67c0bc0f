#include "sim/surface.h"

#include "core/hash.h"

#include <cmath>

namespace ember::sim {

void SurfaceMaterial::applyGloss(double gloss) {
    constexpr double polishedRoughness = 0.24;
    specular = std::max(specular, static_cast<float>(gloss));
    roughness *= static_cast<float>(glm::mix(1.0, polishedRoughness, std::sqrt(std::sqrt(gloss))));
}

std::uint64_t SurfaceMaterial::hash() const {
    Hasher hasher;
    hasher.value(PbrParameters::hash())
        .value(reflectionColor.value_or(glm::vec3(-1)))
        .value(matteMode);
    hasher.value(pattern ? pattern->hash() : 0).value(dissolve.value_or(materials::Dissolve()));
    return hasher.result();
}

} // namespace ember::sim
