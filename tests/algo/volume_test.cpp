#include "algo/volumes/firelight.h"
#include "algo/volumes/volume_blend.h"
#include "algo/volumes/volume_detail.h"
#include "algo/volumes/volume_light.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <numeric>

namespace ember::test {
namespace {

constexpr double smokeCell = 0.05;

/// A white volume with no emission.
template <class Extinction>
volumes::Volume smokeOf(const glm::ivec3& size, Extinction extinction) {
    volumes::Volume volume{{glm::dvec3(0), glm::dvec3(size) * smokeCell}, size};
    volumes::forEachVoxel(size, 0, size.z, [&](const glm::ivec3& cell, std::size_t i) {
        volume.extinction.push_back(static_cast<float>(extinction(cell, i)));
    });
    return volume;
}

volumes::Volume speckledSmoke(std::uint64_t seed) {
    volumes::Volume volume = smokeOf({21, 17, 13}, [&](const glm::ivec3&, std::size_t i) {
        return 0.1 + 6 * hashToUnitInterval(hashCombine(seed, i));
    });
    volume.heat = volume.extinction;
    volume.velocities.assign(volume.cellCount(), glm::vec3(0));
    return volume;
}

glm::dvec3 randomDirection(std::uint64_t seed, double halfAngle = 180) {
    return geometry::pointOnCap({0, 1, 0}, halfAngle, hashToUnitInterval(hashCombine(seed, 0)),
                                hashToUnitInterval(hashCombine(seed, 1)));
}

TEST(VolumeLight, FollowsBeerLambertUnderAWideSlab) {
    constexpr double extinction = 2;
    const volumes::Volume volume =
        smokeOf({81, 12, 81}, [&](const glm::ivec3&, std::size_t) { return extinction; });
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const glm::dvec3 direction = randomDirection(seed, 55);
        const std::array sun{volumes::VolumeLightSource{{direction, 0}, glm::vec3(1)}};
        const double arriving =
            volumes::lightVolume(volume, sun)[volume.indexOf({40, 1, 40})].r / extinction;
        EXPECT_NEAR(-std::log(arriving) / (extinction * smokeCell * 10.5 / direction.y), 1, 0.06)
            << seed;
    }
}

TEST(VolumeLight, APointLightInsideFallsOffWithTheSquareOfTheDistance) {
    const volumes::Volume volume =
        smokeOf({31, 31, 31}, [](const glm::ivec3&, std::size_t) { return 1; });
    const std::array lamp{
        volumes::VolumeLightSource{{glm::dvec3(15.5 * smokeCell), 1}, glm::vec3(1)}};
    const Buffer<glm::vec4> lit = volumes::lightVolume(volume, lamp);
    for (const glm::ivec3 offset : {glm::ivec3(12, 0, 0), {-9, 9, 0}, {7, -8, -9}, {0, 0, -14}}) {
        const double distance = glm::length(glm::dvec3(offset)) * smokeCell;
        EXPECT_NEAR(lit[volume.indexOf(offset + 15)].r * distance * distance / std::exp(-distance),
                    1, 0.1);
    }
}

TEST(VolumeLight, DirectionalLightMatchesADistantPointLight) {
    constexpr double distance = 1e4;
    const volumes::Volume volume = speckledSmoke(1);
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const std::array sun{volumes::VolumeLightSource{{randomDirection(seed), 0}, glm::vec3(1)}};
        const std::array pointLight{volumes::VolumeLightSource{
            {randomDirection(seed) * distance, 1}, glm::vec3(distance * distance)}};
        const Buffer<glm::vec4> bySun = volumes::lightVolume(volume, sun);
        const Buffer<glm::vec4> byPointLight = volumes::lightVolume(volume, pointLight);
        for (std::size_t i = 0; i < bySun.size(); ++i)
            ASSERT_NEAR(bySun[i].r, byPointLight[i].r, 5e-3) << seed << ", cell " << i;
    }
}

TEST(VolumeBlend, KeepsTheContrastThatAnAverageLoses) {
    const auto deviationOf = [](const Buffer<float>& values) {
        const auto count = static_cast<double>(values.size());
        const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
        return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                             count -
                         mean * mean);
    };
    const volumes::Volume from = speckledSmoke(1);
    const volumes::Volume to = speckledSmoke(2);

    // That of a uniform distribution. An average of two would have 1/√2 of it.
    EXPECT_NEAR(deviationOf(volumes::blendKeepingContrast(from, to, 0.5F).extinction),
                6 / std::sqrt(12.0), 0.03);
    EXPECT_EQ(volumes::blendKeepingContrast(from, to, 0).extinction, from.extinction);
    EXPECT_EQ(volumes::blendKeepingContrast(from, to, 1).heat, to.heat);
}

TEST(VolumeDetail, TheLagMovesTheSmokeAlongItsVelocity) {
    volumes::Volume volume = smokeOf(
        {20, 4, 4}, [](const glm::ivec3& cell, std::size_t) { return cell.x == 5 ? 1 : 0; });
    volume.heat = volume.extinction;
    volume.velocities.assign(volume.cellCount(), {1.5, 0, 0});
    volume.detail = {.lag = 0.1F};
    const volumes::Volume moved = volumes::withDetail(volume, 0);
    EXPECT_NEAR(moved.extinction[moved.indexOf({8, 2, 2})], 1, 1e-4);
    EXPECT_NEAR(moved.extinction[moved.indexOf({5, 2, 2})], 0, 1e-4);
}

TEST(Firelight, AThinFlameGivesItsEmissionOverPi) {
    volumes::Volume volume =
        smokeOf({10, 10, 10}, [](const glm::ivec3&, std::size_t) { return 0; });
    volume.heat.assign(volume.cellCount(), 1);
    volume.shading.flames.assign(volumes::VolumeShading::flameTableSize, {300, 0, 0, 1});
    volume.shading.flameDensity = 0.01F;
    glm::vec4 sum(0);
    for (const volumes::Firelight& light : volumes::findFirelights(volume))
        sum += glm::vec4(light.position, 1) * light.color.r;
    EXPECT_NEAR(sum.w, 300 * 0.01 * 0.125 / std::numbers::pi, 0.002);
    EXPECT_NEAR(sum.y / sum.w, 0.25, 1e-3);
}

TEST(BlackBody, MatchesIlluminantA) {
    // CIE illuminant A is a black body at 2,856 K, with x = 0.4476 and y = 0.4074.
    const glm::vec3 color = volumes::blackBodyColor(2856);
    EXPECT_NEAR(color.g, 0.448, 0.01);
    EXPECT_NEAR(color.b, 0.126, 0.01);
}

} // namespace
} // namespace ember::test
