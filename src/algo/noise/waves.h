#pragma once

#include "algo/dynamics/lanes.h"
#include "core/loop.h"

#include <span>
#include <vector>

/// Vector noise as a sum of plane waves with random directions. It favours no axis, needs no
/// lattice, and has its curl and its gradient in closed form.
namespace ember {

/// `amplitude` × sin 2π(`frequency` · position + `phase`).
struct Wave {
    glm::vec3 frequency; ///< Cycles per metre.
    float phase;
    glm::vec3 amplitude;
};

enum class Flow {
    Free,     ///< Pushes any way, so it both stirs and clumps.
    Curl,     ///< The curl of a potential: it has no divergence, so it only stirs.
    Downhill, ///< The gradient of a potential: it has no curl, so it only clumps.
};

struct WaveNoise {
    Flow flow = Flow::Free;
    double size = 1; ///< Across one eddy, which is half a wavelength.
    int octaves = 1;
    double roughness = 0.5; ///< Each octave's strength over the last's.
    double strength = 1;    ///< The root of the mean squared length.
    Age age{};              ///< At 1, the largest eddies have turned over about once.
};

std::vector<Wave> wavesOf(const WaveNoise& noise, std::uint64_t seed);

/// Every SIMD target gives the same bits. The sine is good to 1e-4.
void sumWaves(std::span<const Wave> waves, const Lanes3& positions, std::size_t count,
              Lanes3& sums);

} // namespace ember
