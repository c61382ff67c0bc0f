#pragma once

#include "io/assets/asset_loader.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "sim/frame.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>

/// Helpers shared by the benchmarks. Each benchmark prints a line of JSON for `scripts/bench`.
namespace ember::bench {

inline double measureMilliseconds(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

inline Ticks stepTime(std::int64_t step) {
    return Rate(60).timeOf(step);
}

inline double peakMebibytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

inline double medianOf(int count, const std::function<double(int)>& measure) {
    std::vector<double> all(count);
    for (int i = 0; i < count; ++i)
        all[i] = measure(i);
    std::ranges::sort(all);
    return all[all.size() / 2];
}

inline model::DocumentPtr sceneOf(const std::string& objects, double seconds = 10) {
    const Result<model::Document> read = io::readScene(
        fmt::format(
            R"({{"format": "emberline", "version": 1, "fps": 60, "duration": {}, "objects": [{}]}})",
            seconds, objects),
        kinds::allKinds(), "/");
    if (!read)
        throw std::runtime_error(read.error().describe());
    return io::AssetLoader(kinds::allKinds()).resolveAssets(model::publish(*read));
}

/// `emission` holds the emitter's JSON fields for emission and lifetime.
inline std::string fountainOf(const std::string& emission, double drag = 0.5,
                              const std::string& id = "e") {
    return fmt::format(
               R"({{"id": "{0}", "kind": "emitter", "position": [0, 0.5, 0], "shape": "plane", "extent": [2, 0, 2], "max_particles": 20000000,
        "speed": {{"min": 1, "max": 4}}, "spread": 45, "size": 0.02, {1}}})",
               id, emission) +
           (id == "e"
                ? fmt::format(
                      R"(, {{"id": "g", "kind": "gravity"}}, {{"id": "air", "kind": "drag", "coefficient": {}}})",
                      drag)
                : "");
}

inline std::string burstOf(int count, double lifetime = 100) {
    return fmt::format(R"("bursts": [{{"count": {}}}], "lifetime": {})", count, lifetime);
}

/// Instances of a five-emitter effect, each with its own place and seed, and with `count` particles
/// in all. One copy is the effect itself.
inline model::DocumentPtr effectInstancesOf(int count, int copies) {
    std::string objects = fmt::format(
        R"({{"id": "g", "kind": "gravity"}}, {{"id": "source", "kind": "group", "visible": {}}})",
        copies == 1);
    for (int i = 0; i < 5; ++i)
        objects += fmt::format(
            R"(, {{"id": "e{}", "kind": "emitter", "parent": "source", "rate": {}, "lifetime": 1, "spread": 45, "speed": {{"min": 1, "max": 4}},
                "size_over_life": [[0, 1], [1, 0]], "color_over_life": [[0, [1, 1, 0, 1]], [1, [1, 0, 0, 0]]]}})",
            i, count / 5 / copies);
    for (int i = 0; i < copies && copies > 1; ++i)
        objects += fmt::format(
            R"(, {{"id": "fx{0}", "kind": "effect", "source": "source", "seed": {0}, "position": [{1}, 0, {2}]}})",
            i, i % 25, i / 25);
    return sceneOf(objects);
}

/// Whether a frame shows `count` particles, within 2%.
inline bool showsParticles(const sim::Frame& frame, int count) {
    double shown = 0;
    for (const sim::FrameObject& object : frame.objects) {
        if (object.visible && object.instances)
            shown += static_cast<double>(object.instances->count());
    }
    return std::abs(shown / count - 1) < 0.02;
}

inline void report(const std::string& name, const std::map<std::string, double>& metrics,
                   bool isCorrect) {
    fmt::print(R"({{"workload": "{}", "ok": {})", name, isCorrect);
    for (const auto& [key, value] : metrics)
        fmt::print(R"(, "{}": {:.4g})", key, value);
    fmt::print("}}\n");
}

} // namespace ember::bench
