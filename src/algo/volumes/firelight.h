#pragma once

#include "algo/volumes/volume.h"

/// The light that a volume's flames cast.
namespace ember::volumes {

/// The flames' light within the volume, on a grid of blocks of its cells. It may be empty.
struct FireGlow {
    int blockSize = 1;
    glm::ivec3 size{1};
    std::vector<glm::vec4> cells{};
};

/// Spreads the flames' light by diffusion, which smoke shortens.
FireGlow diffuseFirelight(const Volume& volume);

/// A point light that stands for part of the flames, in the volume's space.
struct Firelight {
    glm::vec3 position;
    glm::vec3 color; ///< At one metre.
};

/// Four lights that move smoothly with the flames, or none if nothing burns.
std::vector<Firelight> findFirelights(const Volume& volume);

/// The colour of a black body in linear sRGB, with a largest channel of 1.
glm::vec3 blackBodyColor(double kelvin);

} // namespace ember::volumes
