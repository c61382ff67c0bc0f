#include "core/hash.h"
#include "sim/simulation.h"
#include "tests/benchmarks/workloads.h"

/// Usage: engine_benchmark WORKLOAD [COUNT]
///
/// Steps go through `SeekableSimulation`, as in the editor, and are timed as a mean so that the
/// cost of checkpoints is included. Each workload checks its result against a formula.
namespace ember::bench {
namespace {

Ticks stepTime(std::int64_t step) {
    return Rate(60).timeOf(step);
}

double millisecondsAStep(Simulation& simulation, int first, int count) {
    simulation.advanceTo(stepTime(first));
    return millisecondsFor([&] {
               for (int step = first + 1; step <= first + count; ++step)
                   simulation.advanceTo(stepTime(step));
           }) /
           count;
}

double
meanOf(const Population& many,
       const std::function<double(const glm::dvec3& place, const glm::dvec3& velocity)>& measure) {
    double sum = 0;
    for (std::size_t i = 0; i < many.count(); ++i)
        sum += measure(many.positions[i], many.velocities[i]);
    return sum / static_cast<double>(many.count());
}

/// Times steps from `first` on, and the building of the frame after them.
void play(const std::string& name, const DocumentPtr& document, int first, int count,
          const std::function<bool(const Frame&)>& isRight) {
    Simulation simulation(document);
    const double step = millisecondsAStep(simulation, first, count);
    const double frame = medianOf(5, [&](int) {
        return millisecondsFor([&] { simulation.frameAt(stepTime(first + count)); });
    });
    const double checkpoints = static_cast<double>(simulation.checkpointBytes()) / (1 << 20);
    report(name,
           {{"ms", step},
            {"frame_ms", frame},
            {"checkpoint_mib", checkpoints},
            {"peak_mib", peakMebibytes()}},
           isRight(simulation.frameAt(stepTime(first + count))));
}

/// Whether the fountain's particle count and vertical velocities match the analytic solution.
bool fallsRightly(const Frame& frame, std::size_t count, double drag, const ObjectId& id = "e") {
    const Population& many = frame.find(id)->population.value();
    const double thrown = 2.5 * (1 + std::sqrt(0.5)) / 2;
    double miss = 0;
    for (std::size_t i = 0; i < many.count(); ++i)
        miss += many.velocities[i].y -
                ((thrown + 9.81 / drag) * std::exp(-drag * many.ages[i]) - 9.81 / drag);
    return std::abs(static_cast<double>(many.count()) / static_cast<double>(count) - 1) < 0.01 &&
           std::abs(miss) < 0.05 * static_cast<double>(count);
}

std::string streamOf(int count) {
    return fmt::format(R"("rate": {}, "lifetime": 1)", count);
}

/// Blender's script times the same half second, in which the particles first reach the ground.
void storm(const std::string& name, int count, int first) {
    const DocumentPtr document = sceneOf(
        fountainOf(burstOf(count)) +
        R"(, {"id": "gusts", "kind": "turbulence", "strength": 5, "size": 1}, {"id": "swirl", "kind": "vortex", "strength": 2},
        {"id": "ground", "kind": "shape", "shape": "plane", "extent": [1000, 0, 1000], "collides": true, "restitution": 0.6, "friction": 0})");
    play(name, document, first, 32, [&](const Frame& frame) {
        const Population& many = frame.find("e")->population.value();
        return std::ssize(many.ids) == count &&
               meanOf(many, [](auto place, auto) { return place.y < -1e-3; }) == 0 &&
               meanOf(many, [](auto place, auto velocity) {
                   return glm::cross(place, velocity).y;
               }) > 0.1;
    });
}

/// The initial density gives each agent 27 neighbours.
void flock(const std::string& name, int count, int first) {
    const DocumentPtr document = sceneOf(fmt::format(
        R"({{"id": "e", "kind": "flock", "count": {0}, "extent": [{1}, {1}, {1}], "max_speed": 2,
        "separation": {{"weight": 1.5, "distance": 1, "angle": 360}}, "alignment": {{"weight": 1, "distance": 1, "angle": 360}},
        "cohesion": {{"weight": 1, "distance": 1, "angle": 360}}}})",
        count, 19.1 * std::cbrt(count / 50'000.0)));
    play(name, document, first, 32, [&](const Frame& frame) {
        const Population& many = frame.find("e")->population.value();
        return std::ssize(many.ids) == count &&
               meanOf(many, [](auto, auto velocity) {
                   return std::abs(glm::length(velocity) - 1) > 1e-3 &&
                          glm::length(velocity) < 2.001;
               }) > 0.9;
    });
}

/// Ten curves to an object, with a key on every sixth frame. There are no steps, so frames are
/// timed.
void curves(int count) {
    const Kind& group = *allKinds().find("group");
    std::vector<ObjectPtr> objects;
    std::uint64_t draws = 0;
    for (int i = 0; i < count / 10; ++i) {
        auto object = std::make_shared<Object>(std::to_string(i), group);
        for (const char* path :
             {"position.x", "position.y", "position.z", "rotation.x", "rotation.y", "rotation.z",
              "scale.x", "scale.y", "scale.z", "shear.x"}) {
            std::vector<Key> keys(100);
            for (std::int64_t k = 0; k < 100; ++k)
                keys[k] = {stepTime(6 * k),
                           {0.5 + 1.5 * unitInterval(combine(1, ++draws)), 0, 0, 0}};
            object->setTrack(*Slot::find(group, path), {TrackType::Number, keys});
        }
        objects.push_back(object);
    }
    Document document;
    document.setObjects(objects);
    Simulation simulation(publish(document));
    const double each = medianOf(300, [&](int frame) {
        return millisecondsFor([&] { simulation.frameAt(stepTime(10 + frame)); });
    });
    const Frame onKeys = simulation.frameAt(stepTime(60));
    report("curves", {{"ms", each}, {"peak_mib", peakMebibytes()}},
           std::ranges::all_of(objects, [&](const ObjectPtr& object) {
               return onKeys.objects[document.indexOf(object->id)].pose.position().x ==
                      object->track("position.x")->keys()[10].value.x;
           }));
}

/// The time in milliseconds from an edit of the drag coefficient to the updated frame.
double editAndShow(const std::string& births, int count, int step, bool& isRight) {
    Simulation simulation(sceneOf(fountainOf(births), 600));
    simulation.frameAt(stepTime(step));
    return medianOf(5, [&](int round) {
        const double drag = 0.6 + 0.1 * round;
        const DocumentPtr edited = sceneOf(fountainOf(births, drag), 600);
        Frame frame;
        const double taken = millisecondsFor([&] {
            simulation.setDocument(edited);
            frame = simulation.frameAt(stepTime(step));
        });
        isRight = isRight && fallsRightly(frame, count, drag);
        return taken;
    });
}

/// Measures the maximum steps per seek, once checkpoints have been built around minute 5.
void scrub(int count) {
    const DocumentPtr document = sceneOf(fountainOf(burstOf(count, 1000)), 600);
    Simulation simulation(document);
    constexpr int playhead = 18'007;
    const auto mostSteps = [&](int reach, int tries) {
        double most = 0;
        for (int i = 0; i < tries; ++i) {
            simulation.advanceTo(stepTime(playhead));
            simulation.fillIn(stepTime(playhead), [] { return false; });
            const std::int64_t before = simulation.stepsTaken();
            simulation.advanceTo(
                stepTime(playhead - reach + static_cast<int>(combine(7, i) % (2 * reach + 1))));
            most = std::max(most, static_cast<double>(simulation.stepsTaken() - before));
        }
        return most;
    };
    const std::map<std::string, double> figures{
        {"near_steps", mostSteps(300, 200)},
        {"far_steps", mostSteps(17'990, 60)},
        {"checkpoint_mib", static_cast<double>(simulation.checkpointBytes()) / (1 << 20)}};
    report("scrub", figures, fallsRightly(simulation.frameAt(stepTime(30'000)), count, 0.5));
}

void emitters(int count) {
    std::string objects = fountainOf(streamOf(1000));
    for (int i = 1; i < count; ++i)
        objects.append(",").append(fountainOf(streamOf(1000), 0.5, std::to_string(i)));
    play("emitters", sceneOf(objects), 65, 64,
         [](const Frame& frame) { return fallsRightly(frame, 1000, 0.5, "1"); });
}

/// The stiffness-to-mass ratio is the same at any size, so the substep count is too.
void cloth(int count) {
    const long side = std::lround(std::sqrt(count));
    const DocumentPtr document = sceneOf(fmt::format(
        R"({{"id": "g", "kind": "gravity"}}, {{"id": "e", "kind": "soft", "points": {0}, "extent": [{1}, {1}, 1], "mass": {2},
        "stiffness": {3}, "rotation": [90, 0, 0], "pins": [{{}}]}})",
        side, static_cast<double>(side) / 20, count / 1000.0, 5 * side));
    play("cloth", document, 2, 16,
         [](const Frame& frame) { return frame.find("e")->bounds().low.y < -0.15; });
}

void machines(int count) {
    const DocumentPtr document = sceneOf(fmt::format(
        R"({{"id": "e", "kind": "character", "rig": "extra", "count": {0}, "extent": [{1}, 0, {1}], "machine": "m", "gaits": {{"idle": "idle", "walk": "walk"}}}},
        {{"id": "m", "kind": "machine", "states": [{{"name": "rest"}}, {{"name": "roam", "entry": [{{"type": "steer", "steering": "wander"}}]}}], "transitions": [
        {{"from": "rest", "to": "roam", "conditions": [{{"type": "timer", "seconds": 0.5}}]}}]}})",
        count, 2 * std::sqrt(count)));
    play("machines", document, 10, 48, [&](const Frame& frame) {
        return std::ranges::count(frame.find("e")->population.value().labels, "roam") == count;
    });
}

void run(const std::string& name, int count) {
    const auto falls = [&](const Frame& frame) { return fallsRightly(frame, count, 0.5); };
    bool isRight = true;
    const std::map<std::string, std::function<void()>> workloads{
        {"fountain", [&] { play(name, sceneOf(fountainOf(burstOf(count))), 10, 256, falls); }},
        {"stream", [&] { play(name, sceneOf(fountainOf(streamOf(count))), 65, 256, falls); }},
        {"storm", [&] { storm(name, count, 40); }},
        {"settled", [&] { storm(name, count, 400); }},
        {"flock", [&] { flock(name, count, 5); }},
        {"clumped", [&] { flock(name, count, 400); }},
        {"curves", [&] { curves(count); }},
        {"seek",
         [&] {
             const double taken = editAndShow(burstOf(count), count, 300, isRight);
             report(name, {{"ms", taken}}, isRight);
         }},
        {"late",
         [&] {
             const std::map<std::string, double> figures{
                 {"early_ms", editAndShow(streamOf(count), count, 600, isRight)},
                 {"ms", editAndShow(streamOf(count), count, 36'000, isRight)}};
             report(name, figures, isRight);
         }},
        {"scrub", [&] { scrub(count); }},
        {"emitters", [&] { emitters(count); }},
        {"cloth", [&] { cloth(count); }},
        {"machines", [&] { machines(count); }}};
    workloads.at(name)();
}

} // namespace
} // namespace ember::bench

int main(int count, char** words) try {
    ember::bench::run(count > 1 ? words[1] : "", count > 2 ? std::stoi(words[2]) : 100'000);
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
