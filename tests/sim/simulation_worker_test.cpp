#include "authoring/simulation_worker.h"
#include "core/parallel.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <future>

namespace ember::test {
namespace {

/// TSan cannot see how oneTBB hands work over, so here the worker is the only other thread.
class WorkerThread : public testing::Test {
    ThreadLimit limit_{1};
};

model::DocumentPtr slowFountain() {
    return scene(R"({"id": "g", "kind": "gravity"},
        {"id": "floor", "kind": "shape", "shape": "plane", "collides": true},
        {"id": "e", "kind": "emitter", "position": [0, 1, 0], "rate": 50, "lifetime": 20})");
}

TEST_F(WorkerThread, TheLatestRequestWins) {
    const model::DocumentPtr document = slowFountain();
    std::promise<void> busy;
    std::promise<void> release;
    std::promise<authoring::SimulationWorker::Reply> second;
    std::once_flag once;
    authoring::SimulationWorker worker(
        kinds::allAuthoring(), [&](const authoring::SimulationWorker::Reply& reply) {
            if (reply.request.time != 0)
                return std::call_once(once, [&] { second.set_value(reply); });
            busy.set_value();
            release.get_future().wait();
        });

    worker.request({document, 0});
    busy.get_future().wait();
    for (int seconds = 1; seconds <= 5; ++seconds)
        worker.request({document, toTicks(seconds)});
    release.set_value();
    EXPECT_EQ(sim::hashOf(*second.get_future().get().frame), sim::hashOf(frameAt(document, 5)));
}

TEST_F(WorkerThread, ReportsRunningOutOfMemoryAndAnswersTheNextRequest) {
    using Reply = authoring::SimulationWorker::Reply;
    std::promise<Reply> failed;
    std::promise<Reply> recovered;
    std::once_flag once;
    authoring::SimulationWorker worker(kinds::allAuthoring(), [&](const Reply& reply) {
        if (reply.ranOutOfMemory)
            failed.set_value(reply);
        else if (reply.request.time == toTicks(1))
            throw std::bad_alloc();
        else
            std::call_once(once, [&] { recovered.set_value(reply); });
    });

    const model::DocumentPtr document = slowFountain();
    worker.request({document, toTicks(1)});
    EXPECT_TRUE(failed.get_future().get().frame->objects.empty());
    worker.request({document, toTicks(2)});
    EXPECT_EQ(sim::hashOf(*recovered.get_future().get().frame), sim::hashOf(frameAt(document, 2)));
}

TEST_F(WorkerThread, AbandonsALongSeekThatIsNoLongerWanted) {
    std::promise<Ticks> first;
    std::once_flag once;
    authoring::SimulationWorker worker(
        kinds::allAuthoring(), [&](const authoring::SimulationWorker::Reply& reply) {
            std::call_once(once, [&] { first.set_value(reply.request.time); });
        });
    worker.request({with(slowFountain(), "e.rate=100000"), toTicks(maxSceneSeconds)});
    while (worker.progress() == 0)
        std::this_thread::yield();
    worker.request({slowFountain(), 1});
    EXPECT_EQ(first.get_future().get(), 1);
}

/// This thread simulates the same documents meanwhile, as an export does beside the viewport.
TEST_F(WorkerThread, DeliversCorrectFramesDuringRapidEdits) {
    using RequestKey = std::pair<model::DocumentPtr, Ticks>;
    std::mutex mutex;
    std::condition_variable arrived;
    std::map<RequestKey, std::uint64_t> delivered;
    std::map<RequestKey, std::uint64_t> expected;
    authoring::SimulationWorker worker(
        kinds::allAuthoring(), [&](const authoring::SimulationWorker::Reply& reply) {
            const std::scoped_lock lock(mutex);
            delivered[{reply.request.document, reply.request.time}] = sim::hashOf(*reply.frame);
            arrived.notify_one();
        });

    SeededRandom rng(5);
    for (const char* example : {"spark-trail", "guard", "paddle", "banking-plane", "flag", "pet"}) {
        model::DocumentPtr document =
            sceneFile(sourcePath(std::string("assets/examples/") + example + ".ember.json"));
        Ticks time = 0;
        for (int edit = 0; edit < 10; ++edit) {
            document = randomlyEdited(rng, document);
            time = toTicks(rng.between(0, 0.3));
            worker.request({document, time});
            expected[{document, time}] =
                sim::hashOf(sim::SeekableSimulation(document).frameAt(time));
        }
        std::unique_lock lock(mutex);
        arrived.wait(lock, [&] { return delivered.contains({document, time}); });
    }

    const std::scoped_lock lock(mutex);
    for (const auto& [key, hash] : delivered)
        EXPECT_EQ(hash, expected.at(key));
}

TEST(Progress, RisesEvenlyAsIslandsStepTogether) {
    sim::SeekableSimulation simulation(scene(
        R"({"id": "a", "kind": "flock", "count": 1}, {"id": "b", "kind": "flock", "count": 1})"));
    std::vector<double> fractions;
    simulation.advanceTo(ticksPerSecond, [&] {
        fractions.push_back(simulation.progress());
        return false;
    });
    ASSERT_GE(fractions.size(), 60U);
    for (std::size_t i = 0; i < fractions.size(); ++i)
        EXPECT_NEAR(fractions[i], static_cast<double>(i) / static_cast<double>(fractions.size()),
                    1e-9);
}

} // namespace
} // namespace ember::test
