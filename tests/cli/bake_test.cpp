#include "io/bake/bake_writer.h"
#include "tests/support/exports.h"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

#include <cstring>
#include <filesystem>
#include <sstream>

namespace ember::test {
namespace {

class Baking : public testing::Test {
protected:
    nlohmann::json sampleAt(double seconds) {
        return nlohmann::json::parse(
            runEmberlineOrThrow({"sample", file, "--time", std::to_string(seconds)})
                .out)["objects"];
    }

    ScratchDir scratch;
    std::string file = scratch.write(
        "a.ember.json", sceneText(orthographicCamera + R"(, {"id": "g", "kind": "gravity"},
        {"id": "arm", "kind": "group", "scale": [2, 2, 2], "tracks": {"rotation.y": {"keys":
            [{"time": 0, "value": 0}, {"time": 1, "value": 270}]}}},
        {"id": "-\"é\" 50%", "kind": "shape", "parent": "arm", "position": [1, 2, 0], "extent": [1, 3, 5],
         "tracks": {"visible": {"keys": [{"time": 0, "value": true}, {"time": 0.75, "value": false}]}}},
        {"id": "lamp", "kind": "light"},
        {"id": "e", "kind": "emitter", "rate": 20, "lifetime": 0.3, "spread": 40, "spin": 90})",
                                  R"("duration": 1, "camera": "c")"));
    std::string box = "-\"é\" 50%";
};

TEST_F(Baking, JsonHasWhatSampleGivesAndFitsItsSchema) {
    runEmberlineOrThrow({"export", file, "-o", scratch.path("baked.json")});
    const nlohmann::json baked = nlohmann::json::parse(contentsOf(scratch.path("baked.json")));
    ASSERT_EQ(baked["frames"].size(), 24U);
    EXPECT_EQ(baked["objects"][box]["parent"], "arm");

    const nlohmann::json& objects = baked["frames"][12]["objects"];
    const nlohmann::json sampled = sampleAt(0.5);
    for (const char* field : {"position", "orientation", "scale"})
        EXPECT_EQ(objects[box][field], sampled[box][field]);
    ASSERT_EQ(objects["e"]["particles"].size(), 6U);
    for (std::size_t i = 0; i < 6; ++i) {
        for (const auto& field : sampled["e"]["particles"][i].items())
            EXPECT_EQ(objects["e"]["particles"][i][field.key()], field.value());
    }

    const std::string schema =
        scratch.write("schema.json", runEmberlineOrThrow({"schema", "--bake"}).out);
    const auto check = [&](const std::string& path) {
        return runProcess("/usr/bin/python3", {"-m", "jsonschema", "-i", path, schema});
    };
    SKIP_ON_WINDOWS();
    if (runProcess("/usr/bin/python3", {"-c", "import jsonschema"}).status != 0)
        GTEST_SKIP() << "jsonschema is not installed";
    const ProcessResult valid = check(scratch.path("baked.json"));
    EXPECT_EQ(valid.status, 0) << valid.err;
    nlohmann::json spoilt = baked;
    spoilt["frames"][12]["objects"]["e"]["particles"][0].erase("id");
    EXPECT_NE(check(scratch.write("spoilt.json", spoilt.dump())).status, 0);
}

TEST_F(Baking, JsonIsWrittenFrameByFrameAndAcceptsAnyInstanceBatch) {
    const model::DocumentPtr document = sceneFile(file);
    sim::Frame frame = frameAt(document, 0.5);
    frame.objects.back().instances->name = "agents";
    std::ostringstream out;
    io::makeJsonBakeWriter(out, *document, {12, 99})->addFrame(12, frame);
    EXPECT_EQ(nlohmann::json::parse(out.str() + "]}")["frames"][0]["objects"]["e"]["agents"].size(),
              6U);
}

/// Plays a glTF file as its specification says, at the times of its keys.
class GlbPlayer {
public:
    explicit GlbPlayer(const std::string& path) {
        std::string error;
        std::string warning;
        if (!tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, &warning, path))
            throw std::runtime_error(error);
    }

    int indexOf(const std::string& name) const {
        const auto found =
            std::find_if(model.nodes.begin(), model.nodes.end(),
                         [&](const tinygltf::Node& node) { return node.name == name; });
        return found == model.nodes.end() ? -1 : static_cast<int>(found - model.nodes.begin());
    }

