#include "algo/rigs/marker_fit.h"
#include "io/assets/asset_loader.h"
#include "io/assets/motion_files.h"
#include "io/import/import.h"
#include "io/import/motion_import.h"
#include "kinds/all_kinds.h"
#include "tests/support/characters.h"
#include "tests/support/exports.h"

#include <QString>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::test {
namespace {

using testing::HasSubstr;

model::DocumentPtr importedFrom(const std::string& path, bool upright = false) {
    const Result<io::ImportResult> imported =
        io::importFile(path, kinds::allKinds(), {.textureStem = {}, .convertToYUpMetres = upright});
    if (!imported)
        throw std::runtime_error(imported.error().describe());
    return io::AssetLoader(kinds::allKinds()).resolveAssets(model::publish(imported->document));
}

nlohmann::json expectedFor(const std::string& path) {
    return nlohmann::json::parse(contentsOf(path.substr(0, path.rfind('.')) + ".expected.json"));
}

glm::dvec3 pointIn(const nlohmann::json& list) {
    return {list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()};
}

/// The tolerance is a ten-thousandth of the skeleton's size.
void expectJointsAt(const sim::Frame& frame, const nlohmann::json& positions) {
    geometry::Bounds bounds;
    for (const nlohmann::json& position : positions)
        bounds.add(pointIn(position));
    const glm::dvec3 sides = bounds.max - bounds.min;
    for (const auto& [name, position] : positions.items())
        ASSERT_TRUE(isNear(jointPosition(frame, name, "character"), pointIn(position),
                           1e-4 * std::max({sides.x, sides.y, sides.z})))
            << name;
}

class MotionSamples : public testing::Test {
protected:
    void SetUp() override {
        if (!sharedFile("samples/bvh/cmu-jump.bvh"))
            GTEST_SKIP() << "the samples are not there";
    }

