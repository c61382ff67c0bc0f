// Times the game runtime through its C API, on one thread: 1,000 instances of a fountain, and one
// instance with as many particles. Usage: runtime_benchmark PARTICLES_IN_EACH
#include "tests/support/runtime.h"

#include <fmt/format.h>

#include <chrono>

namespace {

using namespace ember::test;

/// The medians for one frame at 60 Hz, in milliseconds.
struct FrameTimes {
    double update;
    double whole;
    std::size_t particles;
};

FrameTimes timeFountains(int instances, int particlesInEach) {
    Game game(scene(fmt::format(R"({{"id": "g", "kind": "gravity"}},
        {{"id": "e", "kind": "emitter", "rate": {}, "lifetime": 2, "speed": {{"min": 7, "max": 10}}, "spread": 11, "max_particles": 2000000,
          "size_over_life": [[0, 1], [1, 0]], "color_over_life": [[0, [1, 1, 0, 1]], [1, [1, 0, 0, 0]]]}})",
                                particlesInEach / 2.0)));
    for (int i = 0; i < instances; ++i)
        setTransform(game.spawn(i + 1), translation({i % 32, 0, -i / 32}));
    game.play(3);

    std::array<std::vector<double>, 2> times;
    std::size_t particles = 0;
    for (int frame = 0; frame < 101; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        const auto elapsed = [&] {
            return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() -
                                                             start)
                .count();
        };
        game.play(1.0 / 60);
        times[0].push_back(elapsed());
        particles = game.draw().batches[0].instanceCount;
        times[1].push_back(elapsed());
    }
    for (std::vector<double>& each : times)
        std::ranges::sort(each);
    return {times[0][50], times[1][50], particles};
}

} // namespace

int main(int count, char** arguments) try {
    constexpr int instances = 1000;
    const int each = count > 1 ? std::stoi(arguments[1]) : 100;
    const FrameTimes many = timeFountains(instances, each);
    const FrameTimes one = timeFountains(1, instances * each);
    const bool isRight =
        std::max(many.particles, one.particles) - std::min(many.particles, one.particles) <=
        instances;
    fmt::print(R"({{"update_ms": {}, "single_update_ms": {}, "ms": {}, "single_ms": {}, "ok": {}}})"
               "\n",
               many.update, one.update, many.whole, one.whole, isRight);
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
