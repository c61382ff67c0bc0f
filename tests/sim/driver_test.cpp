#include "authoring/driver_edits.h"
#include "io/assets/asset_loader.h"
#include "io/scene/scene_json.h"
#include "kinds/all_kinds.h"
#include "model/object_edits.h"
#include "sim/resolve.h"
#include "sim/seamless_loop.h"
#include "sim/seekable_simulation.h"
#include "tests/support/scenes.h"
#include "tests/support/sounds.h"

#include <fmt/format.h>

#include "model/parameters.h"
#include <numbers>

namespace ember::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

model::Value drivenValue(const model::DocumentPtr& document, const std::string& address,
                         double seconds) {
    const model::DocumentPtr resolved = sim::resolveDocument(document);
    const model::PropertyAddress found = *model::findAddress(*resolved, address);
    return resolved->at(found.object).evaluatedValueAt(found.propertyPath, toTicks(seconds));
}

double drivenNumber(const model::DocumentPtr& document, const std::string& address,
                    double seconds) {
    return drivenValue(document, address, seconds).as<double>();
}

const char* const rampedEmitter =
    R"({"id": "e", "kind": "emitter", "tracks": {"rate": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 2, "value": 100, "interpolation": "linear"}, {"time": 4, "value": 100}]}}})";

TEST(Drivers, ALightFollowsAnEmittersRateWithNoKeyOfItsOwn) {
    const model::DocumentPtr document = scene(
        rampedEmitter +
        std::string(
            R"lua(, {"id": "l", "kind": "light", "drivers": {"intensity": "prop('e.rate') / 10"}})lua"));

    EXPECT_FLOAT_EQ(frameAt(document, 0.5).find("l")->light.value().color.r, 2.5);
    EXPECT_FLOAT_EQ(frameAt(document, 3).find("l")->light.value().color.r, 10);
}

TEST(Drivers, AWheelDoesNotSlipOnACurvedPath) {
    // The axle turns unevenly about one end, so the wheel at the other end rolls along an arc.
    const model::DocumentPtr document =
        scene(R"lua({"id": "axle", "kind": "group", "drivers": {"rotation.y": "20 * time * time"}},
        {"id": "wheel", "kind": "shape", "parent": "axle", "position": [3, 0.5, 0], "drivers": {"rotation.x": "-math.deg(travelled('wheel') / 0.5)"}})lua");

    for (const double seconds : {0.37, 1.9, 4.0}) {
        EXPECT_NEAR(drivenNumber(document, "wheel.rotation.x", seconds),
                    -20 * seconds * seconds * 3 / 0.5, 0.01);

        // The point of the rim that touches the ground is at rest.
        const glm::dmat4 now = frameAt(document, seconds).find("wheel")->pose.matrix;
        const glm::dmat4 soon = frameAt(document, seconds + 1e-5).find("wheel")->pose.matrix;
        const glm::dvec4 contact = now[3] - glm::dvec4(0, 0.5, 0, 0);
        EXPECT_LT(glm::distance(soon * glm::inverse(now) * contact, contact),
                  1e-3 * glm::distance(soon[3], now[3]));
    }
}

TEST(Drivers, ATeleportIsNotTravelled) {
    const model::DocumentPtr document = scene(
        R"lua({"id": "a", "kind": "group", "drivers": {"position.x": "time + (time > 1.001 and 50 or 0)", "scale.x": "travelled('a')"}})lua");

    EXPECT_NEAR(drivenNumber(document, "a.scale.x", 2), 2, 0.005);
}

TEST(Drivers, EachSourceAndTypeGivesItsValue) {
    const model::DocumentPtr document = scene(
        R"lua({"id": "g.1", "kind": "group", "position": [3, 4, 0], "parameters": {"Size": 2, "Tint": [0.5, 1, 0.25, 1]}},
        {"id": "o", "kind": "group", "drivers": {"position": "prop('g.1.position') * 2", "position.z": "value + distance('g.1', 'z')", "visible": "time < 1"}},
        {"id": "z", "kind": "group"},
        {"id": "e", "kind": "emitter", "parent": "g.1", "size": {"min": 1, "max": 2}, "color": [1, 0.5, 1, 1], "drivers": {"size": "value * param('Size')",
         "color": "value * param('Tint')", "rate": "remap(time, 0, 1, 10, param('Top'), true)", "radius": "prop('e.size')", "spread": "1000", "cap": "param('Size') * 7"}})lua",
        R"lua("parameters": {"Top": 30, "Size": 9}, "drivers": {"bloom": "prop('e.rate') / 100"})lua");

    EXPECT_THAT(resolutionMessagesOf(document), IsEmpty());
    EXPECT_EQ(drivenValue(document, "o.position", 0), model::Value(glm::dvec3(6, 8, 5)));
    EXPECT_EQ(drivenValue(document, "e.size", 0), model::Value(model::Range{2, 4}));
    EXPECT_EQ(drivenValue(document, "e.color", 0), model::Value(image::Color(0.5, 0.5, 0.25, 1)));
    EXPECT_EQ(drivenNumber(document, "e.radius", 0), 3) << "the middle of a range";
    EXPECT_EQ(drivenNumber(document, "e.spread", 0), 180) << "clamped to the property's range";
    EXPECT_EQ(drivenNumber(document, "e.cap", 0), 14);
    EXPECT_DOUBLE_EQ(frameAt(document, 0.5).postProcess.bloom, 0.2);
    EXPECT_DOUBLE_EQ(frameAt(document, 3).postProcess.bloom, 0.3);
    EXPECT_FALSE(frameAt(document, 3).find("o")->visible);
    EXPECT_FALSE(sim::resolveDocument(document)->at("e").track("size.min"))
        << "a constant needs no track";
}

