#include "algo/rigs/figure.h"
#include "algo/rigs/gait.h"
#include "authoring/scene_warnings.h"
#include "kinds/all_authoring.h"
#include "model/object_edits.h"
#include "sim/seekable_simulation.h"
#include "tests/support/characters.h"
#include "tests/support/exports.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace ember::test {
namespace {

TEST(LocomotionClips, ClipsAreChosenByTheWordsInTheirNames) {
    const rigs::GaitClips clips =
        rigs::guessGaitClips({"Armature|Walk_Back", "Armature|Walk", "DrunkIdle", "Idle_01",
                              "TrunkSwing", "RunningJump", "RUN"});
    EXPECT_EQ(std::vector({clips.idle, clips.walk, clips.run}),
              std::vector<std::string>({"Idle_01", "Armature|Walk", "RUN"}));
    EXPECT_EQ(rigs::guessGaitClips({"Drunk", "Sidewalk"}).run, "");
}

TEST(LocomotionClips, TheFeetGiveTheSpeedThatTheRootMotionHad) {
    const rigs::Rig& rig = *rigs::builtInRig("figure");
    for (const char* name : {"walk", "run"}) {
        rigs::Clip clip = *std::ranges::find(rig.clips, name, &rigs::Clip::name);
        rigs::ClipChannel& root = *std::ranges::find(
            clip.channels, rigs::ClipChannel::TargetPath::Translation, &rigs::ClipChannel::path);
        const glm::dvec3 velocity =
            glm::dvec3(root.valueAt(clip.duration) - root.valueAt(0)) / clip.duration;
        for (std::size_t i = 0; i < root.values.size(); ++i)
            root.values[i] -= glm::vec4(velocity * (*root.times)[i], 0);
        EXPECT_TRUE(isNear(rigs::measureGroundVelocity(rig, clip, glm::dmat4(1)), velocity,
                           0.05 * glm::length(velocity)))
            << name;
    }
}

class ImportedFox : public testing::Test {
protected:
    void SetUp() override {
        if (!sharedFile("samples/gltf/Fox/Fox.gltf"))
            GTEST_SKIP() << "the sample files are absent";
    }

    /// Imports the fox, and gives it a machine that walks to a far goal.
    model::DocumentPtr toldToWalk(const ArgList& options) {
        runEmberlineOrThrow(ArgList{"import", sharedFile("samples/gltf/Fox/Fox.gltf").value(), "-o",
                                    scratch.path("a.ember.json")} +
                            options);
        const model::DocumentPtr others = scene(
            R"({"id": "goal", "kind": "group", "position": [40, 0, 0]}, {"id": "m", "kind": "machine", "states": [{"name": "go", "entry": [{"type": "walk_to", "target": "goal"}]}]})");
        return with(edited(sceneFile(scratch.path("a.ember.json")),
                           [&](model::Document& document) {
                               model::insertCopies(document, others->objects());
                           }),
                    "character.machine=m");
    }

    /// A paw's slowest speed over a second, as a fraction of the body's.
    static double slowestPawSpeedOf(const model::DocumentPtr& document) {
        sim::SeekableSimulation simulation(document);
        double slowest = 1e9;
        for (int frame = 0; frame < 20; ++frame) {
            const auto pawAt = [&](int number) {
                return jointPosition(simulation.frameAt(toTicks(5 + number / 20.0)),
                                     "b_LeftHand_011", "character");
            };
            slowest = std::min(slowest, std::abs(pawAt(frame).x - pawAt(frame + 1).x) * 20);
        }
        return slowest / 1.25;
    }

    static std::string warningsOf(const model::DocumentPtr& document) {
        std::string all;
        for (const model::SceneIssue& warning :
             authoring::findSceneWarnings(kinds::allAuthoring(), *document))
            all += warning.message;
        return all;
    }

    ScratchDir scratch;
};

TEST_F(ImportedFox, WalksHeadFirstWithItsPawsPlanted) {
    const model::DocumentPtr upright = toldToWalk({"--upright"});
    for (const model::DocumentPtr& document :
         {upright, with(upright, "character.model_rotation=[0, 0, 0]"),
          with(upright, "character.gaits={}")}) {
        EXPECT_LT(slowestPawSpeedOf(document), 0.1);
        const sim::Frame frame = frameAt(document, 5);
        EXPECT_GT(jointPosition(frame, "b_Head_05", "character").x,
                  jointPosition(frame, "b_Tail01_012", "character").x + 0.5);
        EXPECT_EQ(warningsOf(document), "");
    }
}

TEST_F(ImportedFox, WarnsOfEachReasonThatItWouldSlide) {
    EXPECT_THAT(warningsOf(toldToWalk({})), testing::HasSubstr("its legs barely move"));
    const model::DocumentPtr upright = toldToWalk({"--upright"});
    EXPECT_THAT(warningsOf(withAll(
                    upright, {"character.clips.0.default=false", "character.clips.0.loop=false"})),
                testing::HasSubstr("hides the walk"));
    EXPECT_THAT(warningsOf(with(upright, R"(character.gaits={"idle": "Survey"})")),
                testing::HasSubstr("has no walk clip"));
}

} // namespace
} // namespace ember::test
