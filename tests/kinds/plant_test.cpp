#include "algo/procedural/l_system.h"
#include "sim/behaviour.h"
#include "tests/support/physics_scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

using testing::HasSubstr;

std::string derivedStringOf(const std::string& rules, int generations, std::uint64_t seed = 0) {
    std::string word;
    for (const procedural::Module& module :
         procedural::LSystem(rules).derive(generations, seed).modules)
        word +=
            module.parameterCount == 0
                ? std::string(1, module.symbol)
                : fmt::format(
                      "{}({})", module.symbol,
                      fmt::join(std::span(module.parameters).first(module.parameterCount), ","));
    return word;
}

TEST(LSystem, LindenmayersAlgaeHaveFibonacciLengths) {
    const std::string algae = "A\nA -> A B\nB -> A";
    EXPECT_EQ(derivedStringOf(algae, 4), "ABAABABA");
    std::pair<std::size_t, std::size_t> lengths(1, 2);
    for (int generation = 0; generation < 22;
         ++generation, lengths = {lengths.second, lengths.first + lengths.second})
        ASSERT_EQ(derivedStringOf(algae, generation).size(), lengths.first);
}

TEST(LSystem, StopsBeforeThereIsTooMuchToDraw) {
    EXPECT_EQ(procedural::LSystem("K\nK -> KKK").derive(40, 0).generations, 7)
        << "6 × 3⁸ petals are over 30,000";
}

TEST(LSystem, HasParametersConditionsAndComments) {
    EXPECT_EQ(
        derivedStringOf(
            "A(3, 1) # start\r\n\r\nA(n, x) : n > 0 & x < 9 ->\tF(x) [ - A(n - 1, x * 2 + 1) ]\r\n",
            5),
        "F(1)[-F(3)[-F(7)[-A(0,15)]]]");
    EXPECT_EQ(derivedStringOf("F(1 + 2 * 3, -2 ^ 2, 8 / 4 / 2, 1 / 0)", 0), "F(7,-4,1,0)");
    EXPECT_EQ(derivedStringOf("F((-2) ^ 2, (-1) ^ 3, 0 ^ 0, (-4) ^ 0.5)", 0), "F(4,-1,1,0)");
}

TEST(LSystem, PicksRulesByWeight) {
    const std::string word = derivedStringOf(std::string(4000, 'A') + "\nA -> x @ 3\nA -> y", 1, 5);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(word, 'x')) / 4000, 0.75, 0.02);
}

TEST(LSystem, AnErrorPointsAtItsCharacter) {
    const std::vector<std::tuple<std::string, int, int, std::string>> cases{
        {"A\nA -> F [ + A", 2, 8, "never closed"},
        {"A\n\nA -> F ] A", 3, 8, "closes nothing"},
        {"A(1)\nA(x) -> F(x * y)", 2, 15, "no parameter"},
        {"A\nA F", 2, 3, "->"},
        {"A -> F", 1, 3, "first line"},
        {"F(1,5,2,3,4)", 1, 11, "four"},
        {"F ? F", 1, 3, "expected a letter"},
        {"F(" + std::string(99, '('), 1, 35, "too deeply"}};
    for (const auto& [rules, line, column, cause] : cases) {
        const scripting::ScriptError error =
            procedural::checkLSystem(rules).value_or(scripting::ScriptError{});
        EXPECT_EQ(std::pair(error.line, error.column), std::pair(line, column)) << rules;
        EXPECT_THAT(error.cause, HasSubstr(cause));
    }
}