TEST(Drivers, TheSoundsBandDrivesAValue) {
    const ScratchDir scratch;
    const std::string wav = scratch.write(
        "tone.wav", wavBytesOf(synthesizeSound(2, [](double time) {
            return 0.6 * std::sin(2 * std::numbers::pi * (time < 1 ? 100 : 5000) * time);
        })));
    const model::DocumentPtr document =
        io::AssetLoader(kinds::allKinds())
            .resolveAssets(scene(
                R"lua({"id": "a", "kind": "group", "drivers": {"position.x": "audio(40, 300)", "position.y": "audio(2000, 12000, 0, 0)"}})lua",
                fmt::format(R"("audio": "{}", "audio_start": 1)", wav)));

    EXPECT_TRUE(isNear(frameAt(document, 1.8).find("a")->pose.position(), {0.6, 0, 0}, 0.02));
    EXPECT_TRUE(isNear(frameAt(document, 2.8).find("a")->pose.position(), {0, 0.6, 0}, 0.02));
}

TEST(Drivers, AFaultNamesItsChainAndTheRestStillPlays) {
    const model::DocumentPtr document = scene(
        R"lua({"id": "a", "kind": "light", "intensity": 7, "drivers": {"intensity": "prop('b.position.x')"}},
        {"id": "b", "kind": "group", "drivers": {"position.x": "prop('a.intensity')", "position.y": "time"}})lua");
    const auto namesTheCycle = HasSubstr(R"("a.intensity" → "b.position.x" → "a.intensity")");

    EXPECT_THAT(resolutionMessagesOf(document), ElementsAre(namesTheCycle, namesTheCycle));
    EXPECT_EQ(frameAt(document, 2).find("b")->pose.position(), glm::dvec3(0, 2, 0));
    EXPECT_EQ(drivenNumber(document, "a.intensity", 1), 7);
}

TEST(Drivers, EachKindOfFaultHasItsMessage) {
    for (const auto& [driver, message] : std::vector<std::pair<std::string, std::string>>{
             {R"("raet": "1")", R"(did you mean "rate")"},
             {R"lua("rate": "prop('e.sprad')")lua", R"(did you mean "spread")"},
             {R"lua("rate": "prop('gone.rate')")lua", R"(no object with the id "gone")"},
             {R"lua("rate": "prop('e.position')")lua", "several components"},
             {R"lua("rate": "prop('e.name')")lua", "not a number"},
             {R"lua("rate": "prop('e.' .. 'spread')")lua", "has no"},
             {R"lua("rate": "param('Power')")lua", "such a parameter"},
             {R"lua("rate": "travelled('body')")lua", "is simulated"},
             {R"lua("position.x": "travelled('e')")lua", "cycle"},
             {R"lua("rate": "audio(20, 200)")lua", "the scene has none"},
             {R"("rate": "time +")", "not valid Lua"},
             {R"("rate": "time > 1 and tme or 0")", R"(uses "tme")"},
             {R"lua("rate": "math.sine(time)")lua", R"(uses "math.sine")"},
             {R"("rate": "0 / 0")", "finite number"},
             {R"("rate": "while true do end")", "endless"},
             {R"("cap": "time")", "cannot be keyed"},
             {R"("parent": "1")", "cannot be driven"}}) {
        const model::DocumentPtr document = scene(
            R"({"id": "body", "kind": "body"}, {"id": "e", "kind": "emitter", "rate": 10, "drivers": {)" +
            driver + "}}");
        EXPECT_THAT(resolutionMessagesOf(document),
                    ElementsAre(AllOf(HasSubstr("the driver on \"e."), HasSubstr(message))));
        EXPECT_EQ(particlesAt(document, 1).count(), 10U) << driver;
    }
}

