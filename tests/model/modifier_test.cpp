#include "algo/noise/noise.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "model/curve_edits.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

using Type = model::Modifier::Type;

model::Track modified(const std::vector<curves::Key>& keys,
                      const std::vector<model::Modifier>& stack, curves::Extrapolation ends = {}) {
    return {model::TrackType::Number, keys, ends, stack};
}

double numberAt(const model::Track& track, double seconds) {
    return track.valueAt(toTicks(seconds)).x;
}

model::DocumentPtr sceneWithTrack(const std::string& path, const model::Track& track) {
    return edited(scene(R"({"id": "e", "kind": "emitter", "bursts": [{"time": 2}]})",
                        R"("markers": [{"time": 1}])"),
                  [&](model::Document& document) {
                      document.modify("e", [&](model::Object& object) {
                          object.setTrack(propertyPathOf(object, path), track);
                      });
                  });
}

TEST(Noise, IsZeroOnTheLatticeSmoothAndWithinItsAmplitude) {
    EXPECT_EQ(noise::perlinNoise(-3, 1), 0);
    const model::Track track = modified(
        {key(0, 5)}, {{.type = Type::Noise, .frequency = 3, .amplitude = 2, .octaves = 3}});
    double furthest = 0;
    for (int i = 0; i < 20'000; ++i) {
        furthest = std::max(furthest, std::abs(numberAt(track, i / 1000.0) - 5));
        ASSERT_LT(std::abs(numberAt(track, (i + 1) / 1000.0) - numberAt(track, i / 1000.0)), 0.04);
    }
    EXPECT_THAT(furthest, testing::AllOf(testing::Gt(0.8), testing::Le(2)));
}

TEST(Noise, FrequencyScalesTimeAndPersistenceWeighsOctaves) {
    const auto noise = [](double frequency, int octaves, double persistence) {
        return modified({key(0, 0)}, {{.type = Type::Noise,
                                       .frequency = frequency,
                                       .octaves = octaves,
                                       .persistence = persistence}});
    };
    EXPECT_NEAR(numberAt(noise(4, 2, 0.5), 0.3), numberAt(noise(2, 2, 0.5), 0.6), 1e-12);
    EXPECT_EQ(numberAt(noise(2, 5, 0), 0.3), numberAt(noise(2, 1, 0.5), 0.3));
}

