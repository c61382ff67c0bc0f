#include "algo/dynamics/lanes.h"
#include "core/parallel.h"
#include "model/undo_history.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <hwy/targets.h>

#include <filesystem>

/// Tests the guarantee that a frame depends only on the document and the time.
namespace ember::test {
namespace {

constexpr double playedSeconds = 3;
constexpr Ticks frameTicks = ticksPerSecond / 24;

/// 0 restores the processor's own.
void useSimdTargets(std::int64_t targets) {
    hwy::SetSupportedTargetsForTest(targets);
#if defined(__x86_64__)
    dynamics::hasWideSimd = dynamics::detectWideSimd();
#endif
}

/// The hash of each frame, played in order.
std::vector<std::uint64_t> sequentialFrameHashes(const model::DocumentPtr& document) {
    sim::SeekableSimulation simulation(document);
    std::vector<std::uint64_t> hashes;
    for (Ticks time = 0; time <= toTicks(playedSeconds); time += frameTicks) {
        sim::Frame frame;
        simulation.advanceTo(time);
        simulation.instance().writeFrame(frame);
        hashes.push_back(sim::hashOf(frame));
    }
    return hashes;
}

/// Each seek writes over the frame of the last, as in the editor.
void expectRandomSeeksMatch(sim::SeekableSimulation& simulation,
                            const std::vector<std::uint64_t>& hashes, SeededRandom& rng) {
    sim::Frame reused;
    for (int seek = 0; seek < 10; ++seek) {
        const std::size_t frame = rng.below(hashes.size());
        simulation.advanceAndWrite(frameTicks * static_cast<Ticks>(frame), reused);
        ASSERT_EQ(sim::hashOf(reused), hashes[frame]) << "frame " << frame;
    }
}

class Determinism : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(GetParam()))
            GTEST_SKIP() << GetParam() << " is not there";
        document = withCoarseFluids(sceneFile(GetParam()), 12);

        // Each seek from the start repeats a flock's prewarm. 300 agents are still two chunks.
        for (const model::ObjectPtr& object : std::vector(document->objects())) {
            if (object->kind().key != "flock")
                continue;
            document = with(document, object->id + ".pre_roll=0.5");
            if (object->value(propertyPathOf(*object, "count")).as<double>() > 300)
                document = with(document, object->id + ".count=300");
        }
    }
    void TearDown() override { useSimdTargets(0); }

    model::DocumentPtr document;
    SeededRandom rng{7};
};

TEST_P(Determinism, AnySeekOrderOnAnyThreadsAndSimdTarget) {
    const std::vector<std::uint64_t> hashes = sequentialFrameHashes(document);
    ASSERT_NE(hashes.front(), hashes[17]);
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();

    // SIMD targets alternate between one thread with few checkpoints and two threads with many.
    for (std::size_t run = 0; run < std::max<std::size_t>(targets.size(), 2); ++run) {
        const std::int64_t target = targets[run % targets.size()];
        const int threads = run % 2 == 0 ? 1 : 2;
        SCOPED_TRACE(testing::Message() << hwy::TargetName(target) << ", threads: " << threads);
        useSimdTargets(target);
        const ThreadLimit limit(threads);
        sim::SeekableSimulation simulation(
            document, threads == 1 ? 300'000 : sim::SeekableSimulation::defaultBudgetBytes);
        expectRandomSeeksMatch(simulation, hashes, rng);
    }
}

TEST_P(Determinism, EditsAndUndo) {
    // An edit may add mutual gravitation, which would take minutes over a dense effect.
    for (const model::ObjectPtr& object : std::vector(document->objects())) {
        if (object->kind().key == "emitter")
            document = with(document, object->id + ".max_particles=400");
    }
    const std::vector<std::uint64_t> hashes = sequentialFrameHashes(document);
    sim::SeekableSimulation simulation(document);
    model::UndoHistory history(document);
    for (int round = 0; round < 40; ++round) {
        if (history.stepCount() > 3 || rng.below(4) == 0) {
            history.undo();
        } else {
            history.preview(randomlyEdited(rng, history.current()));
            history.commit("Edit");
        }
        simulation.setDocument(history.current());
        const double seconds = rng.between(0, playedSeconds);
        ASSERT_EQ(sim::hashOf(simulation.frameAt(toTicks(seconds))),
                  sim::hashOf(frameAt(history.current(), seconds)))
            << "round " << round;
    }

    while (history.undoLabel())
        history.undo();
    simulation.setDocument(history.current());
    expectRandomSeeksMatch(simulation, hashes, rng);
}

std::string sceneName(const testing::TestParamInfo<std::string>& scene) {
    const std::filesystem::path path(scene.param);
    std::string name = path.parent_path().filename().string() + '_' + path.stem().stem().string();
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Bundled, Determinism, testing::ValuesIn(bundledSceneFiles()), sceneName);
INSTANTIATE_TEST_SUITE_P(Shared, Determinism,
                         testing::Values(sourcePath("../shared/scenes/comet.ember.json")),
                         sceneName);

TEST(ManyChunks, GiveTheSameFrameOnAnyNumberOfThreads) {
    const model::DocumentPtr document =
        scene(R"({"id": "g", "kind": "gravity"}, {"id": "s", "kind": "emitter"},
        {"id": "f", "kind": "shape", "shape": "plane", "extent": [9, 0, 9], "collides": true},
        {"id": "e", "kind": "emitter", "position": [0, 1, 0], "spread": 180, "bursts": [{"count": 70001}],
         "spawns": [{"on": "collision", "emitter": "s"}]})");
    const std::uint64_t parallel = sim::hashOf(frameAt(document, 0.51));
    const ThreadLimit limit(1);
    EXPECT_EQ(sim::hashOf(frameAt(document, 0.51)), parallel);
}

TEST(FrameRate, DoesNotChangeTheSimulation) {
    const model::DocumentPtr document =
        sceneFile(sourcePath("assets/examples/spark-trail.ember.json"));
    std::set<std::uint64_t> hashes;
    for (const int fps : {24, 30, 60}) {
        sim::SeekableSimulation simulation(with(document, "scene.fps=" + std::to_string(fps)));
        for (int frame = 0; frame < fps * 3 / 2; ++frame)
            simulation.frameAt(Rate(fps).timeOf(frame));
        hashes.insert(sim::hashOf(simulation.frameAt(toTicks(1.5))));
    }
    EXPECT_EQ(hashes.size(), 1U);
}

} // namespace
} // namespace ember::test