TEST(Drivers, NamesThatAnExpressionDefinesOrQuotesAreNotUnknown) {
    for (const char* code :
         {"local k = 2.5e0 return k * 4 + 0 * time", "#'a b' + 7 * (time >= 0 and 1 or .5)",
          "tonumber(1 .. 0) + 0 * math.pi * time"}) {
        const model::DocumentPtr document = scene(
            fmt::format(R"({{"id": "e", "kind": "emitter", "drivers": {{"rate": "{}"}}}})", code));
        EXPECT_THAT(resolutionMessagesOf(document), testing::IsEmpty()) << code;
        EXPECT_EQ(particlesAt(document, 1).count(), 10U) << code;
    }
}

TEST(Drivers, ExposingSeveralNumbersUnderOneNameChangesNone) {
    model::Document document = *scene(
        R"({"id": "a", "kind": "emitter", "rate": 50}, {"id": "b", "kind": "emitter", "rate": 50}, {"id": "c", "kind": "emitter", "rate": 20})");
    for (const char* id : {"a.rate", "b.rate", "c.rate"})
        ASSERT_TRUE(
            authoring::exposeAsParameter(document, *model::findAddress(document, id), "Rate"));

    const model::DocumentPtr doubled = with(model::publish(document), "scene.parameters.Rate=100");
    for (const auto& [id, rate] : {std::pair{"a", 50U}, {"b", 50U}, {"c", 20U}}) {
        EXPECT_EQ(particlesAt(model::publish(document), 1, id).count(), rate);
        EXPECT_EQ(particlesAt(doubled, 1, id).count(), 2 * rate);
    }
}

TEST(Drivers, AFailureAtOneTimeWarnsAndGivesTheUndrivenValue) {
    const model::DocumentPtr document = scene(
        R"lua({"id": "e", "kind": "group", "position": [5, 0, 0], "drivers": {"position.x": "math.sqrt(1 - time)"}})lua");

    EXPECT_EQ(frameAt(document, 2).find("e")->pose.position().x, 5);
    EXPECT_THAT(warningsAt(document, 2), HasSubstr("finite number"));
}

TEST(Drivers, ChainsAreLimitedHoweverTheyBranch) {
    std::string objects = R"({"id": "0", "kind": "group", "drivers": {"position": "time"}})";
    for (int i = 1; i < 300; ++i)
        objects += fmt::format(
            R"lua(, {{"id": "{0}", "kind": "group", "drivers": {{"position": "prop('{1}.position.x') + prop('{1}.position.y')"}}}})lua",
            i, i - 1);
    const model::DocumentPtr document = scene(objects);

    EXPECT_THAT(resolutionMessagesOf(document),
                testing::Contains(HasSubstr("more than 200 other drivers")));
    EXPECT_EQ(frameAt(document, 1).find("5")->pose.position().z, 32);
}

TEST(Drivers, AnEditReSimulatesOnlyWhatDependsOnIt) {
    const model::DocumentPtr document =
        scene(rampedEmitter +
              std::string(R"lua(, {"id": "k", "kind": "group", "parameters": {"A": 1, "B": 1},
         "tracks": {"position.x": {"keys": [{"time": 0, "value": 1, "interpolation": "linear"}, {"time": 2, "value": 5, "interpolation": "linear"}, {"time": 4, "value": 9}]}}},
        {"id": "driven", "kind": "emitter", "parent": "g", "lifetime": 9, "drivers": {"rate": "prop('k.position.x') * prop('k.parameters.A')", "size": "prop('k.parameters.B') + time"}}, {"id": "g", "kind": "group"})lua"));
    const auto stepsAfter = [&](const model::DocumentPtr& changed) {
        sim::SeekableSimulation simulation(document);
        for (int step = 0; step <= 180; ++step)
            simulation.advanceTo(Rate(60).timeOf(step));
        const std::int64_t before = simulation.stepsTaken();
        simulation.setDocument(changed);
        EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(3))), sim::hashOf(frameAt(changed, 3)));
        return simulation.stepsTaken() - before;
    };
    const model::DocumentPtr lateKey = edited(document, [](model::Document& all) {
        all.modify("k", [](model::Object& object) {
            model::setKey(object, propertyPathOf(object, "position.x"), toTicks(4), 20.0);
        });
    });

    EXPECT_EQ(stepsAfter(with(document, "k.position.y=4")), 0);
    EXPECT_EQ(stepsAfter(with(document, "k.parameters.B=3")), 0) << "it drives only the look";
    EXPECT_EQ(stepsAfter(with(document, "k.parameters.A=3")), 181) << "one island of the two";
    EXPECT_THAT(stepsAfter(lateKey), AllOf(testing::Ge(60), testing::Le(75)));
}