    glm::dvec3 valueAt(const std::string& name, const std::string& path, double seconds) const {
        const tinygltf::Animation& animation = model.animations.at(0);
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (channel.target_node != indexOf(name) || channel.target_path != path)
                continue;
            const std::vector<float> times = floatsOf(animation.samplers[channel.sampler].input);
            const auto key = std::upper_bound(times.begin() + 1, times.end(), seconds + 1e-4) - 1;
            return glm::make_vec3(&floatsOf(animation.samplers[channel.sampler].output)
                                       .at(3 * (key - times.begin())));
        }
        const tinygltf::Node& node = model.nodes.at(indexOf(name));
        return glm::make_vec3((path == "scale" ? node.scale : node.translation).data());
    }

    tinygltf::Model model;

private:
    std::vector<float> floatsOf(int accessor) const {
        const tinygltf::BufferView& view = model.bufferViews[model.accessors[accessor].bufferView];
        std::vector<float> floats(view.byteLength / 4);
        std::memcpy(floats.data(), &model.buffers[0].data[view.byteOffset], view.byteLength);
        return floats;
    }
};

TEST_F(Baking, GlbHasMeshesCamerasLightsAndTheMotionThatSampleGives) {
    runEmberlineOrThrow({"export", file, "-o", scratch.path("baked.glb")});
    const GlbPlayer glb(scratch.path("baked.glb"));
    const auto placeOf = [](const nlohmann::json& thing) {
        return glm::make_vec3(thing["position"].get<std::vector<double>>().data());
    };
    for (const double seconds : {0.25, 0.5, 0.875}) {
        const nlohmann::json sampled = sampleAt(seconds);
        EXPECT_TRUE(isNear(glb.valueAt(box, "translation", seconds), placeOf(sampled[box]), 1e-5));
        for (const nlohmann::json& particle : sampled["e"]["particles"]) {
            const std::string name = "e " + particle["id"].dump();
            EXPECT_TRUE(isNear(glb.valueAt(name, "translation", seconds), placeOf(particle), 1e-5));
            EXPECT_TRUE(isNear(glb.valueAt(name, "scale", seconds), glm::dvec3(0.1), 1e-6));
        }
    }

    // Hidden objects and unborn or dead particles have zero scale.
    EXPECT_TRUE(isNear(glb.valueAt(box + " mesh", "scale", 0.5), {1, 3, 5}, 1e-5));
    EXPECT_EQ(glb.valueAt(box + " mesh", "scale", 0.75), glm::dvec3(0));
    for (const double seconds : {0.25, 0.875})
        EXPECT_EQ(glb.valueAt("e 9", "scale", seconds), glm::dvec3(0));
    EXPECT_EQ(glb.model.cameras.at(glb.model.nodes[glb.indexOf("c")].camera).orthographic.ymag, 2);
    EXPECT_EQ(glb.model.lights.size(), 1U);
}

TEST_F(Baking, GlbReusesTheNodesOfDeadParticles) {
    runEmberlineOrThrow({"export", file, "-o", scratch.path("few.glb"), "--most-particles", "10"});
    const GlbPlayer glb(scratch.path("few.glb"));
    const std::vector<int>& nodes = glb.model.nodes[glb.indexOf("e particles")].children;
    ASSERT_EQ(nodes.size(), 10U);
    for (const double seconds : {0.25, 0.75, 0.875}) {
        std::vector<double> shown;
        for (const int node : nodes) {
            const std::string& name = glb.model.nodes[node].name;
            if (glb.valueAt(name, "scale", seconds).x > 0)
                shown.push_back(glb.valueAt(name, "translation", seconds).x);
        }
        std::vector<double> sampled;
        const nlohmann::json objects = sampleAt(seconds);
        for (const nlohmann::json& particle : objects["e"]["particles"])
            sampled.push_back(particle["position"][0]);
        EXPECT_THAT(shown, testing::UnorderedPointwise(testing::DoubleNear(1e-6), sampled));
    }
}

