#include "algo/procedural/grammar.h"
#include "sim/behaviour.h"
#include "tests/support/solids.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

using testing::HasSubstr;

std::string wordOf(const std::string& rules, int generations, std::uint64_t seed = 0) {
    std::string word;
    for (const Module& module : Grammar(rules).derive(generations, seed).modules)
        word += module.count == 0
                    ? std::string(1, module.symbol)
                    : fmt::format("{}({})", module.symbol,
                                  fmt::join(std::span(module.parameters).first(module.count), ","));
    return word;
}

TEST(LSystem, LindenmayersAlgaeHaveFibonacciLengths) {
    const std::string algae = "A\nA -> A B\nB -> A";
    EXPECT_EQ(wordOf(algae, 4), "ABAABABA");
    std::pair<std::size_t, std::size_t> lengths(1, 2);
    for (int generation = 0; generation < 22;
         ++generation, lengths = {lengths.second, lengths.first + lengths.second})
        ASSERT_EQ(wordOf(algae, generation).size(), lengths.first);
}

TEST(LSystem, StopsBeforeThereIsTooMuchToDraw) {
    EXPECT_EQ(Grammar("K\nK -> KKK").derive(40, 0).generations, 7)
        << "6 × 3⁸ petals are over 30,000";
}

TEST(LSystem, HasParametersConditionsAndComments) {
    EXPECT_EQ(
        wordOf(
            "A(3, 1) # start\r\n\r\nA(n, x) : n > 0 & x < 9 ->\tF(x) [ - A(n - 1, x * 2 + 1) ]\r\n",
            5),
        "F(1)[-F(3)[-F(7)[-A(0,15)]]]");
    EXPECT_EQ(wordOf("F(1 + 2 * 3, -2 ^ 2, 8 / 4 / 2, 1 / 0)", 0), "F(7,-4,1,0)");
}

TEST(LSystem, PicksRulesByWeight) {
    const std::string word = wordOf(std::string(4000, 'A') + "\nA -> x @ 3\nA -> y", 1, 5);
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
        const ScriptError error = checkGrammar(rules).value_or(ScriptError{});
        EXPECT_EQ(std::pair(error.line, error.column), std::pair(line, column)) << rules;
        EXPECT_THAT(error.cause, HasSubstr(cause));
    }
}

TEST(Plant, CheckReportsRuleErrorsAndTheSizeLimit) {
    const Scratch scratch;
    const Outcome checked = runEmberline(
        {"check", scratch.write("p.ember.json",
                                sceneText(R"({"id": "a", "kind": "plant", "rules": "A\nA -> [ A"},
        {"id": "b", "kind": "plant", "rules": "A\nA -> AAAAAAAAAA", "generations": 64})"))});
    EXPECT_THAT(checked.out + checked.err,
                testing::AllOf(HasSubstr("line 2, character 6"), HasSubstr("stops at 5"),
                               HasSubstr("200000 symbols")));
}

TEST(Plant, TheTurtleTurnsAboutEachAxisAndComesBackFromBrackets) {
    const auto boxFor = [](const char* rules) {
        return boxOf(frameAt(
            scene(fmt::format(
                R"({{"id": "e", "kind": "plant", "length": 1, "width": 0.0001, "angle": 90, "rules": "{}"}})",
                rules)),
            0));
    };
    EXPECT_TRUE(isNear(boxFor("F [ + F(2) ] [ - F(3) ] F").low, {-2, 0, 0}, 1e-3));
    EXPECT_TRUE(isNear(boxFor("F [ + F(2) ] [ - F(3) ] F").high, {3, 2, 0}, 1e-3));
    EXPECT_TRUE(isNear(boxFor("F &(30) F(2)").high, {0, 1 + std::sqrt(3.0), 1}, 1e-3));
    EXPECT_TRUE(isNear(boxFor("f / & F").high, {1, 1, 0}, 1e-3));
}

double areaOf(const Frame& frame) {
    double area = 0;
    for (const Surface& surface : frame.find("e")->surfaces) {
        for (std::size_t i = 0; i < surface.mesh->triangleCount(); ++i)
            area += glm::length(areaVectorOf(surface.mesh->triangle(i)));
    }
    return area;
}

/// A discontinuity would stay the same size however finely the growth was sampled.
TEST(Plant, EveryTemplateGrowsWithoutPopping) {
    const DocumentPtr plain = scene(R"({"id": "e", "kind": "plant"})");
    for (const Starter& starter : plain->at("e").kind().starters) {
        const auto areaAt = [&](double growth) {
            const DocumentPtr grown = edited(plain, [&](Document& document) {
                document.modify("e", [&](Object& object) { object.settings = starter.settings; });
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
    const DocumentPtr still = scene(
        R"({"id": "w", "kind": "wind", "velocity": [0, 0, 0], "gusts": 0}, {"id": "e", "kind": "plant", "rules": "F ! F ! F ! F ! F"})");
    EXPECT_EQ(verticesOf(frameAt(still, 0)), verticesOf(frameAt(still, 1)));
    const DocumentPtr blown = with(still, "w.velocity=[0, 0, 6]");
    EXPECT_GT(verticesOf(frameAt(blown, 1)).back().z, 0.05);
    EXPECT_NE(verticesOf(frameAt(blown, 1)).back(), verticesOf(frameAt(blown, 2)).back());
}

TEST(Terrain, ThingsLandAndWalkOnWhatIsDrawn) {
    const DocumentPtr document =
        scene(R"({"id": "g", "kind": "gravity"}, {"id": "t", "kind": "terrain", "points": 40},
        {"id": "e", "kind": "emitter", "shape": "plane", "extent": [20, 0, 20], "position": [0, 5, 0], "speed": 0, "lifetime": 9, "collision": "stick", "bursts": [{"count": 30}]},
        {"id": "w", "kind": "flock", "count": 10, "medium": "ground", "position": [0, 4, 0], "behaviours": [{"type": "wander"}]},
        {"id": "b", "kind": "body", "extent": [0.4, 0.1, 0.4], "position": [3, 4, 2]})");
    const Frame frame = frameAt(document, 3);
    const Surface& land = frame.find("t")->surfaces.at(0);
    const auto heightOver = [&](const glm::dvec3& place) {
        return hitMesh({{place.x, 50, place.z}, {0, -1, 0}}, *land.mesh, land.world).value_or(0) -
               50 + place.y;
    };
    EXPECT_GT(boxOf(frame, "t").high.y - boxOf(frame, "t").low.y, 1);
    for (const char* id : {"e", "w"}) {
        for (const glm::vec3& place : particlesOf(frame, id).positions)
            EXPECT_NEAR(heightOver(place), 0, 0.02) << id;
    }
    EXPECT_NEAR(heightOver(frame.find("b")->pose.position()), 0.05, 0.02);
}

TEST(Terrain, OctaveAmplitudeFollowsPersistence) {
    const DocumentPtr document =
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