    static std::string sample(const std::string& name) {
        return sharedFile("samples/" + name).value();
    }
};

TEST_F(MotionSamples, BvhMatches) {
    for (const char* name :
         {"bvh/cmu-jump.bvh", "bvh/mixed-orders-zup.bvh", "bvh/makehuman-pose.bvh"}) {
        const nlohmann::json expected = expectedFor(sample(name));
        const model::DocumentPtr document = importedFrom(sample(name));
        EXPECT_EQ(document->settings().frameCount(),
                  expected["frames"] == 1 ? 120 : expected["frames"].get<int>());
        for (const auto& [frame, positions] : expected["positions"].items())
            expectJointsAt(
                frameAt(document, std::stod(frame) * expected["frame_time"].get<double>()),
                positions);
        if (expected.contains("positions_if_replacing"))
            expectJointsAt(
                frameAt(io::AssetLoader(kinds::allKinds())
                            .resolveAssets(with(document, "character.bvh_positions=replace")),
                        0),
                expected["positions_if_replacing"]["0"]);
    }
}

TEST_F(MotionSamples, SkinnedGltfMatches) {
    for (const char* name : {"gltf/Fox/Fox.gltf", "gltf/RiggedSimple.glb"}) {
        const model::DocumentPtr document = importedFrom(sample(name));
        const rigs::RigPtr rig = skeletonInstanceOf(frameAt(document, 0), "character").rig;
        const nlohmann::json expected = expectedFor(sample(name));
        for (const nlohmann::json& clip : expected["clips"]) {
            const model::DocumentPtr playing =
                with(document, "character.clips.0.clip=" + rig->clips.at(clip["index"]).name);
            for (const auto& [time, positions] : clip["positions"].items())
                expectJointsAt(frameAt(playing, std::stod(time)), positions);
        }
    }
}

TEST_F(MotionSamples, GltfNodesPlayByAllThreeInterpolations) {
    const model::DocumentPtr box = importedFrom(sample("gltf/BoxAnimated.glb"));
    EXPECT_GT(maxJointDistance(skeletonInstanceOf(frameAt(box, 0), "character"),
                               skeletonInstanceOf(frameAt(box, 1.25), "character")),
              2);

    const model::DocumentPtr document =
        importedFrom(sample("gltf/InterpolationTest/InterpolationTest.gltf"));
    const rigs::RigPtr rig = skeletonInstanceOf(frameAt(document, 0), "character").rig;
    std::set<rigs::ClipChannel::InterpolationMode> seen;
    for (const rigs::Clip& clip : rig->clips) {
        const rigs::ClipChannel& channel = clip.channels.at(0);
        if (channel.path != rigs::ClipChannel::TargetPath::Translation)
            continue;

        // A quarter of the way, Hermite's weights are 27/32, 9/64, 5/32 and −3/64.
        const double span = channel.times->at(1) - channel.times->at(0);
        const auto value = [&](std::size_t i) { return glm::dvec3(channel.values.at(i)); };
        const glm::dvec3 expected =
            channel.interpolation == rigs::ClipChannel::InterpolationMode::Cubic
                ? value(1) * (27.0 / 32) + value(2) * (span * 9 / 64) + value(4) * (5.0 / 32) -
                      value(3) * (span * 3 / 64)
                : glm::mix(value(0), value(1),
                           channel.interpolation == rigs::ClipChannel::InterpolationMode::Step
                               ? 0
                               : 0.25);
        const sim::Frame frame = frameAt(document, channel.times->at(0) + span / 4);
        EXPECT_TRUE(
            isNear(skeletonInstanceOf(frame, "character").pose.joints[channel.index].translation,
                   expected, 1e-6))
            << clip.name;
        seen.insert(channel.interpolation);
    }
    EXPECT_EQ(seen.size(), 3U);
}

TEST_F(MotionSamples, MarkersMatchGapsIncluded) {
    for (const char* name : {"markers/walk.trc", "markers/walk-analog.c3d"}) {
        const nlohmann::json expected = expectedFor(sample(name));
        const model::DocumentPtr document = importedFrom(sample(name));
        for (const auto& [frame, positions] : expected["positions"].items()) {
            const sim::InstanceBatch instances =
                particlesAt(document, std::stod(frame) / expected["fps"].get<double>(), "markers");
            for (const auto& [marker, position] : positions.items()) {
                const std::size_t index =
                    std::find(instances.labels.begin(), instances.labels.end(), marker) -
                    instances.labels.begin();
                ASSERT_EQ(index == instances.count(), position.is_null()) << marker;
                ASSERT_TRUE(position.is_null() ||
                            isNear(glm::dvec3(instances.positions[index]), pointIn(position), 0.01))
                    << marker;
            }
        }
    }
}

TEST_F(MotionSamples, ASkeletonIsFittedToMarkers) {
    for (const auto& [name, toe] : std::map<std::string, std::string>{
             {"markers/walk.trc", "R.Toe.Tip"}, {"markers/walk-analog.c3d", "RMT1"}}) {
        const model::DocumentPtr fitted =
            edited(importedFrom(sample(name), true), [](model::Document& all) {
                ASSERT_TRUE(kinds::authoringOf(all.at("markers"))
                                .operations()
                                .at(0)
                                .apply(all, "markers", {}));
            });
        for (const double seconds : {0.4, 0.6, 0.75}) {
            const sim::Frame frame = frameAt(fitted, seconds);
            const sim::InstanceBatch& instances = particlesOf(frame, "markers");
            const std::size_t index =
                std::find(instances.labels.begin(), instances.labels.end(), toe) -
                instances.labels.begin();
            EXPECT_TRUE(isNear(jointPosition(frame, "right_toe", "fitted"),
                               glm::dvec3(instances.positions.at(index)), 0.15))
                << name;
            EXPECT_GT(jointPosition(frame, "head", "fitted").y,
                      jointPosition(frame, "hips", "fitted").y + 0.45)
                << name;
        }
    }
}

TEST_F(MotionSamples, RetargetedLimbsPointAsTheSourcesDo) {
    const model::DocumentPtr source = importedFrom(sample("bvh/cmu-jump.bvh"), true);
    for (const char* name : {"bvh/cmu-jump.bvh", "bvh/mixed-orders-zup.bvh"}) {
        const model::DocumentPtr target =
            io::AssetLoader(kinds::allKinds())
                .resolveAssets(scene(fmt::format(
                    R"({{"id": "e", "kind": "character", "motions": [{{"file": "{}", "name": "jump"}}], "clips": [{{"clip": "jump"}}]}})",
                    sample(name))));
        for (const double seconds : {0.0, 0.6, 1.2}) {
            const sim::Frame theirs = frameAt(source, seconds);
            const sim::Frame own = frameAt(target, seconds);
            for (const auto& [from, to, theirFrom, theirTo] :
                 {std::array{"left_upper_arm", "left_forearm", "LeftArm", "LeftForeArm"},
                  std::array{"right_shin", "right_foot", "RightLeg", "RightFoot"}})
                EXPECT_TRUE(
                    isNear(glm::normalize(jointPosition(own, to) - jointPosition(own, from)),
                           glm::normalize(jointPosition(theirs, theirTo, "character") -
                                          jointPosition(theirs, theirFrom, "character")),
                           0.01))
                    << name << from;
            EXPECT_NEAR(jointPosition(own, "left_thigh").y,
                        jointPosition(theirs, "LeftUpLeg", "character").y, 0.02);
        }
        const model::DocumentPtr corrected =
            with(target, R"(e.motions.0.joint_map=[{"joint": "left_forearm", "source": ""}])");
        const sim::SkeletonInstance skeleton = skeletonInstanceOf(frameAt(corrected, 0.6));
        EXPECT_LT(
            angleBetween(
                skeleton.pose.joints[skeleton.rig->skeleton.find("left_forearm").value()].rotation,
                geometry::identityRotation),
            1e-3);
    }
}

constexpr const char* smallBvh =
    "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nJOINT b "
    "c\n{\nOFFSET 0 2.5 0\n"
    "CHANNELS 1 Yposition\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n}\nMOTION\nFrames: 2\nFrame Time: "
    "0.5\n0 0 0 0.1\n90 0 0 0.5\n";
constexpr const char* smallTrc =
    "PathFileType\t4\t(X/Y/Z)\tx.trc\nDataRate\tNumFrames\tNumMarkers\tUnits\n10.0\t5\t2\tmm\n"
    "Frame#\tTime\tA\t\t\tB\n\t\tX1\tY1\tZ1\tX2\tY2\tZ2\n\n1\t0\t0\t0\t0\t1\t1\t1\n2\t0.1\t1."
    "5\t0\t0\t1\t1\t1\n"
    "3\t0.2\t\t\t\t1\t7\t1\n4\t0.3\t4.5\t0\t0\t1\t1\t1\n5\t0.4\t6\t0\t0\t1\t1\t1\n";

std::string replacing(const char* text, const char* from, const char* to) {
    return QString(text).replace(from, to).toStdString();
}

glm::dvec3 lastJointOf(const Result<model::Asset>& asset) {
    rigs::SkeletonPose pose = asset->rig->restPose();
    asset->rig->clips.at(0).apply(9, pose);
    return asset->rig->skeleton.modelMatrices(pose).back()[3];
}

TEST(Bvh, TellsWhetherPositionsAddOrReplace) {
    EXPECT_TRUE(isNear(lastJointOf(io::decodeBvh(smallBvh, "auto")), {-3, 0, 0}, 1e-6));
    EXPECT_TRUE(isNear(lastJointOf(io::decodeBvh(smallBvh, "replace")), {-0.5, 0, 0}, 1e-6));
    EXPECT_TRUE(
        isNear(lastJointOf(io::decodeBvh(replacing(smallBvh, "0 0 0 0.1", "0 0 0 2.5"), "auto")),
               {-0.5, 0, 0}, 1e-6));
}

TEST(Bvh, ToleratesCommonVariations) {
    for (const std::string& text :
         {"\xef\xbb\xbf" + std::string(smallBvh), replacing(smallBvh, "\n", "\r\n"),
          replacing(smallBvh, "\n", "\r"), replacing(smallBvh, ".", ","),
          replacing(smallBvh, "\n{", " {"), QString(smallBvh).toLower().toStdString()}) {
        EXPECT_TRUE(isNear(lastJointOf(io::decodeBvh(text, "auto")), {-3, 0, 0}, 1e-6)) << text;
        EXPECT_EQ(io::decodeBvh(text, "auto")->rig->skeleton.joints[1].name, "b c");
    }
}

TEST(MotionFiles, ABrokenFileGivesItsLocationAndAMinorMismatchWarns) {
    EXPECT_THAT(io::decodeBvh(replacing(smallBvh, "Frames: 2", "Frames: 3"), "")->warning,
                HasSubstr("line 17"));
    EXPECT_EQ(io::decodeBvh(replacing(smallBvh, "Frames: 2", "Frames: 1e9"), "").error().location,
              "line 17");
    EXPECT_EQ(io::decodeBvh(replacing(smallBvh, "90 0 0 0.5", "90 0"), "").error().location,
              "line 20");
    EXPECT_EQ(io::decodeBvh(replacing(smallBvh, "2.5", "nan"), "").error().location, "line 8");
    EXPECT_EQ(io::decodeBvh(replacing(smallBvh, "Yposition", "Wposition"), "").error().location,
              "line 9");
    EXPECT_THAT(io::decodeTrc(replacing(smallTrc, "10.0\t5", "10.0\t4"))->warning,
                HasSubstr("line 3"));
    EXPECT_EQ(io::decodeTrc(replacing(smallTrc, "4.5", "x")).error().location, "line 10");
    EXPECT_EQ(io::decodeTrc(replacing(smallTrc, "4.5", "")).error().location, "line 10");
    EXPECT_EQ(io::decodeC3d("\x02\x50").error().location, "parameters");

    const ScratchDir scratch;
    const ProcessResult outcome =
        runEmberline({"import", scratch.write("cut.bvh", std::string(smallBvh, 60)), "-o",
                      scratch.path("a.ember.json")});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("cut.bvh: line 5"));
    EXPECT_THAT(filesUnder(scratch.path("")), testing::ElementsAre("cut.bvh"));
}

