#include "io/assets/asset_loader.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "model/history.h"
#include "model/object_edits.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

/// Per kind, which makes a few thousand in total.
constexpr int monkeyActions = 80;
constexpr double monkeySeconds = 0.5;

class Monkey : public testing::TestWithParam<std::string> {};

/// A scene with one object of the kind, something for it to act on, and something to act on it.
DocumentPtr playground(const std::string& kind) {
    return edited(scene("", R"("duration": 0.5)"), [&](Document& document) {
        for (const std::string& key : {kind, std::string("emitter"), std::string("gravity")}) {
            const Kind& each = *allKinds().find(key);
            document.modify(addObject(document, each, each.starters.front()), slim);
        }
    });
}

TEST_P(Monkey, EveryFrameMatchesAFreshLoadAndUndoRestoresTheFile) {
    Dice dice(Hasher().text(GetParam()).result());
    History history(playground(GetParam()));
    const std::string first = writeScene(*history.current(), "/");
    AssetLoader assets;
    Simulation simulation(assets.complete(history.current()));
    double seconds = 0;

    for (int action = 0; action < monkeyActions; ++action) {
        const std::size_t roll = dice.below(10);
        if (roll < 5) {
            history.preview(randomlyEdited(dice, history.current()));
            history.commit("Edit");
        } else if (roll < 7) {
            seconds = dice.between(0, monkeySeconds);
        } else if (roll < 9) {
            history.undo();
        } else {
            history.redo();
        }

        const std::string text = writeScene(*history.current(), "/");
        const Result<Document> loaded = readScene(text, allKinds(), "/");
        ASSERT_TRUE(loaded) << loaded.error().describe();
        simulation.setDocument(assets.complete(history.current()));
        ASSERT_EQ(hashOf(simulation.frameAt(toTicks(seconds))),
                  hashOf(frameAt(assets.complete(publish(*loaded)), seconds)))
            << "action " << action << " at " << seconds << " s of " << text;
    }

    while (history.undoLabel())
        history.undo();
    EXPECT_EQ(writeScene(*history.current(), "/"), first);
}

INSTANTIATE_TEST_SUITE_P(Registry, Monkey, testing::ValuesIn(allKinds().keys()),
                         [](const auto& kind) { return kind.param; });

} // namespace
} // namespace ember::test