TEST(Drivers, ALoopWrapsTheirTimeAndNamesOneThatJumps) {
    const auto seamsWith = [](const std::string& code) {
        const model::DocumentPtr document = scene(fmt::format(
            R"({{"id": "e", "kind": "emitter", "rate": 20, "drivers": {{"speed": "{}"}}}})", code));
        return seamsIn(sim::makeSeamlessLoop(*document, {0, 47}).document);
    };

    EXPECT_THAT(seamsWith("2 + math.sin(math.pi * time)"), IsEmpty());
    EXPECT_THAT(seamsWith("time"), ElementsAre(HasSubstr("the driver on speed")));
}

TEST(Drivers, FollowCopiesListEditsAndRenames) {
    const model::DocumentPtr document = edited(
        scene(
            R"lua({"id": "g", "kind": "group", "parameters": {"A": 2, "B": 3}, "tracks": {"parameters.A": {"keys": [{"time": 0, "value": 4}]}}},
        {"id": "e", "kind": "emitter", "parent": "g", "bursts": [{}, {}], "drivers": {"rate": "prop('g.parameters.B') + travelled('g')", "bursts.1.count": "param('A')"}})lua"),
        [](model::Document& all) {
            all.modify("e", [](model::Object& object) {
                model::removeListEntry(object, propertyPathOf(object, "bursts"), 0);
            });
            ASSERT_TRUE(authoring::renameParameter(all, "g", "A", "Z \"1\""));
            model::insertCopies(all, model::withDescendants(all, {"g"}));
        });

    EXPECT_EQ(document->at("e-2").drivers.at("rate"),
              "prop('g-2.parameters.B') + travelled('g-2')");
    EXPECT_EQ(drivenNumber(document, "e.bursts.0.count", 0), 4);
    EXPECT_TRUE(*io::readScene(io::writeScene(*document, "/"), kinds::allKinds(), "/") ==
                *document);
    EXPECT_EQ(drivenNumber(with(document, "e.rate=8"), "e.rate", 1), 8)
        << "--set replaces a driver";
}

TEST(Drivers, GoWithTheirOwnParameterOnly) {
    model::Object group =
        scene(R"({"id": "g", "kind": "group", "parameters": {"Wind": 1, "Wind.max": 2},
        "drivers": {"parameters.Wind": "3", "parameters.Wind.max": "4"}})")
            ->at("g");
    model::removeParameter(group, "Wind");
    EXPECT_THAT(group.drivers, ElementsAre(testing::Key("parameters.Wind.max")));
}

TEST(Drivers, CannotTakeAnObjectPastItsKindsLimits) {
    const model::DocumentPtr document = scene(
        R"({"id": "f", "kind": "fluid", "resolution": 16, "drivers": {"resolution": "100000"}})");
    EXPECT_THAT(resolutionMessagesOf(document),
                ElementsAre(AllOf(HasSubstr("\"f\""), HasSubstr("GiB"))));
    EXPECT_EQ(drivenValue(document, "f.resolution", 0),
              document->at("f").value(model::findAddress(*document, "f.resolution")->propertyPath));
}

TEST(Drivers, BakingKeepsTheValueOnEveryFrame) {
    const model::DocumentPtr document = scene(
        R"lua({"id": "a", "kind": "shape", "drivers": {"position": "noise(time * 2, component)", "position.y": "value + 1", "gloss": "0.25"}})lua");
    const model::DocumentPtr baked = edited(document, [&](model::Document& all) {
        for (const char* address : {"a.position.x", "a.gloss"})
            ASSERT_TRUE(authoring::bakeDrivers(all, *sim::resolveDocument(document),
                                               *model::findAddress(all, address)));
    });

    EXPECT_THAT(baked->at("a").drivers, IsEmpty());
    for (const double seconds : {0.0, 1.25, 4.5})
        EXPECT_EQ(sim::hashOf(frameAt(baked, seconds)), sim::hashOf(frameAt(document, seconds)));
}

TEST(PostProcess, CanBeKeyed) {
    const model::DocumentPtr document = scene(
        "",
        R"("tracks": {"exposure": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 2, "value": 4}]},
        "background": {"keys": [{"time": 0, "value": [0, 0, 0, 1]}, {"time": 1, "value": [1, 0, 0, 1]}]}})");

    EXPECT_DOUBLE_EQ(frameAt(document, 1).postProcess.exposure, 2);
    EXPECT_EQ(frameAt(document, 1).background, glm::vec4(1, 0, 0, 1));
    EXPECT_TRUE(*io::readScene(io::writeScene(*document, "/"), kinds::allKinds(), "/") ==
                *document);
}

} // namespace

} // namespace ember::test
