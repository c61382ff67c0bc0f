#include "sim/resolve.h"
#include "tests/support/effect_scenes.h"

namespace ember::test {
namespace {

using testing::IsEmpty;

TEST(EffectParameters, ParametersCanBeSetKeyedAndFired) {
    const model::DocumentPtr plain = instanceOf(sparkSource, R"("start": 1)");
    EXPECT_EQ(particlesAt(with(plain, "fx.parameters.Power=2"), 2, "fx/e").count(), 80U);
    EXPECT_EQ(particlesAt(with(plain, "src.parameters.Power=0.5"), 2, "fx/e").count(), 20U)
        << "it follows the source";

    const model::DocumentPtr keyed = instanceOf(
        sparkSource, R"("start": 1, "parameters": {"Power": 0, "Fire": false}, "tracks": {
        "parameters.Power": {"keys": [{"time": 1, "value": 0, "interpolation": "step"}, {"time": 2, "value": 1}]}, "parameters.Fire": {"keys": [{"time": 1.2, "value": true}, {"time": 1.3, "value": true}]}})");
    EXPECT_EQ(particlesAt(keyed, 2.5, "fx/e").count(), 20U);
    EXPECT_EQ(particlesAt(keyed, 1.5, "fx/pop").count(), 6U);

    // The keys are in the scene's time for a playback that an event starts, too.
    const model::DocumentPtr fired =
        withAll(keyed, {"fx.start=0", "fx.trigger_only=true", "fx.marker=go",
                        R"(scene.markers=[{"time": 1.75, "name": "go"}])"});
    EXPECT_EQ(particlesAt(fired, 2.5, "fx/e").count(), 20U);
}

TEST(EffectParameters, AParameterReachesAGroupThatItsSourcePlays) {
    const model::DocumentPtr document = instanceOf(
        R"lua({"id": "src", "kind": "group", "parameters": {"Power": 1}}, {"id": "inner", "kind": "group", "parent": "src", "visible": false},
        {"id": "e", "kind": "emitter", "parent": "inner", "drivers": {"rate": "10 * param('Power')"}}, {"id": "in", "kind": "effect", "parent": "src", "source": "inner"})lua",
        R"("parameters": {"Power": 3})");

    EXPECT_EQ(particlesAt(document, 1, "fx/in/e").count(), 30U);
    EXPECT_EQ(particlesAt(document, 1, "in/e").count(), 10U);
}

TEST(EffectParameters, AnInstanceCanSupplyAParameterThatTheSourceOnlyReads) {
    const model::DocumentPtr document =
        with(instanceOf(sparkSource, R"("parameters": {"Power": 3})"), "src.parameters={}");

    EXPECT_THAT(resolutionMessagesOf(document), IsEmpty());
    EXPECT_EQ(particlesAt(document, 1, "fx/e").count(), 120U);
}

TEST(Presets, EachHasTwoToFourParametersThatChangeIt) {
    for (const std::string& path : bundledSceneFiles()) {
        if (path.find("/presets/") == std::string::npos)
            continue;
        const model::DocumentPtr document = sceneFile(path);
        const model::DocumentPtr resolved = sim::resolveDocument(document);
        const model::Object& group = *document->objects().front();
        EXPECT_THAT(model::parametersOf(group).size(),
                    testing::AllOf(testing::Ge(2), testing::Le(4)))
            << path;

        for (const model::Parameter& parameter : model::parametersOf(group)) {
            const std::string value =
                parameter.type == model::Parameter::Type::Color ? "[0.5, 0.5, 0.5, 1]" : "0.5";
            const model::DocumentPtr changed = sim::resolveDocument(
                with(document, group.id + ".parameters." + parameter.name + '=' + value));
            const auto isDifferent = [&](const model::ObjectPtr& object) {
                return object->id != group.id &&
                       model::firstDifference(*object, resolved->at(object->id),
                                              [](const model::Property&) { return true; }) !=
                           distantFuture;
            };
            EXPECT_TRUE(std::ranges::any_of(changed->objects(), isDifferent))
                << path << ": " << parameter.name;
        }
    }
}

} // namespace

} // namespace ember::test