TEST(MotionFiles, ImportWarnsOfClipsPastTheLimit) {
    rigs::Rig rig;
    for (std::size_t i = 0; i <= model::maxListLength; ++i)
        rig.clips.push_back({fmt::format("take {}", i), 1});

    EXPECT_THAT(io::importMotion({.rig = std::make_shared<rigs::Rig>(rig)}, "takes.glb",
                                 kinds::allKinds(), {})
                    .warnings,
                testing::ElementsAre(HasSubstr(R"(at most 1000 clips, so "take 1000")")));
}

TEST(Markers, GapsAreFilledAndJitterSmoothed) {
    const rigs::MarkerSetPtr set = io::decodeTrc(smallTrc)->markers;
    EXPECT_FALSE(set->positionAt(0, 0.2, {}));
    EXPECT_FALSE(set->positionAt(0, 0.2, {0.04, 0}));
    EXPECT_TRUE(isNear(set->positionAt(0, 0.2, {0.2, 0}).value(), {3, 0, 0}, 1e-6));

    // A Gaussian as wide as a frame leaves a spike 1 / (1 + 2 exp(−½) + 2 exp(−2)) of its height.
    EXPECT_NEAR(set->positionAt(1, 0.2, {0, 0.1}).value().y,
                1 + 6 / (1 + 2 * std::exp(-0.5) + 2 * std::exp(-2)), 1e-6);
}