TEST(Plant, CheckReportsRuleErrorsAndTheSizeLimit) {
    const ScratchDir scratch;
    const ProcessResult checked = runEmberline(
        {"check", scratch.write("p.ember.json",
                                sceneText(R"({"id": "a", "kind": "plant", "rules": "A\nA -> [ A"},
        {"id": "b", "kind": "plant", "rules": "A\nA -> AAAAAAAAAA", "generations": 64})"))});
    EXPECT_THAT(checked.out + checked.err,
                testing::AllOf(HasSubstr("line 2, character 6"), HasSubstr("stops at 5"),
                               HasSubstr("200000 symbols")));
}

TEST(Plant, TheTurtleTurnsAboutEachAxisAndComesBackFromBrackets) {
    const auto boxFor = [](const char* rules) {
        return worldBoundsOf(frameAt(
            scene(fmt::format(
                R"({{"id": "e", "kind": "plant", "length": 1, "width": 0.0001, "angle": 90, "rules": "{}"}})",
                rules)),
            0));
    };
    EXPECT_TRUE(isNear(boxFor("F [ + F(2) ] [ - F(3) ] F").min, {-2, 0, 0}, 1e-3));
    EXPECT_TRUE(isNear(boxFor("F [ + F(2) ] [ - F(3) ] F").max, {3, 2, 0}, 1e-3));
    EXPECT_TRUE(isNear(boxFor("F &(30) F(2)").max, {0, 1 + std::sqrt(3.0), 1}, 1e-3));
    EXPECT_TRUE(isNear(boxFor("f / & F").max, {1, 1, 0}, 1e-3));
}

double areaOf(const sim::Frame& frame) {
    double area = 0;
    for (const sim::Surface& surface : frame.find("e")->surfaces) {
        for (std::size_t i = 0; i < surface.mesh->triangleCount(); ++i)
            area += glm::length(geometry::areaVectorOf(surface.mesh->triangle(i)));
    }
    return area;
}

/// A discontinuity would stay the same size however finely the growth was sampled.
TEST(Plant, EveryTemplateGrowsWithoutPopping) {
    const model::DocumentPtr plain = scene(R"({"id": "e", "kind": "plant"})");
    for (const model::ObjectTemplate& starter : plain->at("e").kind().templates) {
        const auto areaAt = [&](double growth) {
            const model::DocumentPtr grown = edited(plain, [&](model::Document& document) {
                document.modify("e",
                                [&](model::Object& object) { object.settings = starter.settings; });
            });
            return areaOf(frameAt(with(grown, fmt::format("e.growth={}", growth)), 0));
        };
        const double whole = areaAt(1);
        EXPECT_EQ(areaAt(0), 0);
        for (int start = 0; start < 5; ++start) {
            glm::dvec2 span(start / 5.0, (start + 1) / 5.0);
            glm::dvec2 areas(areaAt(span.x), areaAt(span.y));
            for (int halving = 0; halving < 14; ++halving) {
                const double middle = (span.x + span.y) / 2;
                const double area = areaAt(middle);
                ASSERT_TRUE(areas.x <= area && area <= areas.y) << starter.label << middle;
                const int moved = area - areas.x > areas.y - area ? 1 : 0;
                std::tie(span[moved], areas[moved]) = std::pair(middle, area);
            }
            EXPECT_LT(areas.y - areas.x, 1e-4 * whole) << starter.label << span.x;
        }
    }
}

TEST(Plant, LeansWithTheWindAndIsStillWithout) {
    const model::DocumentPtr still = scene(
        R"({"id": "w", "kind": "wind", "velocity": [0, 0, 0], "gusts": 0}, {"id": "e", "kind": "plant", "rules": "F ! F ! F ! F ! F"})");
    EXPECT_EQ(verticesOf(frameAt(still, 0)), verticesOf(frameAt(still, 1)));
    const model::DocumentPtr blown = with(still, "w.velocity=[0, 0, 6]");
    EXPECT_GT(verticesOf(frameAt(blown, 1)).back().z, 0.05);
    EXPECT_NE(verticesOf(frameAt(blown, 1)).back(), verticesOf(frameAt(blown, 2)).back());
}

TEST(Terrain, ThingsLandAndWalkOnWhatIsDrawn) {
    const model::DocumentPtr document =
        scene(R"({"id": "g", "kind": "gravity"}, {"id": "t", "kind": "terrain", "points": 40},
        {"id": "e", "kind": "emitter", "shape": "plane", "extent": [20, 0, 20], "position": [0, 5, 0], "speed": 0, "lifetime": 9, "collision": "stick", "bursts": [{"count": 30}]},
        {"id": "w", "kind": "flock", "count": 10, "medium": "ground", "position": [0, 4, 0], "behaviours": [{"type": "wander"}]},
        {"id": "b", "kind": "body", "extent": [0.4, 0.1, 0.4], "position": [3, 4, 2]})");
    const sim::Frame frame = frameAt(document, 3);
    const sim::Surface& land = frame.find("t")->surfaces.at(0);
    const auto heightOver = [&](const glm::dvec3& place) {
        return geometry::intersectMesh({{place.x, 50, place.z}, {0, -1, 0}}, *land.mesh, land.world)
                   .value_or(0) -
               50 + place.y;
    };
    EXPECT_GT(worldBoundsOf(frame, "t").max.y - worldBoundsOf(frame, "t").min.y, 1);
    for (const char* id : {"e", "w"}) {
        for (const glm::vec3& place : particlesOf(frame, id).positions)
            EXPECT_NEAR(heightOver(place), 0, 0.02) << id;
    }
    EXPECT_NEAR(heightOver(frame.find("b")->pose.position()), 0.05, 0.02);
}

TEST(Terrain, OctaveAmplitudeFollowsPersistence) {
    const model::DocumentPtr document =
        scene(R"({"id": "e", "kind": "terrain", "points": 20, "octaves": 2})");
    const auto heightsAt = [&](double persistence) {
        return verticesOf(frameAt(with(document, fmt::format("e.persistence={}", persistence)), 0));
    };
    const std::vector<glm::dvec3> first = heightsAt(0);
    const std::vector<glm::dvec3> both = heightsAt(1);
    const std::vector<glm::dvec3> mixed = heightsAt(0.25);
    EXPECT_NE(first, both);
    for (std::size_t i = 0; i < first.size(); ++i)
        ASSERT_NEAR(mixed[i].y, (first[i].y + 0.25 * (2 * both[i].y - first[i].y)) / 1.25, 1e-5);
}

} // namespace
} // namespace ember::test
