#include "io/files/scene_file.h"
#include "sim/behaviour.h"
#include "tests/support/physics_scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

using testing::HasSubstr;

model::DocumentPtr twoDice() {
    return sceneOnFloor(R"(
        {"id": "a", "kind": "body", "shape": "die", "extent": [0.1, 0.1, 0.1], "position": [0, 0.3, 0], "velocity": [1.5, 0, 0], "spin": [200, 0, -500]},
        {"id": "b", "kind": "body", "shape": "die", "extent": [0.1, 0.1, 0.1], "position": [0, 0.3, 0.3], "velocity": [1.5, 0, 0], "spin": [-300, 90, -400]},
        {"id": "e", "kind": "outcome", "time": 1.5, "takes": 1, "spin_play": 300, "goals": [{"type": "counts", "body": "a"}, {"type": "counts", "body": "b"}]})");
}

/// Counts the pips that are drawn on top, each of which is a ring of 16 vertices.
int pipsShowing(const sim::Frame& frame, const model::ObjectId& die) {
    const sim::Surface& pips = frame.find(die)->surfaces.at(1);
    return static_cast<int>(std::ranges::count_if(
               pips.mesh->vertices,
               [&](const geometry::Vertex& vertex) {
                   return (glm::dmat3(pips.world) * glm::dvec3(vertex.normal)).y > 0.99;
               })) /
           16;
}

Result<std::vector<authoring::SettingsSearchResult>> takesOf(
    const model::DocumentPtr& document,
    const authoring::ProgressCallback& onProgress = [](double) { return true; }) {
    return kinds::toolOf<authoring::SettingsSearch>(document->at("e"))
        ->search(document, "e", onProgress);
}

model::DocumentPtr withTakeApplied(const model::DocumentPtr& document,
                                   const authoring::SettingsSearchResult& take) {
    return edited(document, [&](model::Document& changed) { changed.modify("e", take.apply); });
}

TEST(DirectedOutcome, TwoDiceComeToEachChosenTotalAndTheTakeSurvivesSaving) {
    const ScratchDir scratch;
    for (const int total : {2, 4, 7, 9, 11, 12}) {
        const model::DocumentPtr document = with(twoDice(), fmt::format("e.total={}", total));
        const Result<std::vector<authoring::SettingsSearchResult>> takes = takesOf(document);
        ASSERT_TRUE(takes) << total;
        const model::DocumentPtr directed = withTakeApplied(document, takes->front());
        ASSERT_TRUE(io::saveScene(*directed, scratch.path("dice.ember.json")));

        const sim::Frame reopened = frameAt(sceneFile(scratch.path("dice.ember.json")), 3);
        EXPECT_EQ(pipsShowing(reopened, "a") + pipsShowing(reopened, "b"), total);
        EXPECT_EQ(sim::hashOf(reopened), sim::hashOf(frameAt(directed, 3)));
        EXPECT_THAT(sim::collectFrameWarnings(reopened), testing::IsEmpty());
        EXPECT_EQ(takes->front().preview[0].back(), objectPositionAt(directed, 1.5, "a"));
    }
}

TEST(DirectedOutcome, OffersSeveralTakesIntoACupWithinTheAllowedChanges) {
    const model::DocumentPtr document = sceneOnFloor(R"(
        {"id": "cup", "kind": "shape", "shape": "mesh", "mesh": "cup", "scale": [0.4, 0.4, 0.4], "collides": true, "position": [1.75, 0.2, 0.1]},
        {"id": "b", "kind": "body", "shape": "sphere", "extent": [0.1, 0.1, 0.1], "position": [0, 1, 0], "velocity": [2, 3, 0]},
        {"id": "e", "kind": "outcome", "time": 2, "goals": [{"type": "ends_at", "body": "b", "target": "cup", "distance": 0.17}]})");
    EXPECT_THAT(warningsAt(document, 2), HasSubstr("has not come about"));
    const Result<std::vector<authoring::SettingsSearchResult>> takes = takesOf(document);
    ASSERT_TRUE(takes);
    ASSERT_EQ(takes->size(), 3U);
    std::set<double> ways;
    for (const authoring::SettingsSearchResult& take : *takes) {
        const model::DocumentPtr directed = withTakeApplied(document, take);
        EXPECT_TRUE(isNear(objectPositionAt(directed, 4, "b"), {1.75, 0.2, 0.1}, 0.2));
        EXPECT_TRUE(isNear(objectPositionAt(directed, 0.5, "b"),
                           objectPositionAt(document, 0.5, "b"), 0.5 * 0.5));
        ways.insert(objectPositionAt(directed, 0.5, "b").x);
        EXPECT_THAT(warningsAt(with(directed, "b.velocity=[0, 3, 0]"), 2),
                    HasSubstr("no longer ends as it should"));
    }
    EXPECT_EQ(ways.size(), 3U);
}