TEST(MotionExport, BvhAndSkinnedGltfPlayAsTheSceneDoes) {
    const ScratchDir scratch;
    const std::string file = scratch.write(
        "s.ember.json",
        sceneText(
            R"({"id": "e", "kind": "character", "position": [1, 0, 2], "rotation": [0, 40, 0], "model_scale": 0.5, "morphs": [{"morph": "stout"}],
        "clips": [{"clip": "run", "loop": true, "root_motion": "travels"}], "pose": [{"joint": "head"}], "tracks": {
        "morphs.0.weight": {"keys": [{"time": 0, "value": 0}, {"time": 2, "value": 1}]},
        "pose.0.offset.y": {"keys": [{"time": 0, "value": 0}, {"time": 2, "value": 0.1}]}}})"));
    for (const char* name : {"out.bvh", "out.glb"}) {
        runEmberlineOrThrow({"export", file, "-o", scratch.path(name)});
        for (const int number : {0, 11, 40}) {
            const sim::Frame original = frameAt(sceneFile(file), number / 24.0);
            const sim::Frame again = frameAt(importedFrom(scratch.path(name)), number / 24.0);
            for (const std::string& joint : skeletonInstanceOf(original).rig->skeleton.names())
                ASSERT_TRUE(isNear(jointPosition(again, joint, "character"),
                                   jointPosition(original, joint), 1e-4))
                    << name << joint;

            const sim::Surface& skin = original.find("e")->surfaces[0];
            for (std::size_t i = 0;
                 name == std::string("out.glb") && i < skin.mesh->vertices.size(); ++i)
                ASSERT_TRUE(isNear(
                    glm::dvec3(again.find("character")->surfaces[0].mesh->vertices[i].position),
                    geometry::transformPoint(skin.world, skin.mesh->vertices[i].position), 1e-4));
        }
    }
    EXPECT_THAT(runEmberline({"export", presetFile("torch"), "-o", scratch.path("none.bvh")}).err,
                HasSubstr("no character"));

    const nlohmann::json line = nlohmann::json::parse(
        runEmberlineOrThrow({"sample", file, "--time", "0"}).out)["objects"]["e"];
    EXPECT_EQ(line["joints"].size(), 19U);
    EXPECT_TRUE(line["state"].is_null());
    EXPECT_THAT(runEmberlineOrThrow({"sample", file, "--time", "0", "--summary"}).out,
                testing::Not(HasSubstr("joints")));
}

} // namespace
} // namespace ember::test
