#include "tests/support/exports.h"
#include "tests/support/runtime.h"

#include <thread>

namespace ember::test {
namespace {

/// A game's allocator, which counts and can be told to fail.
struct CountingAllocator {
    std::size_t calls = 0;
    std::size_t bytesHeld = 0;
    std::size_t peakBytes = 0;
    std::size_t failsFromCall = SIZE_MAX;

    EmberContextOptions options(std::size_t limit = 0) {
        const auto allocate = [](void* user, std::size_t bytes) -> void* {
            auto& self = *static_cast<CountingAllocator*>(user);
            if (self.calls++ >= self.failsFromCall)
                return nullptr;
            self.peakBytes = std::max(self.peakBytes, self.bytesHeld += bytes);
            return std::malloc(bytes);
        };
        const auto release = [](void* user, void* block, std::size_t bytes) {
            static_cast<CountingAllocator*>(user)->bytesHeld -= bytes;
            std::free(block);
        };
        return {allocate, release, nullptr, this, limit};
    }
};

TEST(RuntimeMemory, SteadyPlayAllocatesNothingAndAllIsGivenBack) {
    for (const char* name : {"campfire", "torch", "portal", "magic-trail", "rain", "hex-shield",
                             "insects-round-a-lamp"}) {
        CountingAllocator allocator;
        {
            Game game(sceneFile(presetFile(name)), allocator.options());
            EmberInstance* instance = game.spawn();
            const auto moveAndDraw = [&](double time) {
                setTransform(instance, translation({std::sin(time), 0, 0}));
                game.draw();
            };
            game.play(15, moveAndDraw);
            const std::size_t calls = allocator.calls;
            game.play(5, moveAndDraw);
            EXPECT_GT(calls, 0U);
            EXPECT_EQ(allocator.calls, calls) << name;
        }
        EXPECT_EQ(allocator.bytesHeld, 0U) << name;
    }
}

TEST(RuntimeMemory, AnEffectThatPassesTheLimitFailsAndRestarts) {
    constexpr std::size_t limit = 8 << 20;
    CountingAllocator allocator;
    Game game(
        scene(
            R"({"id": "e", "kind": "emitter", "rate": 500000, "lifetime": 9, "max_particles": 2000000})"),
        allocator.options(limit));
    EmberInstance* instance = game.spawn();
    EXPECT_EQ(emberInstanceSeek(instance, 4), EmberStatusOutOfMemory);
    EXPECT_THAT(game.error(), testing::HasSubstr("limit"));
    EXPECT_LE(allocator.peakBytes, limit + 4096);

    game.throwUnlessOk(emberInstanceUpdate(instance, 0.01));
    EXPECT_NEAR(static_cast<double>(objectOf(instance).count), 5000, 1);
}

TEST(RuntimeMemory, RunningOutAtAnyPointIsAnErrorAndLeaksNothing) {
    const model::DocumentPtr document = sceneFile(presetFile("fire-bolt"));
    for (std::size_t failing = 0;; failing += 1 + failing / 40) {
        CountingAllocator allocator{.failsFromCall = failing};
        try {
            Game game(document, allocator.options());
            game.spawn();
            game.play(0.2);
            game.draw();
            EXPECT_LE(allocator.calls, failing) << "a failed allocation was not reported";
        } catch (const std::runtime_error& error) {
            EXPECT_THAT(error.what(), testing::AnyOf(testing::HasSubstr("no more memory"),
                                                     testing::HasSubstr("no context")));
        }
        ASSERT_EQ(allocator.bytesHeld, 0U) << failing;
        if (allocator.calls <= failing)
            break;
    }
}

TEST(RuntimeThreads, AParallelForChangesNoResult) {
    std::atomic<int> calls = 0;
    const auto parallelFor = [](void* user, std::size_t count, EmberTask task, void* data) {
        ++*static_cast<std::atomic<int>*>(user);
        const auto runEverySecond = [=](std::size_t first) {
            for (std::size_t i = first; i < count; i += 2)
                task(data, count - 1 - i);
        };
        const std::jthread other(runEverySecond, 1);
        runEverySecond(0);
    };
    for (const int instances : {1, 5}) {
        const model::DocumentPtr document =
            scene(fmt::format(R"({{"id": "t", "kind": "turbulence"}},
            {{"id": "e", "kind": "emitter", "rate": {}, "spread": 90, "max_particles": 100000}})",
                              100'000 / instances));
        Game serial(document);
        Game parallel(document, {nullptr, nullptr, parallelFor, &calls, 0});
        std::vector<std::pair<EmberInstance*, EmberInstance*>> pairs(instances);
        for (int i = 0; i < instances; ++i)
            pairs[i] = {serial.spawn(i), parallel.spawn(i)};
        calls = 0;
        serial.play(0.5);
        parallel.play(0.5);
        EXPECT_GT(calls, 0);
        for (const auto& [expected, actual] : pairs)
            EXPECT_TRUE(positionsOf(actual) == positionsOf(expected));
    }
}

TEST(RuntimeThreads, ContextsOnDifferentThreadsShareNothing) {
    const model::DocumentPtr document = sceneFile(presetFile("fire-bolt"));
    const auto drawnFloats = [&] {
        Game game(document);
        game.spawn();
        game.play(1);
        std::vector<float> floats;
        const EmberDrawData& data = game.draw();
        for (const EmberBatch& batch : std::span(data.batches, data.batchCount))
            std::copy_n(batch.instances, batch.instanceCount * batch.floatsPerInstance,
                        std::back_inserter(floats));
        return floats;
    };
    std::array<std::vector<float>, 4> results;
    {
        std::array<std::jthread, 4> threads;
        for (std::size_t i = 0; i < threads.size(); ++i)
            threads[i] = std::jthread([&, i] { results[i] = drawnFloats(); });
    }
    ASSERT_FALSE(results[0].empty());
    EXPECT_THAT(results, testing::Each(drawnFloats()));
}

} // namespace
} // namespace ember::test
