#include "algo/geometry/primitive.h"
#include "algo/geometry/silhouette.h"
#include "algo/image/color.h"
#include "algo/image/image.h"
#include "algo/noise/procedural_texture.h"
#include "algo/scripting/arithmetic.h"
#include "core/radix_sort.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

#include <numeric>

namespace ember::test {
namespace {

RC_GTEST_PROP(RadixSort, MatchesAStableSort, (const std::vector<float>& values)) {
    std::vector<std::uint32_t> expected(values.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::stable_sort(expected.begin(), expected.end(),
                     [&](auto a, auto b) { return values[a] < values[b]; });
    RC_ASSERT(sortedOrder(values) == expected);
}

TEST(Arithmetic, FollowsPrecedenceAndTakesDecimalCommas) {
    EXPECT_EQ(scripting::evaluateArithmetic("1 + 2 * 3"), 7);
    EXPECT_EQ(scripting::evaluateArithmetic("-(1,5 + .5)^2 / 8"), -0.5);
    EXPECT_EQ(scripting::evaluateArithmetic(" 1e3 "), 1000);
    EXPECT_EQ(scripting::evaluateArithmetic("−0.25\u00a0× 6 ÷ 3 – 1"), -1.5);
    for (const char* nonsense : {"", "abc", "1 +", "(1", "1 2", "1/0", "1,000.5", "inf", "x^0"})
        EXPECT_EQ(scripting::evaluateArithmetic(nonsense), std::nullopt) << nonsense;
}

TEST(Oklab, MatchesThePublishedValuesAndRoundTrips) {
    EXPECT_TRUE(isNear(image::toOklab({1, 1, 1, 1}), {1, 0, 0, 1}, 1e-6));
    EXPECT_TRUE(isNear(image::toOklab({1, 0, 0, 1}), {0.62796, 0.22486, 0.12585, 1}, 1e-4));
    EXPECT_TRUE(isNear(image::fromOklab(image::toOklab({0.2, 0.9, 0.01, 0.4})),
                       {0.2, 0.9, 0.01, 0.4}, 1e-9));
}

TEST(Resample, TransparentPixelsDoNotBleedColour) {
    const image::Image redBesideClearGreen{2, 1, {{255, 0, 0, 255}, {0, 255, 0, 0}}};
    for (const glm::vec4& texel : image::resampleToLinear(
             {std::make_shared<image::Image>(redBesideClearGreen)}, 0, 8, false))
        EXPECT_TRUE(isNear(texel, {texel.a, 0, 0, texel.a}, 1e-6));
}

TEST(Mesh, PrimitivesEncloseTheirVolumes) {
    const auto volumeOf = [](const geometry::Mesh& mesh) {
        double volume = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) {
                return mesh.vertices[mesh.indices[i + k]].position;
            };
            volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
        }
        return volume;
    };
    EXPECT_NEAR(volumeOf(*geometry::unitMesh(geometry::Primitive::Box)), 1, 1e-6);
    EXPECT_NEAR(volumeOf(*geometry::unitMesh(geometry::Primitive::Sphere)), glm::pi<double>() / 6,
                0.003);
    EXPECT_NEAR(volumeOf(*geometry::unitMesh(geometry::Primitive::Cylinder)), glm::pi<double>() / 4,
                0.003);
    EXPECT_NEAR(volumeOf(*geometry::unitMesh(geometry::Primitive::Cone)), glm::pi<double>() / 12,
                0.003);
}

TEST(Mesh, ARayHitsTheNearestFace) {
    EXPECT_EQ(geometry::intersectMesh({{0.1, 0.2, 3}, {0, 0, -1}},
                                      *geometry::unitMesh(geometry::Primitive::Box), glm::dmat4(1)),
              2.5);
    EXPECT_EQ(geometry::intersectMesh({{0.6, 0.2, 3}, {0, 0, -1}},
                                      *geometry::unitMesh(geometry::Primitive::Box), glm::dmat4(1)),
              std::nullopt);
}

TEST(Silhouette, ABoxSeenFromACornerIsAHexagon) {
    EXPECT_EQ(geometry::silhouetteEdges(*geometry::unitMesh(geometry::Primitive::Box),
                                        glm::dmat4(1), {1, 1, 1, 0})
                  .size(),
              6U);
    EXPECT_EQ(geometry::silhouetteEdges(*geometry::unitMesh(geometry::Primitive::Plane),
                                        glm::dmat4(1), {0, -1, 0, 0})
                  .size(),
              4U);
}

TEST(PatternFlipbook, FollowsTheFirstFrame) {
    const auto sheet = std::make_shared<const image::Image>(
        image::Image{2, 1, {{255, 255, 255, 255}, {255, 255, 255, 0}}});
    EXPECT_EQ(noise::bakePatternFlipbook({sheet, 2, 1, 1, 0}, {}).sheet->at(0, 0).a, 255);
    EXPECT_EQ(noise::bakePatternFlipbook({sheet, 2, 1, 1, 1}, {}).sheet->at(0, 0).a, 0);
}

} // namespace
} // namespace ember::test
