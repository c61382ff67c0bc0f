#include "core/hash.h"
#include "core/parallel.h"
#include "io/files/scene_file.h"
#include "io/scene/overrides.h"
#include "kinds/flocks/flock.h"
#include "sim/frame_pool.h"
#include "sim/seekable_simulation.h"
#include "tests/benchmarks/workloads.h"

/// Usage: engine_benchmark WORKLOAD [COUNT]
///
/// Steps go through `SeekableSimulation`, as in the editor, and are timed as a mean so that the
/// cost of checkpoints is included. Each workload checks its result against a formula.
namespace ember::bench {
namespace {

double millisecondsPerStep(sim::SeekableSimulation& simulation, int first, int count) {
    simulation.advanceTo(stepTime(first));
    return measureMilliseconds([&] {
               for (int step = first + 1; step <= first + count; ++step)
                   simulation.advanceTo(stepTime(step));
           }) /
           count;
}

double meanOf(
    const sim::InstanceBatch& instances,
    const std::function<double(const glm::dvec3& position, const glm::dvec3& velocity)>& measure) {
    double sum = 0;
    for (std::size_t i = 0; i < instances.count(); ++i)
        sum += measure(instances.positions[i], instances.velocities[i]);
    return sum / static_cast<double>(instances.count());
}

/// Times steps from `first` on, and the building of the frame after them.
void benchmarkPlayback(const std::string& name, const model::DocumentPtr& document, int first,
                       int count, const std::function<bool(const sim::Frame&)>& isCorrect) {
    sim::SeekableSimulation simulation(document);
    const double step = millisecondsPerStep(simulation, first, count);
    const double frame = medianOf(5, [&](int) {
        return measureMilliseconds([&] { simulation.frameAt(stepTime(first + count)); });
    });
    const double checkpoints = static_cast<double>(simulation.checkpointBytes()) / (1 << 20);
    report(name,
           {{"ms", step},
            {"frame_ms", frame},
            {"checkpoint_mib", checkpoints},
            {"peak_mib", peakMebibytes()}},
           isCorrect(simulation.frameAt(stepTime(first + count))));
}

/// Whether the fountain's particle count and vertical velocities match the analytic solution.
bool matchesAnalyticFall(const sim::Frame& frame, std::size_t count, double drag,
                         const model::ObjectId& id = "e") {
    const sim::InstanceBatch& instances = frame.find(id)->instances.value();
    const double launchSpeed = 2.5 * (1 + std::sqrt(0.5)) / 2;
    double totalError = 0;
    for (std::size_t i = 0; i < instances.count(); ++i)
        totalError +=
            instances.velocities[i].y -
            ((launchSpeed + 9.81 / drag) * std::exp(-drag * instances.ages[i]) - 9.81 / drag);
    return std::abs(static_cast<double>(instances.count()) / static_cast<double>(count) - 1) <
               0.01 &&
           std::abs(totalError) < 0.05 * static_cast<double>(count);
}

std::string streamOf(int count) {
    return fmt::format(R"("rate": {}, "lifetime": 1)", count);
}

/// Blender's script times the same half second, in which the particles first reach the ground.
void storm(const std::string& name, int count, int first) {
    const model::DocumentPtr document = sceneOf(
        fountainOf(burstOf(count)) +
        R"(, {"id": "gusts", "kind": "turbulence", "strength": 5, "size": 1}, {"id": "swirl", "kind": "vortex", "strength": 2},
        {"id": "ground", "kind": "shape", "shape": "plane", "extent": [1000, 0, 1000], "collides": true, "restitution": 0.6, "friction": 0})");
    benchmarkPlayback(name, document, first, 32, [&](const sim::Frame& frame) {
        const sim::InstanceBatch& instances = frame.find("e")->instances.value();
        return std::ssize(instances.ids) == count &&
               meanOf(instances, [](auto position, auto) { return position.y < -1e-3; }) == 0 &&
               meanOf(instances, [](auto position, auto velocity) {
                   return glm::cross(position, velocity).y;
               }) > 0.1;
    });
}

/// The initial density gives each agent 27 neighbours.
void flock(const std::string& name, int count, int first) {
    const model::DocumentPtr document = sceneOf(fmt::format(
        R"({{"id": "e", "kind": "flock", "count": {0}, "extent": [{1}, {1}, {1}], "max_speed": 2,
        "separation": {{"weight": 1.5, "distance": 1, "angle": 360}}, "alignment": {{"weight": 1, "distance": 1, "angle": 360}},
        "cohesion": {{"weight": 1, "distance": 1, "angle": 360}}}})",
        count, 19.1 * std::cbrt(count / 50'000.0)));
    benchmarkPlayback(name, document, first, 32, [&](const sim::Frame& frame) {
        const sim::InstanceBatch& instances = frame.find("e")->instances.value();
        return std::ssize(instances.ids) == count &&
               meanOf(instances, [](auto, auto velocity) {
                   return std::abs(glm::length(velocity) - 1) > 1e-3 &&
                          glm::length(velocity) < 2.001;
               }) > 0.9;
    });
}

/// The same agents with the default rules, spread out and in the default box.
void crowded(int count) {
    const auto millisecondsIn = [&](double side) {
        sim::SeekableSimulation simulation(sceneOf(fmt::format(
            R"({{"id": "e", "kind": "flock", "count": {0}, "extent": [{1}, {1}, {1}]}})", count,
            side)));
        const double taken = millisecondsPerStep(simulation, 1, 16);
        return std::pair(
            taken,
            std::ssize(simulation.frameAt(stepTime(17)).find("e")->instances.value().ids) == count);
    };
    const auto [spread, spreadIsWhole] =
        millisecondsIn(19.1 * flocks::Flock().cohesion.radius * std::cbrt(count / 50'000.0));
    const auto [dense, denseIsWhole] = millisecondsIn(4);
    report("crowded", {{"ms", dense}, {"spread_ms", spread}}, spreadIsWhole && denseIsWhole);
}

/// The fountain that three.quarks is timed on. Each frame is a step and its instances, and is
/// `offset` steps after a whole one. The time is a median, as that of three.quarks is.
void wholeFrames(const std::string& name, int count, int threads, double offset) {
    const ThreadLimit limit(threads);
    sim::SeekableSimulation simulation(sceneOf(fmt::format(
        R"({{"id": "g", "kind": "gravity"}}, {{"id": "e", "kind": "emitter", "rate": {}, "lifetime": 2, "max_particles": 20000000,
        "shape": "disc", "radius": 0.1, "speed": {{"min": 7, "max": 10}}, "spread": 11.5, "size": 0.1, "size_over_life": [[0, 1], [0.5, 0.65], [1, 0]],
        "color_over_life": [[0, [1, 1, 0, 1]], [1, [1, 0, 0, 0]]]}})",
        count / 2)));
    const auto timeOf = [&](int step) { return stepTime(step) + toTicks(offset / 60); };
    sim::Frame frame = simulation.frameAt(timeOf(199));
    constexpr int frames = 240;
    double total = 0;
    const double median = medianOf(frames, [&](int i) {
        const double taken =
            measureMilliseconds([&] { frame = simulation.frameAt(timeOf(200 + i)); });
        total += taken;
        return taken;
    });

