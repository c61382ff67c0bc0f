#include "algo/volumes/volume.h"

#include <cmath>

namespace ember::volumes {
namespace {

/// Interpolates trilinearly. Cells outside the grid are empty.
template <class Cell>
Cell sampleCells(const Volume& volume, const std::vector<Cell>& cells, const glm::dvec3& position) {
    const glm::dvec3 clamped = glm::clamp(position, glm::dvec3(-1), glm::dvec3(volume.size));
    const glm::vec3 fraction = glm::fract(clamped);
    Cell sum(0);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 offset(corner % 2, corner / 2 % 2, corner / 4);
        const glm::ivec3 cell = glm::ivec3(glm::floor(clamped)) + offset;
        const glm::vec3 weights = glm::mix(1.0F - fraction, fraction, glm::vec3(offset));
        if (cell == glm::clamp(cell, glm::ivec3(0), volume.size - 1))
            sum += cells[volume.indexOf(cell)] * (weights.x * weights.y * weights.z);
    }
    return sum;
}

} // namespace

Volume transformVolume(const Volume& volume, const glm::dmat4& matrix) {
    const std::optional<glm::dmat4> inverse = geometry::tryInverse(matrix);
    if (!inverse || volume.scattering.empty())
        return {};

    Volume moved{{}, volume.size, volume.scattering, volume.emission, volume.selfShadow};
    for (const glm::dvec3& corner : volume.bounds.corners())
        moved.bounds.add(geometry::transformPoint(matrix, corner));
    const auto density = static_cast<float>(1 / std::cbrt(std::abs(glm::determinant(matrix))));
    const glm::dvec3 oldCell = (volume.bounds.max - volume.bounds.min) / glm::dvec3(volume.size);
    const glm::dvec3 newCell = (moved.bounds.max - moved.bounds.min) / glm::dvec3(moved.size);

    for (int z = 0; z < moved.size.z; ++z) {
        for (int y = 0; y < moved.size.y; ++y) {
            for (int x = 0; x < moved.size.x; ++x) {
                const glm::dvec3 centre = moved.bounds.min + (glm::dvec3(x, y, z) + 0.5) * newCell;
                const glm::dvec3 cell =
                    (geometry::transformPoint(*inverse, centre) - volume.bounds.min) / oldCell -
                    0.5;
                const std::size_t index = moved.indexOf({x, y, z});
                moved.scattering[index] = sampleCells(volume, volume.scattering, cell) * density;
                moved.emission[index] = sampleCells(volume, volume.emission, cell) * density;
            }
        }
    }
    return moved;
}

} // namespace ember::volumes
