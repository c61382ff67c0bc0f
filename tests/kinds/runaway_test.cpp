#include "io/assets/asset_loader.h"
#include "kinds/all_kinds.h"
#include "model/validation.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

using testing::HasSubstr;

TEST(Runaways, ACycleOfSubEmittersStopsAtTheParticleLimits) {
    const model::DocumentPtr cycle =
        scene(R"({"id": "e", "kind": "emitter", "max_particles": 5000, "bursts": [{"count": 1}],
         "spawns": [{"on": "flight", "emitter": "b", "count": 1000}]},
        {"id": "b", "kind": "emitter", "max_particles": 5000, "spawns": [{"on": "birth", "emitter": "e", "count": 1000000}]})");
    EXPECT_EQ(particlesAt(cycle, 0.2).count(), 5000U);
    EXPECT_THAT(warningsAt(cycle, 0.2), HasSubstr("limit of 5000 particles"));
    EXPECT_THAT(warningsAt(cycle, 0.2, "b"), HasSubstr("limit of 5000 particles"));
}

TEST(Runaways, TrailsHaveALimitOnPoints) {
    const model::DocumentPtr hairy = scene(
        R"({"id": "e", "kind": "emitter", "trail": "wake", "trail_points": 100, "bursts": [{"count": 900000}]})");
    EXPECT_EQ(particlesAt(hairy, 0).count(), 20'000U);
    EXPECT_THAT(warningsAt(hairy, 0), HasSubstr("lower trail_points"));
}

TEST(Runaways, ParticlesThatAnUnstableForceFlingsAwayAreDroppedWithAWarning) {
    const model::DocumentPtr stiff = scene(R"({"id": "f", "kind": "spring", "stiffness": 900000},
        {"id": "e", "kind": "emitter", "integrator": "euler", "bursts": [{"count": 5}]})");
    EXPECT_EQ(particlesAt(stiff, 1).count(), 0U);
    EXPECT_THAT(warningsAt(stiff, 1), HasSubstr("step_rate"));
}

/// Gives about a third of an object's numbers and choices a value from the edge of what they allow.
void pushToExtremes(SeededRandom& rng, const model::Document& document, model::Object& object) {
    const std::vector<double> edges{
        0, 0, 1e-30, -1e-9, model::maxPropertyValue, -model::maxPropertyValue, 1};
    for (const model::ValueType type : {model::ValueType::Choice, model::ValueType::Bool,
                                        model::ValueType::Number, model::ValueType::Curve}) {
        for (const model::PropertyPath& propertyPath : model::propertyPathsOfType(object, type)) {
            const model::Property& property = propertyPath.property();
            if (rng.below(3) > 0 || propertyPath.root().key == "pre_roll" ||
                propertyPath.root().key == "bursts")
                continue;
            const double edge = property.clamped(rng.pick(edges));
            if (type == model::ValueType::Number)
                object.setValue(propertyPath, edge);
            else if (type == model::ValueType::Curve)
                object.setValue(propertyPath,
                                curves::LifeCurve{curves::UnitCurve(
                                    {{0, edge}, {1, property.clamped(rng.pick(edges))}})});
            else
                object.setValue(propertyPath, randomValue(rng, property, document));
        }
    }
}

template <class Item, class Allocator>
bool allFinite(const std::vector<Item, Allocator>& items) {
    std::vector<float> numbers(items.size() * sizeof(Item) / sizeof(float));
    std::copy_n(reinterpret_cast<const float*>(items.data()), numbers.size(), numbers.begin());
    return std::all_of(numbers.begin(), numbers.end(), [](float x) { return std::isfinite(x); });
}

RC_GTEST_PROP(ExtremeSettings, PutNothingButFiniteNumbersInAFrame, (unsigned seed)) {
    SeededRandom rng(seed);
    const std::vector<std::string> forces{"gravity",    "drag",      "wind",       "wind_grid",
                                          "turbulence", "potential", "attractor",  "vortex",
                                          "spring",     "gather",    "gravitation"};
    for (int round = 0; round < 5; ++round) {
        model::Document document = *scene(fmt::format(
            R"({{"id": "f", "kind": "{}"}}, {{"id": "s", "kind": "shape", "collides": true}},
            {{"id": "e", "kind": "emitter", "rate": 90, "mesh": "s", "max_particles": 40, "bursts": [{{"count": 9}}],
              "spawns": [{{"on": "collision", "emitter": "b"}}, {{"on": "flight", "emitter": "b", "count": 9}}]}},
            {{"id": "b", "kind": "emitter", "max_particles": 40}})",
            rng.pick(forces)));
        for (const char* id : {"f", "s", "e", "b"})
            document.modify(id,
                            [&](model::Object& object) { pushToExtremes(rng, document, object); });

        const sim::Frame frame =
            frameAt(io::AssetLoader(kinds::allKinds()).resolveAssets(model::publish(document)),
                    rng.between(0, 0.3));
        for (const char* id : {"e", "b"}) {
            const sim::InstanceBatch& instances = particlesOf(frame, id);
            RC_ASSERT(allFinite(instances.positions) && allFinite(instances.velocities));
            RC_ASSERT(allFinite(instances.sizes) && allFinite(instances.colors) &&
                      allFinite(instances.frames));
            RC_ASSERT(allFinite(instances.angles) && allFinite(instances.orientations));
            if (const auto& ribbons = frame.find(id)->ribbons)
                RC_ASSERT(allFinite(ribbons->points));
        }
    }
}

} // namespace
} // namespace ember::test
