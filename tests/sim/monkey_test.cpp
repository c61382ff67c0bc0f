#include "authoring/effect_edits.h"
#include "io/assets/asset_loader.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "model/named_objects.h"
#include "model/object_edits.h"
#include "model/undo_history.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

/// Per kind, which makes a few thousand in total.
constexpr int monkeyActions = 80;
constexpr double monkeySeconds = 0.5;

class Monkey : public testing::TestWithParam<std::string> {};

/// A scene with one object of the kind, something for it to act on, and something to act on it.
model::DocumentPtr sceneWithKind(const std::string& kind) {
    return edited(scene("", R"("duration": 0.5)"), [&](model::Document& document) {
        for (const std::string& key : {kind, std::string("emitter"), std::string("gravity")}) {
            const model::Kind& each = *kinds::allKinds().find(key);
            document.modify(model::addObject(document, each, each.templates.front()),
                            reduceWorkload);
        }

        // An instance needs something to play.
        if (const model::Object first = *document.objects().front();
            model::sourcePropertyOf(first.kind())) {
            const model::ObjectId instance =
                *authoring::makeEffect(document, kinds::allKinds(), {"emitter"});
            document.modify(first.id, [&](model::Object& object) {
                object.setValue(propertyPathOf(object, "source"),
                                model::sourceOf(document.at(instance)));
            });
        }
    });
}

TEST_P(Monkey, EveryFrameMatchesAFreshLoadAndUndoRestoresTheFile) {
    SeededRandom rng(Hasher().text(GetParam()).result());
    model::UndoHistory history(sceneWithKind(GetParam()));
    const std::string first = io::writeScene(*history.current(), "/");
    io::AssetLoader assets{kinds::allKinds()};
    sim::SeekableSimulation simulation(assets.resolveAssets(history.current()));
    double seconds = 0;

    for (int action = 0; action < monkeyActions; ++action) {
        const std::size_t roll = rng.below(10);
        if (roll < 5) {
            history.preview(randomlyEdited(rng, history.current()));
            history.commit("Edit");
        } else if (roll < 7) {
            seconds = rng.between(0, monkeySeconds);
        } else if (roll < 9) {
            history.undo();
        } else {
            history.redo();
        }

        const std::string text = io::writeScene(*history.current(), "/");
        const Result<model::Document> loaded = io::readScene(text, kinds::allKinds(), "/");
        ASSERT_TRUE(loaded) << loaded.error().describe();
        simulation.setDocument(assets.resolveAssets(history.current()));
        ASSERT_EQ(sim::hashOf(simulation.frameAt(toTicks(seconds))),
                  sim::hashOf(frameAt(assets.resolveAssets(model::publish(*loaded)), seconds)))
            << "action " << action << " at " << seconds << " s of " << text;
    }

    while (history.undoLabel())
        history.undo();
    EXPECT_EQ(io::writeScene(*history.current(), "/"), first);
}

INSTANTIATE_TEST_SUITE_P(Registry, Monkey, testing::ValuesIn(kinds::allKinds().keys()),
                         [](const auto& kind) { return kind.param; });

} // namespace
} // namespace ember::test