TEST(DirectedOutcome, TiltedSurfacesAloneCanTurnADie) {
    const model::DocumentPtr document =
        withAll(twoDice(), {"e.speed_play=0", "e.spin_play=0", "e.normal_play=20", "e.total=10"});
    const Result<std::vector<authoring::SettingsSearchResult>> takes = takesOf(document);
    ASSERT_TRUE(takes);
    const model::DocumentPtr directed = withTakeApplied(document, takes->front());
    EXPECT_EQ(objectPositionAt(directed, 0.15, "a"), objectPositionAt(document, 0.15, "a"));
    EXPECT_EQ(pipsShowing(frameAt(directed, 2), "a") + pipsShowing(frameAt(directed, 2), "b"), 10);
}

TEST(DirectedOutcome, ASearchThatFailsOrIsCancelledSaysSo) {
    const model::DocumentPtr impossible = withAll(twoDice(), {"e.time=0.2", "e.tries=10"});
    EXPECT_THAT(takesOf(with(impossible, "e.total=13")).error().message, HasSubstr("from 2 to 12"));
    EXPECT_THAT(takesOf(impossible).error().message, HasSubstr("none of 10 throws"));
    EXPECT_THAT(takesOf(impossible, [](double share) { return share < 0.5; }).error().message,
                HasSubstr("cancelled"));
}

TEST(DirectedOutcome, PreservesTheTakeOfAnotherOutcome) {
    model::DocumentPtr document =
        withAll(twoDice(), {"b.position=[0.8, 0.3, 0]", "b.velocity=[-1.5, 0, 0]",
                            R"(e.goals=[{"body": "a"}])"});
    document =
        edited(withTakeApplied(document, takesOf(document)->front()),
               [](model::Document& all) { model::insertCopies(all, {all.objects().back()}); });
    document = withAll(document, {"e.take=[]", R"(e.goals=[{"body": "b", "face": 2}])"});
    const sim::Frame frame = frameAt(withTakeApplied(document, takesOf(document)->front()), 2);
    EXPECT_EQ(pipsShowing(frame, "a"), 6);
    EXPECT_EQ(pipsShowing(frame, "b"), 2);
}

TEST(DirectedOutcome, IsFoundFromTheCommandLine) {
    const ScratchDir scratch;
    ASSERT_TRUE(io::saveScene(*twoDice(), scratch.path("in.ember.json")));
    std::vector<std::string> command{"direct", scratch.path("in.ember.json"),
                                     "-o",     scratch.path("out.ember.json"),
                                     "--set",  "e.total=5"};
    ASSERT_EQ(runEmberline(command).status, 0);
    const sim::Frame frame = frameAt(sceneFile(scratch.path("out.ember.json")), 2);
    EXPECT_EQ(pipsShowing(frame, "a") + pipsShowing(frame, "b"), 5);

    command.insert(command.end(), {"--set", "e.time=0.2", "--set", "e.tries=3"});
    const ProcessResult failed = runEmberline(command);
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.err,
                testing::AllOf(HasSubstr("in.ember.json"), HasSubstr("none of 3 throws")));
}

} // namespace
} // namespace ember::test
