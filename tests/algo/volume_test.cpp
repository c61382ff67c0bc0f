#include "algo/volumes/volume.h"
#include "core/hash.h"

#include <gtest/gtest.h>

#include <cmath>

namespace ember::test {
namespace {

constexpr double smokeCell = 0.05;

/// A volume that scatters all the light that reaches it, and has no emission.
template <class Extinction>
volumes::Volume smokeOf(Extinction extinction) {
    const glm::ivec3 size(21, 17, 13);
    volumes::Volume volume{{glm::dvec3(0), glm::dvec3(size) * smokeCell}, size};
    for (std::size_t i = 0; i < volume.indexOf({0, 0, size.z}); ++i)
        volume.scattering.emplace_back(1, 1, 1, extinction(i));
    volume.emission.resize(volume.scattering.size(), glm::vec3(0));
    return volume;
}

glm::dvec3 randomDirection(std::uint64_t seed) {
    return geometry::pointOnCap({0, 1, 0}, 180, hashToUnitInterval(hashCombine(seed, 0)),
                                hashToUnitInterval(hashCombine(seed, 1)));
}

TEST(VolumeLight, FollowsBeerLambertInUniformSmoke) {
    constexpr double extinction = 3;
    const volumes::Volume volume = smokeOf([&](std::size_t) { return extinction; });
    const glm::dvec3 middle = (volume.size - 1) / 2;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const glm::dvec3 direction = randomDirection(seed);
        const std::array sun{volumes::VolumeLightSource{{direction, 0}, glm::vec3(1)}};
        const glm::dvec3 reaches = middle / glm::abs(direction);
        const double cells = std::min({reaches.x, reaches.y, reaches.z});

        // The march may end half a step off. A step is one cell plus a quarter of the distance
        // already marched.
        EXPECT_NEAR(-std::log(volume.computeLighting(sun)[volume.indexOf(middle)].r) /
                        (extinction * smokeCell),
                    cells, (1 + cells / 4) / 2)
            << seed;
    }
}

TEST(VolumeLight, DirectionalLightMatchesADistantPointLight) {
    constexpr double distance = 1e5;
    const volumes::Volume volume =
        smokeOf([](std::size_t i) { return 0.1 + 6 * hashToUnitInterval(hashCombine(1, i)); });
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const std::array sun{volumes::VolumeLightSource{{randomDirection(seed), 0}, glm::vec3(1)}};
        const std::array pointLight{volumes::VolumeLightSource{
            {randomDirection(seed) * distance, 1}, glm::vec3(distance * distance)}};
        const std::vector<glm::vec4> bySun = volume.computeLighting(sun);
        const std::vector<glm::vec4> byPointLight = volume.computeLighting(pointLight);
        for (std::size_t i = 0; i < bySun.size(); ++i)
            ASSERT_NEAR(bySun[i].r, byPointLight[i].r, 1e-3) << seed << ", cell " << i;
    }
}

} // namespace
} // namespace ember::test
