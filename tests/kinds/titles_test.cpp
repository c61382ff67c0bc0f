#include "algo/rigid_bodies/fracture.h"
#include "core/hash.h"
#include "io/assets/svg_file.h"
#include "io/import/import.h"
#include "kinds/all_kinds.h"
#include "sim/capabilities.h"
#include "tests/support/exports.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

namespace ember::test {
namespace {

/// How a mesh's triangles join, once vertices at one position count as one.
struct MeshTopology {
    explicit MeshTopology(const geometry::Mesh& mesh) {
        std::map<std::array<float, 3>, int> vertices;
        std::map<std::pair<int, int>, int> edges;
        const auto idOf = [&](std::size_t corner) {
            const glm::vec3 point = mesh.vertices[mesh.indices[corner]].position;
            return vertices.try_emplace({point.x, point.y, point.z}, vertices.size()).first->second;
        };
        for (std::size_t i = 0; i < mesh.indices.size(); ++i)
            ++edges[{idOf(i), idOf(i % 3 == 2 ? i - 2 : i + 1)}];
        for (const auto& [edge, count] : edges) {
            const auto opposite = edges.find({edge.second, edge.first});
            isClosed = isClosed && opposite != edges.end() && opposite->second == count;
        }
        eulerCharacteristic =
            static_cast<int>(vertices.size() - edges.size() / 2 + mesh.triangleCount());
    }

    bool isClosed = true;
    int eulerCharacteristic; ///< 2 for each separate piece, less 2 for each hole.
};

class Titles : public testing::Test {
protected:
    static model::DocumentPtr textScene(const std::string& fields, const std::string& others = {}) {
        return scene(fmt::format(R"({{"id": "t", "kind": "text", {}}}{})", fields, others));
    }

    static std::string svgOf(const std::string& content) {
        return R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100">)" +
               content + "</svg>";
    }

    std::vector<sim::Surface> regionsOf(const std::string& content,
                                        const std::string& fields = R"("depth": 1, "width": 10)") {
        return partsOf(scene(fmt::format(R"({{"id": "t", "kind": "svg", "file": "{}", {}}})",
                                         scratch.write("a.svg", svgOf(content)), fields)));
    }

    static std::vector<sim::Surface> partsOf(const model::DocumentPtr& document,
                                             double seconds = 0) {
        return frameAt(document, seconds).find("t")->surfaces;
    }
    static geometry::Bounds boundsOf(const model::DocumentPtr& document) {
        return frameAt(document, 0).find("t")->bounds();
    }
    static double volumeOf(const sim::Surface& surface) {
        return rigid_bodies::computeVolumeProperties(*surface.mesh).volume;
    }