    const sim::InstanceBatch& instances = frame.find("e")->instances.value();
    bool isCorrect = std::abs(static_cast<double>(instances.count()) / count - 1) < 0.01;
    for (std::size_t i = 0; i < instances.count(); ++i)
        isCorrect =
            isCorrect && std::abs(instances.colors[i].a - (1 - instances.ages[i] / 2)) < 1e-4;
    report(name, {{"ms", median}, {"mean_ms", total / frames}}, isCorrect);
}

/// As many emitters as colliders. The time is from the document to its frame at a quarter second.
void colliders(int count) {
    std::string objects = R"({"id": "g", "kind": "gravity"})";
    for (int i = 0; i < count; ++i)
        objects += fmt::format(
            R"(, {{"id": "e{0}", "kind": "emitter", "rate": 10, "spread": 30}}, {{"id": "s{0}", "kind": "shape", "collides": true, "position": [{1}, -2, 0]}})",
            i, 2 * i);
    const model::DocumentPtr document = sceneOf(objects);
    sim::Frame frame;
    const double taken = medianOf(9, [&](int) {
        return measureMilliseconds(
            [&] { frame = sim::SeekableSimulation(document).frameAt(stepTime(15)); });
    });
    report("colliders", {{"ms", taken}}, frame.find("e0")->instances.value().count() == 2);
}

/// Ten curves to an object, with a key on every sixth frame. There are no steps, so frames are
/// timed.
void curves(int count) {
    const model::Kind& group = *kinds::allKinds().find("group");
    std::vector<model::ObjectPtr> objects;
    std::uint64_t draws = 0;
    for (int i = 0; i < count / 10; ++i) {
        auto object = std::make_shared<model::Object>(std::to_string(i), group);
        for (const char* path :
             {"position.x", "position.y", "position.z", "rotation.x", "rotation.y", "rotation.z",
              "scale.x", "scale.y", "scale.z", "shear.x"}) {
            std::vector<curves::Key> keys(100);
            for (std::int64_t k = 0; k < 100; ++k)
                keys[k] = {stepTime(6 * k),
                           {0.5 + 1.5 * hashToUnitInterval(hashCombine(1, ++draws)), 0, 0, 0}};
            object->setTrack(*model::PropertyPath::find(group, path),
                             {model::TrackType::Number, keys});
        }
        objects.push_back(object);
    }
    model::Document document;
    document.setObjects(objects);
    sim::SeekableSimulation simulation(model::publish(document));
    const double each = medianOf(300, [&](int frame) {
        return measureMilliseconds([&] { simulation.frameAt(stepTime(10 + frame)); });
    });
    const sim::Frame onKeys = simulation.frameAt(stepTime(60));
    report("curves", {{"ms", each}, {"peak_mib", peakMebibytes()}},
           std::ranges::all_of(objects, [&](const model::ObjectPtr& object) {
               return onKeys.objects[document.indexOf(object->id)].pose.position().x ==
                      object->track("position.x")->keys()[10].value.x;
           }));
}

/// The time in milliseconds from an edit of the drag coefficient to the updated frame.
double timeEditToFrame(const std::string& emission, int count, int step, bool& isCorrect) {
    sim::SeekableSimulation simulation(sceneOf(fountainOf(emission), 600));
    simulation.frameAt(stepTime(step));
    return medianOf(5, [&](int round) {
        const double drag = 0.6 + 0.1 * round;
        const model::DocumentPtr edited = sceneOf(fountainOf(emission, drag), 600);
        sim::Frame frame;
        const double taken = measureMilliseconds([&] {
            simulation.setDocument(edited);
            frame = simulation.frameAt(stepTime(step));
        });
        isCorrect = isCorrect && matchesAnalyticFall(frame, count, drag);
        return taken;
    });
}

/// Measures the maximum steps per seek, once checkpoints have been built around minute 5.
void scrub(int count) {
    const model::DocumentPtr document = sceneOf(fountainOf(burstOf(count, 1000)), 600);
    sim::SeekableSimulation simulation(document);
    constexpr int playhead = 18'007;
    const auto maxSeekSteps = [&](int reach, int tries) {
        double worst = 0;
        for (int i = 0; i < tries; ++i) {
            simulation.advanceTo(stepTime(playhead));
            simulation.precomputeCheckpoints(stepTime(playhead), [] { return false; });
            const std::int64_t before = simulation.stepsTaken();
            simulation.advanceTo(
                stepTime(playhead - reach + static_cast<int>(hashCombine(7, i) % (2 * reach + 1))));
            worst = std::max(worst, static_cast<double>(simulation.stepsTaken() - before));
        }
        return worst;
    };
    const std::map<std::string, double> metrics{
        {"near_steps", maxSeekSteps(300, 200)},
        {"far_steps", maxSeekSteps(17'990, 60)},
        {"checkpoint_mib", static_cast<double>(simulation.checkpointBytes()) / (1 << 20)}};
    report("scrub", metrics, matchesAnalyticFall(simulation.frameAt(stepTime(30'000)), count, 0.5));
}

void emitters(int count) {
    std::string objects = fountainOf(streamOf(1000));
    for (int i = 1; i < count; ++i)
        objects.append(",").append(fountainOf(streamOf(1000), 0.5, std::to_string(i)));
    benchmarkPlayback("emitters", sceneOf(objects), 65, 64, [](const sim::Frame& frame) {
        return matchesAnalyticFall(frame, 1000, 0.5, "1");
    });
}

/// 500 instances beside one effect. Each frame is a step and its instance arrays, and is
/// held until the next is ready, as in the editor. The steps are a multiple of the spacing of the
/// checkpoints, so that both pay their share of those.
void instances(int count) {
    constexpr int steps = 128;
    const auto millisecondsPerFrame = [&](int copies, bool& isCorrect) {
        sim::SeekableSimulation simulation(effectInstancesOf(count, copies));
        simulation.advanceTo(stepTime(64));
        sim::FramePool frames;
        sim::FramePtr shown;
        const double taken = measureMilliseconds([&] {
            for (int step = 65; step < 65 + steps; ++step) {
                const std::shared_ptr<sim::Frame> frame = frames.take();
                simulation.advanceAndWrite(stepTime(step), *frame);
                shown = frame;
            }
        });
        isCorrect = isCorrect && showsParticles(*shown, count);
        return taken / steps;
    };

    bool isCorrect = true;
    const std::map<std::string, double> metrics{{"single_ms", millisecondsPerFrame(1, isCorrect)},
                                                {"ms", millisecondsPerFrame(500, isCorrect)}};
    report("instances", metrics, isCorrect);
}

/// The stiffness-to-mass ratio is the same at any size, so the substep count is too.
void cloth(int count) {
    const long side = std::lround(std::sqrt(count));
    const model::DocumentPtr document = sceneOf(fmt::format(
        R"({{"id": "g", "kind": "gravity"}}, {{"id": "e", "kind": "soft", "points": {0}, "extent": [{1}, {1}, 1], "mass": {2},
        "stiffness": {3}, "rotation": [90, 0, 0], "pins": [{{}}]}})",
        side, static_cast<double>(side) / 20, count / 1000.0, 5 * side));
    benchmarkPlayback("cloth", document, 2, 16, [](const sim::Frame& frame) {
        return frame.find("e")->bounds().min.y < -0.15;
    });
}

void machines(int count) {
    const model::DocumentPtr document = sceneOf(fmt::format(
        R"({{"id": "e", "kind": "character", "rig": "extra", "count": {0}, "extent": [{1}, 0, {1}], "machine": "m", "gaits": {{"idle": "idle", "walk": "walk"}}}},
        {{"id": "m", "kind": "machine", "states": [{{"name": "rest"}}, {{"name": "roam", "entry": [{{"type": "steer", "steering": "wander"}}]}}], "transitions": [
        {{"from": "rest", "to": "roam", "conditions": [{{"type": "timer", "seconds": 0.5}}]}}]}})",
        count, 2 * std::sqrt(count)));
    benchmarkPlayback("machines", document, 10, 48, [&](const sim::Frame& frame) {
        return std::ranges::count(frame.find("e")->instances.value().labels, "roam") == count;
    });
}

/// Times the later half of the example's frames, as the peer's script does, but as a mean. The box
/// is made `enlargement` times as large, with cells of the same size.
void plume(const std::string& name, int resolution, int enlargement) {
    constexpr int frames = 40;
    Result<model::Document> document = io::loadScene(PLUME_FILE, kinds::allKinds());
    for (const std::string& assignment :
         {fmt::format("fluid.resolution={}", resolution * enlargement),
          fmt::format("fluid.extent=[{0},{0},{0}]", 2 * enlargement)})
        document = io::withOverride(*document, assignment, "/");
    sim::SeekableSimulation simulation(model::publish(*document));
    simulation.frameAt(Rate(24).timeOf(frames / 2));

    sim::Frame frame;
    std::size_t stateBytes = 0;
    const double taken = measureMilliseconds([&] {
        for (int number = frames / 2 + 1; number <= frames; ++number) {
            frame = simulation.frameAt(Rate(24).timeOf(number));
            stateBytes += simulation.instance().state(0).bytes();
        }
    });
    const volumes::Volume& volume = *frame.find("fluid")->volume;
    const auto smoky = static_cast<double>(
        std::ranges::count_if(volume.extinction, [](float smoke) { return smoke > 8 * 0.01F; }));
    report(name,
           {{"ms", 2 * taken / frames},
            {"state_mib", 2.0 * static_cast<double>(stateBytes) / frames / (1 << 20)},
            {"smoke_cells", smoky},
            {"peak_mib", peakMebibytes()}},
           smoky > 0 && std::ranges::max(volume.heat) > 0.5F);
}

void run(const std::string& name, int count) {
    const auto falls = [&](const sim::Frame& frame) {
        return matchesAnalyticFall(frame, count, 0.5);
    };
    bool isCorrect = true;
    const std::map<std::string, std::function<void()>> workloads{
        {"fountain",
         [&] { benchmarkPlayback(name, sceneOf(fountainOf(burstOf(count))), 10, 256, falls); }},
        {"stream",
         [&] { benchmarkPlayback(name, sceneOf(fountainOf(streamOf(count))), 65, 256, falls); }},
        {"storm", [&] { storm(name, count, 40); }},
        {"settled", [&] { storm(name, count, 400); }},
        {"flock", [&] { flock(name, count, 5); }},
        {"clumped", [&] { flock(name, count, 400); }},
        {"crowded", [&] { crowded(count); }},
        {"frames", [&] { wholeFrames(name, count, 1, 0); }},
        {"between", [&] { wholeFrames(name, count, 2, 0.4); }},
        {"colliders", [&] { colliders(count); }},
        {"curves", [&] { curves(count); }},
        {"seek",
         [&] {
             const double taken = timeEditToFrame(burstOf(count), count, 300, isCorrect);
             report(name, {{"ms", taken}}, isCorrect);
         }},
        {"late",
         [&] {
             const std::map<std::string, double> metrics{
                 {"early_ms", timeEditToFrame(streamOf(count), count, 600, isCorrect)},
                 {"ms", timeEditToFrame(streamOf(count), count, 36'000, isCorrect)}};
             report(name, metrics, isCorrect);
         }},
        {"scrub", [&] { scrub(count); }},
        {"emitters", [&] { emitters(count); }},
        {"instances", [&] { instances(count); }},
        {"plume", [&] { plume(name, count, 1); }},
        {"plume-in-large-box", [&] { plume(name, count, 4); }},
        {"cloth", [&] { cloth(count); }},
        {"machines", [&] { machines(count); }}};
    workloads.at(name)();
}

} // namespace
} // namespace ember::bench

int main(int count, char** argv) try {
    ember::bench::run(count > 1 ? argv[1] : "", count > 2 ? std::stoi(argv[2]) : 100'000);
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