TEST_F(Baking, GlbHasPointsForMoreParticlesThanNodes) {
    const ProcessResult outcome = runEmberlineOrThrow(
        {"export", file, "-o", scratch.path("few.glb"), "--most-particles", "3", "--only", "e"});
    EXPECT_THAT(outcome.err, testing::HasSubstr(R"("e" has more than 3 particles at once)"));
    const GlbPlayer glb(scratch.path("few.glb"));
    const tinygltf::Primitive& points =
        glb.model.meshes.at(glb.model.nodes.at(glb.indexOf("e frame 12")).mesh).primitives.at(0);
    EXPECT_EQ(points.mode, TINYGLTF_MODE_POINTS);
    EXPECT_EQ(glb.model.accessors[points.attributes.at("POSITION")].count,
              sampleAt(0.5)["e"]["count"]);
    for (const int frame : {11, 12, 13})
        EXPECT_EQ(glb.valueAt("e frame 12", "scale", frame / 24.0).x, frame == 12 ? 1 : 0);
    EXPECT_EQ(glb.indexOf("lamp"), -1);
}

TEST_F(Baking, GlbNamesItsNodesAndListsWhatItCannotHold) {
    scratch.write("a.ember.json",
                  sceneText(R"({"id": "m", "kind": "machine"}, {"id": "p", "kind": "pattern"},
        {"id": "s", "kind": "shape", "name": "Slab", "pattern": "p", "shear": [1, 0, 0]},
        {"id": "sun", "kind": "light", "type": "directional", "intensity": 2},
        {"id": "e", "kind": "emitter", "rate": 9, "trail": "wake"})",
                            R"("duration": 0.5, "bloom": 1)"));
    const std::string said = runEmberlineOrThrow({"export", file, "-o", scratch.path("a.glb")}).err;
    for (const char* loss :
         {R"(patterns: "s")", R"(shear: "s")", R"(trails: "e")", "the scene's bloom"})
        EXPECT_THAT(said, testing::HasSubstr(std::string("glTF does not hold ") + loss));
    EXPECT_THAT(runEmberlineOrThrow({"export", file, "-o", scratch.path("a.json")}).err,
                testing::HasSubstr(R"(baked JSON does not hold trails: "e")"));

    const GlbPlayer glb(scratch.path("a.glb"));
    EXPECT_EQ(glb.model.nodes.at(glb.indexOf("Slab")).extras.Get("id").Get<std::string>(), "s");
    EXPECT_EQ(glb.indexOf("m"), -1);
    EXPECT_EQ(glb.indexOf("p"), -1);
    // Blender's sun is in W/m², of which π give white. It takes 683 lux for each.
    EXPECT_NEAR(glb.model.lights.at(0).intensity / 683, 2 * glm::pi<double>(), 1e-4);
}

TEST_F(Baking, ACollectedSceneIsTheSameOnceItsOriginalsAreGone) {
    double red = 0;
    for (const char* name : {"old/a/dot.png", "old/b/dot.png", "old/run.1.png", "old/run.2.png"})
        runEmberlineOrThrow({"render", presetFile("torch"), "-o", scratch.path(name), "--size",
                             "8x8", "--set", fmt::format("scene.background.r={}", red += 0.25)});
    scratch.write("old/three points.bin", std::string(36, '\0'));
    scratch.write("old/a/mesh.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "../three%20points.bin", "byteLength": 36}]})");
    const std::string original = scratch.write("old/é.ember.json", sceneText(R"(
        {"id": "a", "kind": "emitter", "sprite": "a/dot.png", "trail_sprite": "gone.png"},
        {"id": "b", "kind": "emitter", "sprite": "b/DOT.png"}, {"id": "c", "kind": "emitter", "sprite": "run.#.png"},
        {"id": "d", "kind": "shape", "shape": "mesh", "mesh": "a/mesh.gltf"})"));
    const std::uint64_t before = sim::hashOf(frameAt(sceneFile(original), 0));

    EXPECT_THAT(runEmberlineOrThrow({"collect", original, "-o", scratch.path("new")}).err,
                testing::HasSubstr("gone.png is missing"));
    EXPECT_THAT(runEmberline({"collect", original, "-o", scratch.path("old")}).err,
                testing::HasSubstr("exists already"));
    std::filesystem::remove_all(scratch.path("old"));
    std::filesystem::rename(scratch.path("new"), scratch.path("moved"));
    EXPECT_EQ(sim::hashOf(frameAt(sceneFile(scratch.path("moved/é.ember.json")), 0)), before);
    EXPECT_EQ(filesUnder(scratch.path("moved")).size(), 7U);
}

} // namespace
} // namespace ember::test
