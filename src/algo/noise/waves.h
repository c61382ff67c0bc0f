#pragma once

#include "algo/dynamics/lanes.h"
#include "core/loop.h"

#include <span>
#include <vector>

/// Vector noise as a sum of plane waves with random directions. It favours no axis, needs no
/// lattice, and has its curl and its gradient in closed form.
namespace ember::noise {

/// `amplitude` × sin 2π(`frequency` · position + `phase`).
struct PlaneWave {
    glm::vec3 frequency; ///< Cycles per metre.
    float phase;
    glm::vec3 amplitude;
};

/// The kind of vector field that wave noise produces.
enum class FlowType {
    Free,     ///< Unconstrained, so it both stirs and clumps.
    Curl,     ///< The curl of a potential: it has no divergence, so it only stirs.
    CurlFree, ///< The gradient of a potential: it has no curl, so it only clumps.
};

/// The parameters of a wave noise field.
struct WaveNoise {
    FlowType flow = FlowType::Free;
    double size = 1; ///< The width of one eddy, which is half a wavelength.
    int octaves = 1;
    double roughness = 0.5; ///< The ratio of each octave's amplitude to the previous octave's.
    double strength = 1;    ///< The root mean square length of the vectors.
    CyclePhase phase{};     ///< After one cycle, the largest eddies have turned over about once.
};

std::vector<PlaneWave> buildWaves(const WaveNoise& noise, std::uint64_t seed);

/// Sums the waves at each position. All SIMD targets give the same bits; the sine is good to 1e-4.
void sumWaves(std::span<const PlaneWave> waves, const dynamics::Vec3Batch& positions,
              std::size_t count, dynamics::Vec3Batch& sums);

} // namespace ember::noise