    ScratchDir scratch;
};

TEST_F(Titles, EveryExtrudedLetterIsClosedAndKeepsItsHoles) {
    std::string printable = "é§Ø½Жß";
    for (char letter = '#'; letter <= '~'; ++letter)
        printable += letter == '\\' ? ' ' : letter;
    for (const char* profile : {R"("bevel": 0)", R"("bevel": 0.01, "bevel_segments": 1)",
                                R"("bevel": 0.02)", R"("bevel": 9)"}) {
        const std::vector<sim::Surface> letters = partsOf(
            textScene(fmt::format(R"("text": "{}", "depth": 0.1, {})", printable, profile)));
        ASSERT_GT(letters.size(), 90U);
        for (const sim::Surface& letter : letters) {
            EXPECT_TRUE(MeshTopology(*letter.mesh).isClosed) << profile;
            EXPECT_GT(volumeOf(letter), 0);
        }
    }

    std::vector<int> characteristics;
    for (const sim::Surface& letter :
         partsOf(textScene(R"("text": "L O B i", "depth": 0.1, "bevel": 0.01)")))
        characteristics.push_back(MeshTopology(*letter.mesh).eulerCharacteristic);
    EXPECT_EQ(characteristics, std::vector({2, 0, -2, 4}));
}

TEST_F(Titles, TextIsAlignedAndSpaced) {
    const auto document = textScene(R"("text": "HHH", "size": 2, "depth": 0.3)");
    const geometry::Bounds plain = boundsOf(document);
    const double width = plain.max.x - plain.min.x;
    EXPECT_NEAR(plain.centre().x, 0, 0.01);
    EXPECT_NEAR(plain.min.y, 0, 1e-6);
    EXPECT_NEAR(plain.max.z - plain.min.z, 0.3, 1e-6);
    EXPECT_GT(boundsOf(with(document, "t.alignment=left")).min.x, 0);
    EXPECT_LT(boundsOf(with(document, "t.alignment=right")).max.x, 0);
    EXPECT_NEAR(boundsOf(with(document, "t.vertical_alignment=middle")).centre().y, 0, 1e-4);
    EXPECT_NEAR(boundsOf(with(document, "t.letter_spacing=0.25")).max.x,
                plain.centre().x + width / 2 + 0.5, 1e-5);
    EXPECT_NEAR(boundsOf(textScene(R"("text": "H\\nH", "size": 2, "line_spacing": 1.5)")).max.y,
                plain.max.y + 3, 1e-4);
}

TEST_F(Titles, EachLetterPlaysTheKeysLaterByTheStagger) {
    const auto document = textScene(
        R"("text": "ab cde", "letters": {"stagger": 0.1}, "tracks": {"letters.position.y": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 1, "value": 1}]}})");
    for (const auto& [order, turns] :
         std::map<std::string, std::vector<int>>{{"forward", {0, 1, 2, 3, 4}},
                                                 {"backward", {4, 3, 2, 1, 0}},
                                                 {"from_centre", {2, 1, 0, 1, 2}}}) {
        const std::vector<sim::Surface> letters =
            partsOf(with(document, "t.letters.order=" + order), 0.7);
        ASSERT_EQ(letters.size(), turns.size());
        for (std::size_t i = 0; i < letters.size(); ++i)
            EXPECT_NEAR(letters[i].world[3].y, 0.7 - 0.1 * turns[i], 1e-9) << order;
    }
}

TEST_F(Titles, AnSvgRingHasTheVolumeOfItsAnnulus) {
    const std::vector<sim::Surface> ring =
        regionsOf(R"(<circle cx="50" cy="50" r="40" fill="none" stroke="red" stroke-width="20"/>)");
    ASSERT_EQ(ring.size(), 1U);
    EXPECT_NEAR(volumeOf(ring[0]) / (std::numbers::pi * (25 - 9)), 1, 0.005);
    EXPECT_EQ(MeshTopology(*ring[0].mesh).eulerCharacteristic, 0);
    EXPECT_EQ(ring[0].color, glm::vec4(1, 0, 0, 1));
}

TEST_F(Titles, AnSvgFollowsItsFillRulesStylesAndPaintingOrder) {
    const std::string squares = R"(d="M0 0H100V100H0Z M20 20H80V80H20Z"/>)";
    EXPECT_NEAR(volumeOf(regionsOf(R"(<path fill-rule="evenodd" )" + squares).at(0)), 64, 1e-3);
    EXPECT_NEAR(volumeOf(regionsOf("<path " + squares).at(0)), 100, 1e-3);

    const std::vector<sim::Surface> layers = regionsOf(
        R"svg(<style>.top { fill: #00f }</style><defs><rect id="r" width="50" height="20"/></defs>
    <rect width="100" height="100" style="fill:lime"/><g class="top" transform="translate(50 0)"><use href="#r"/></g><rect width="9" height="9" opacity="0"/>)svg");
    ASSERT_EQ(layers.size(), 2U);
    EXPECT_NEAR(volumeOf(layers[0]), 90, 1e-3);
    EXPECT_EQ(layers[1].color, glm::vec4(0, 0, 1, 1));
    EXPECT_TRUE(isNear(geometry::computeBounds(*layers[1].mesh).centre(), {2.5, 4, 0}, 1e-4));
}

TEST_F(Titles, RandomOverlappingPolygonsExtrudeToClosedMeshes) {
    std::uint64_t seed = 1;
    for (int drawing = 0; drawing < 40; ++drawing) {
        std::string content;
        for (int shape = 0; shape < 4; ++shape) {
            content += shape % 2 == 0 ? R"(<polygon fill-rule="evenodd" points=")"
                                      : R"(<polygon stroke="red" points=")";
            // A coarse grid gives shared corners and edges.
            for (int i = 0; i < 14; ++i)
                content += fmt::format("{} ", (seed = hashCombine(seed, 1)) % 6 * 20);
            content += R"("/>)";
        }
        const std::vector<sim::Surface> regions =
            regionsOf(content, R"("depth": 0.2, "bevel": 0.01)");
        ASSERT_FALSE(regions.empty()) << content;
        for (const sim::Surface& region : regions)
            EXPECT_TRUE(MeshTopology(*region.mesh).isClosed) << content;
    }
}

