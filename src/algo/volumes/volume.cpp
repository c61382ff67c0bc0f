#include "algo/volumes/volume.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::volumes {

glm::vec4 VolumeShading::flameAt(float heat) const {
    const float place = glm::clamp(heat / maxHeat, 0.0F, 1.0F) * (flameTableSize - 1.001F);
    const auto index = static_cast<std::size_t>(place);
    return glm::mix(flames[index], flames[index + 1], place - static_cast<float>(index));
}

glm::dmat4 Volume::cellsToWorld() const {
    return glm::scale(glm::translate(toWorld, bounds.min), cellSize());
}

geometry::Bounds Volume::worldBounds() const {
    geometry::Bounds all;
    if (empty())
        return all;
    for (const glm::dvec3& corner : bounds.corners())
        all.add(geometry::transformPoint(toWorld, corner));
    return all;
}

void Volume::addTo(Hasher& hasher) const {
    hasher.value(bounds).value(size).value(toWorld).values(extinction).values(scattering);
    hasher.values(emission).values(heat).values(velocities).value(detail.value_or(VolumeDetail()));
    hasher.value(shading.albedo)
        .values(shading.flames)
        .value(shading.castsShadow)
        .value(shading.toonSteps);
    hasher.value(std::array{shading.selfShadow, shading.ambientOcclusion, shading.flameDensity,
                            shading.fireScattering, shading.fireReach});
}

} // namespace ember::volumes