TEST(Stepped, HoldsEachPoseForItsFramesEvenAtVideoRates) {
    const Rate rate(23.976);
    const model::Track track =
        modified({key(0, 0, curves::InterpolationMethod::Linear), key(1001, 24'000)},
                 {{.type = Type::Stepped, .frames = 3, .fps = 23.976}});
    for (int frame = 0; frame < 24'000; frame += 7)
        ASSERT_NEAR(track.valueAt(rate.timeOf(frame)).x, frame - frame % 3, 1e-6);
}

TEST(Cartoon, SubtractsTheSmoothedSecondDerivative) {
    // For x = t², x ∗ G″ is 2; k is strength × width².
    const model::Modifier cartoon{.type = Type::Cartoon, .strength = 3, .width = 0.1};
    EXPECT_NEAR(
        numberAt(modified({key(0, 0, curves::InterpolationMethod::Quad), key(4, 16)}, {cartoon}),
                 2.01),
        2.01 * 2.01 - 2 * 3 * 0.01, 1e-4);

    const model::Track move =
        modified({key(1, 0, curves::InterpolationMethod::Linear), key(2, 1)}, {cartoon});
    const double kink = 3 * 0.1 / std::sqrt(glm::two_pi<double>());
    EXPECT_NEAR(numberAt(move, 1), -kink, 1e-3);
    EXPECT_NEAR(numberAt(move, 2), 1 + kink, 1e-3);
    EXPECT_EQ(numberAt(move, 3), 1);
}

TEST(Spring, HasTheStepResponseOfADampedOscillator) {
    for (const double zeta : {0.2, 0.6}) {
        const model::Track track =
            modified({key(0, 0, curves::InterpolationMethod::Step), key(1, 1)},
                     {{.type = Type::Spring, .period = 1 / 1.5, .damping = zeta}});
        const double omega = glm::two_pi<double>() * 1.5;
        const double ringing = omega * std::sqrt(1 - zeta * zeta);
        EXPECT_EQ(numberAt(track, 0.98), 0);
        for (double t = 0.01; t < 3; t += 0.07) {
            const double expected =
                1 - std::exp(-zeta * omega * t) *
                        (std::cos(ringing * t) + zeta * omega / ringing * std::sin(ringing * t));
            ASSERT_NEAR(numberAt(track, 1 + t), expected, 0.017) << t;
        }
    }
}

TEST(Modifiers, StackInOrderAndCanBeSwitchedOff) {
    const std::vector keys{key(0, 0), key(1, 1)};
    const model::Modifier stepped{.type = Type::Stepped, .frames = 12};
    const model::Modifier noise{.type = Type::Noise};
    EXPECT_EQ(numberAt(modified(keys, {noise, stepped}), 0.7),
              numberAt(modified(keys, {noise}), 0.5));
    EXPECT_NE(numberAt(modified(keys, {stepped, noise}), 0.7),
              numberAt(modified(keys, {noise}), 0.5));
    EXPECT_EQ(numberAt(modified(keys, {{.enabled = false}}), 0.7),
              numberAt(modified(keys, {}), 0.7));
    EXPECT_NEAR(
        numberAt(modified(keys, std::vector<model::Modifier>(model::maxModifiers,
                                                             {.type = Type::Spring, .damping = 1})),
                 9),
        1, 1e-3);
}

TEST(Modifiers, ALoopedSpinLagsEvenlyAcrossItsSeam) {
    std::vector<curves::Key> keys;
    for (int third = 0; third <= 3; ++third)
        keys.push_back({toTicks(third),
                        geometry::toComponents(geometry::fromEulerDegrees({0, 120 * third, 0})),
                        {curves::InterpolationMethod::Linear}});
    const model::Track track(model::TrackType::Orientation, keys,
                             {curves::ExtrapolationMode::Loop, curves::ExtrapolationMode::Loop},
                             {{.type = Type::Spring}});
    for (double seconds = 2.5; seconds < 3.5; seconds += 0.05)
        ASSERT_NEAR(angleBetween(geometry::fromComponents(track.valueAt(toTicks(seconds))),
                                 geometry::fromComponents(track.valueAt(toTicks(seconds + 0.05)))),
                    6, 1e-2);
}

TEST(Modifiers, AFieldOfAnotherTypeIsAnError) {
    const auto read = io::readScene(sceneText(R"({"id": "a", "kind": "group", "tracks": {"scale.x":
        {"keys": [{"time": 0, "value": 1}], "modifiers": [{"type": "spring", "octaves": 2}]}}})"),
                                    kinds::allKinds(), "/");
    EXPECT_THAT(read.error().describe(),
                testing::HasSubstr(R"(/modifiers/0/octaves: a spring modifier has no "octaves")"));
}

RC_GTEST_PROP(Bake, KeepsTheValueOnEveryFrame, (unsigned seed)) {
    SeededRandom rng(seed);
    const model::DocumentPtr document = sceneWithTrack("rate", modified({key(0, 0)}, {}));
    const model::PropertyPath propertyPath =
        propertyPathOf(document->at("e"),
                       rng.pick<std::string>({"position.x", "color", "orientation", "visible"}));
    const model::Channel channel{propertyPath,
                                 std::make_shared<model::Track>(randomTrack(rng, propertyPath, 2))};
    const model::Track baked =
        model::bakeModifiers(channel, channel.track->modifiers().size(), Rate(24), {0, toTicks(2)});
    RC_ASSERT(baked.modifiers().empty());
    for (int frame = 0; frame <= 48; ++frame) {
        const auto valueOf = [&](const model::Track& track) {
            return propertyPath.toKey(propertyPath.fromKey(track.valueAt(Rate(24).timeOf(frame))));
        };
        const glm::dvec4 expected = valueOf(*channel.track);
        RC_ASSERT(std::min(glm::distance(valueOf(baked), expected),
                           glm::distance(valueOf(baked), -expected)) < 1e-6);
    }
}

RC_GTEST_PROP(Reduce, StaysWithinTheTolerance, (unsigned seed, bool loops)) {
    SeededRandom rng(seed);
    const double tolerance = rng.between(0.005, 0.2);
    std::vector<curves::Key> keys;
    for (int frame = 0; frame <= 120; ++frame)
        keys.push_back(key(
            frame / 24.0,
            frame % 120 == 0 ? 0 : noise::fractalNoise(CyclePhase{frame / 40.0}, seed, 2, 0.5)));
    const model::Track dense(
        model::TrackType::Number, keys,
        {curves::ExtrapolationMode::Hold,
         loops ? curves::ExtrapolationMode::Loop : curves::ExtrapolationMode::Hold});
    const model::Track reduced = model::reduceKeys(dense, model::keyTimesOf(dense), tolerance);

    RC_ASSERT(reduced.keys().size() < 70U);
    for (double seconds = 0; seconds < 5; seconds += 0.003)
        RC_ASSERT(std::abs(numberAt(reduced, seconds) - numberAt(dense, seconds)) <=
                  tolerance * 1.02);
}

TEST(Reduce, KeepsTheEndsOfALineAndUnremovableKeys) {
    std::vector<curves::Key> keys;
    for (int i = 0; i <= 10; ++i)
        keys.push_back(key(i, 2 * i, curves::InterpolationMethod::Linear));
    const model::Track line(model::TrackType::Number, keys);
    std::set<Ticks> offered = model::keyTimesOf(line);
    EXPECT_EQ(model::reduceKeys(line, offered, 1e-6).keys(), (std::vector{keys[0], keys[10]}));
    offered.erase(toTicks(4));
    EXPECT_EQ(model::reduceKeys(line, offered, 1e-6).keys(),
              (std::vector{keys[0], keys[4], keys[10]}));
}

TEST(Reverse, PlaysTheCurveBackwards) {
    std::vector keys{key(1, 0, curves::InterpolationMethod::Bounce), key(2, 3),
                     key(4, -1, curves::InterpolationMethod::Linear), key(4.5, 2)};
    keys[1].handleType = curves::HandleType::Free;
    keys[1].out = curves::TangentHandle(0.2, 4);
    const model::Track forwards(model::TrackType::Number, keys);
    model::Document document = *sceneWithTrack("position.x", forwards);
    model::reverseKeys(document, {{{"e", "position.x"}, model::keyTimesOf(forwards)}});
    for (double seconds = 1; seconds < 4.5; seconds += 0.05)
        ASSERT_NEAR(numberAt(*document.at("e").track("position.x"), 5.5 - seconds),
                    numberAt(forwards, seconds), 1e-6);
}

TEST(EulerFilter, RemovesWrapsAndFlipsButKeepsThePoses) {
    model::Document document =
        *scene(R"({"id": "a", "kind": "group", "tracks": {"rotation": {"keys": [
        {"time": 0, "value": [0, 80, 170]}, {"time": 1, "value": [0, 85, -170]}, {"time": 2, "value": [180, 80, 20]}]}}})");
    document.modify("a", model::filterEulerAngles);
    const model::Object& object = document.at("a");
    EXPECT_EQ(object.transformAt(toTicks(1)).rotation, glm::dvec3(0, 85, 190));
    EXPECT_EQ(object.transformAt(toTicks(2)).rotation, glm::dvec3(0, 100, 200));
}

TEST(Retime, StretchesKeysModifiersBurstsAndMarkersAlike) {
    const model::Track before =
        modified({key(1, 0), key(2, 1)},
                 {{.type = Type::Noise}, {.type = Type::Cartoon}, {.type = Type::Spring}});
    model::Document document = *sceneWithTrack("position.x", before);
    model::retimeScene(document, 2);
    for (double seconds = 0; seconds < 3; seconds += 0.1)
        ASSERT_NEAR(numberAt(*document.at("e").track("position.x"), 2 * seconds),
                    numberAt(before, seconds), 2e-3);
    EXPECT_EQ(document.at("e").value(propertyPathOf(document.at("e"), "bursts.0.time")),
              model::Value(4.0));
    EXPECT_EQ(document.settings().markers[0].time, 2);
    EXPECT_EQ(document.settings().duration, 10);
}

} // namespace
} // namespace ember::test