TEST_F(Titles, AnSvgsScriptsAndOutsideLinksAreIgnored) {
    const std::string other =
        scratch.write("other.svg", svgOf(R"(<rect id="r" width="900" height="9"/>)"));
    const std::string styles = scratch.write("other.css", "rect { fill: red }");
    std::vector<std::string> omissions;
    const Result<model::Asset> asset = io::decodeSvg(
        fmt::format(
            R"(<?xml-stylesheet type="text/css" href="{}"?><!DOCTYPE svg [<!ENTITY outside SYSTEM "{}">]>)",
            styles, other) +
            svgOf(fmt::format(
                R"svg(<script>alert(1)</script><style>@import url({0});</style><image xlink:href="{1}" width="9" height="9"/><use xlink:href="{1}#r"/>&outside;
    <a href="{1}"><rect width="10" height="10" onclick="alert(1)"/></a>)svg",
                styles, other)),
        &omissions);
    ASSERT_TRUE(asset) << asset.error().describe();
    ASSERT_EQ(asset->vectorArt->regions.size(), 1U);
    EXPECT_EQ(asset->vectorArt->regions[0].color, glm::vec4(0, 0, 0, 1));
    EXPECT_THAT(omissions, testing::ElementsAre(testing::EndsWith("images")));
}

TEST_F(Titles, ABrokenSvgNamesTheFileThePlaceAndTheCause) {
    std::string nested;
    for (int i = 0; i < 200; ++i)
        nested += "<g>";
    for (const auto& [bytes, cause] : std::map<std::string, std::string>{
             {svgOf("\n<g>\n"),
              "line 3, column 6: is not a readable SVG file: Opening and ending tag mismatch"},
             {"", "Premature end"},
             {"<html/>", "root element is not <svg>"},
             {svgOf(R"(<path d="M0 0 L9 9 X"/>)"), "has the character \"X\""},
             {svgOf("<text>Hi</text>"), "convert any text in it to paths"},
             {svgOf(nested), "more than 100 deep"},
             // The newer Qt SVG in the Windows build refuses these two earlier.
             {svgOf(R"(<path d="M0 0H1e30V9z"/>)"),
              isWindows() ? "no visible shapes" : "far outside its page"},
             {svgOf(R"(<g id="a"><use href="#a"/></g>)"),
              isWindows() ? "not a readable SVG" : "shapes"}}) {
        const Result<io::ImportResult> imported =
            io::importFile(scratch.write("bad.svg", bytes), kinds::allKinds(), {});
        ASSERT_FALSE(imported) << bytes;
        EXPECT_THAT(imported.error().describe(),
                    testing::AllOf(testing::HasSubstr("bad.svg"), testing::HasSubstr(cause)));
    }
}

TEST_F(Titles, AnSvgImportsAsPathsToFollow) {
    const std::string file = scratch.write(
        "loop.svg",
        svgOf(R"(<circle cx="50" cy="50" r="50" fill="red"/><path d="M10 50H60" stroke="blue"/>)"));
    runEmberlineOrThrow({"import", file, "-o", scratch.path("a.ember.json"), "--paths"});
    const model::DocumentPtr document = sceneFile(scratch.path("a.ember.json"));
    ASSERT_EQ(document->objects().size(), 2U);
    const curves::SplineShape circle = sim::splineOf(*document->objects()[0], 0);
    EXPECT_TRUE(circle.closed);
    EXPECT_NEAR(curves::Spline(circle).length(), 2 * std::numbers::pi, 0.01);
    EXPECT_NEAR(curves::Spline(sim::splineOf(*document->objects()[1], 0)).length(), 1, 0.005);
}

TEST_F(Titles, ParticlesStartOnLandOnAndGatherOnText) {
    const std::string bar =
        R"("text": "I", "size": 4, "depth": 1, "collides": true, "restitution": 0)";
    const geometry::Bounds bounds = boundsOf(textScene(bar));
    const auto expectAllOnIt = [&](const std::string& others, double seconds, double margin) {
        const sim::InstanceBatch particles = particlesAt(textScene(bar, others), seconds);
        ASSERT_GT(particles.count(), 10U);
        for (const glm::dvec3 position : particles.positions)
            EXPECT_TRUE(isNear(glm::clamp(position, bounds.min, bounds.max), position, margin))
                << others;
    };
    const std::string burst =
        R"(, {"id": "e", "kind": "emitter", "rate": 0, "speed": 0, "lifetime": 9, "bursts": [{"count": 50}], )";
    expectAllOnIt(burst + R"("shape": "mesh", "mesh": "t"})", 0.5, 1e-4);
    expectAllOnIt(
        burst + R"("position": [0, 4, 0], "collision": "bounce"}, {"id": "g", "kind": "gravity"})",
        3, 0.1);
    expectAllOnIt(
        burst +
            R"("position": [5, 4, 0]}, {"id": "g", "kind": "gather", "onto": "mesh", "mesh": "t", "strength": 60})",
        4, 1e-2);
}

TEST_F(Titles, AnEmptyTextIsHarmlessToWhatUsesIt) {
    const auto document = textScene(
        R"("text": " ", "collides": true)",
        R"(, {"id": "e", "kind": "emitter", "rate": 20, "collision": "bounce"}, {"id": "f", "kind": "emitter", "rate": 20, "shape": "mesh", "mesh": "t"},
    {"id": "g", "kind": "gather", "onto": "mesh", "mesh": "t"}, {"id": "b", "kind": "body", "shape": "title", "source": "t"}, {"id": "k", "kind": "flock", "container": "t"})");
    const sim::Frame frame = frameAt(document, 0.5);
    EXPECT_TRUE(frame.find("t")->surfaces.empty());
    EXPECT_GT(particlesOf(frame).count(), 0U);
}

TEST_F(Titles, ShardsKeepTheVolumeAndTheColourOfTheLetters) {
    const auto document = textScene(
        R"("text": "OK", "depth": 0.2, "color": [1, 0, 0, 1], "collides": true)",
        R"(, {"id": "b", "kind": "body", "shape": "title", "source": "t", "breaks": "at_time", "break_time": 0.1, "shards": 12})");
    const auto totalVolumeOf = [](const std::vector<sim::Surface>& surfaces) {
        return std::accumulate(
            surfaces.begin(), surfaces.end(), 0.0,
            [](double sum, const sim::Surface& surface) { return sum + volumeOf(surface); });
    };
    EXPECT_EQ(frameAt(document, 0.05).find("b")->instances.value().count(), 2U);
    const sim::Frame broken = frameAt(document, 0.15);
    EXPECT_NEAR(static_cast<double>(broken.find("b")->instances.value().count()), 12, 1);
    EXPECT_NEAR(totalVolumeOf(broken.find("b")->surfaces) / totalVolumeOf(partsOf(document)), 1,
                1e-3);
    for (const sim::Surface& surface : broken.find("b")->surfaces)
        EXPECT_EQ(surface.color.g, 0);
}

} // namespace
} // namespace ember::test
