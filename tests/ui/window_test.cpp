#include "io/files/scene_file.h"
#include "tests/support/random_edits.h"
#include "tests/ui/editor_fixture.h"
#include "ui/inspector/property_row.h"

#include <QCheckBox>

namespace ember::test {
namespace {

class Window : public Editor {
protected:
    WidgetPoint entryIn(const QString& list, int row) {
        auto* found = find<QListWidget>(list);
        found->scrollToItem(found->item(row));
        return {found->viewport(), found->visualItemRect(found->item(row)).center()};
    }

    /// Rebinds the command that matches `words`, and returns the dialog's status text.
    QString rebind(const QString& words, const char* keys) {
        pressKeys("F1");
        auto* dialog = find<QDialog>();
        activate(*dialog);
        type(words);
        click(find("Change the keys"));
        pressKeys(keys);
        QString status = dialog->findChild<QLabel*>("hint")->text();
        leaveDialog();
        return status;
    }

    void leaveDialog() {
        click(find("Close"));
        activate(window);
    }

    bool isInView(const QString& name) {
        QTest::qWait(20);
        const auto all = window.findChildren<QWidget*>(name);
        return std::any_of(all.begin(), all.end(),
                           [](const QWidget* each) { return !each->visibleRegion().isEmpty(); });
    }
};

TEST_F(Window, TheWelcomeOpensExamplesAndRecentFilesAndThenHides) {
    open(R"({"id": "mine", "kind": "group"})");
    ASSERT_TRUE(window.openStartupScene());
    click(entryIn("examples", 0));
    EXPECT_EQ(window.files().title(), "sword-slash") << "game effects come first";
    EXPECT_FALSE(isInView("welcome"));

    chooseFromMenuBar({"Help", "Welcome"});
    click(entryIn("recent", 0));
    EXPECT_TRUE(document().find("mine"));

    chooseFromMenuBar({"Help", "Welcome"});
    click(WidgetPoint(find("welcomeAtStart"), {8, 8}));
    addFromMenu("Box");
    EXPECT_FALSE(isInView("welcome"));
    ASSERT_TRUE(window.openStartupScene());
    EXPECT_FALSE(isInView("welcome"));
}

TEST_F(Window, TheWelcomeLeavesOutARecentSceneThatIsMissing) {
    open("");
    ASSERT_TRUE(window.files().open(
        QString::fromStdString(scratch.write("gone.ember.json", sceneText("")))));
    ASSERT_TRUE(QFile::remove(QString::fromStdString(scratch.path("gone.ember.json"))));
    chooseFromMenuBar({"Help", "Welcome"});
    EXPECT_EQ(find<QListWidget>("recent")->item(0)->text(), "start");
}

TEST_F(Window, ASearchDoesNotReportAVisiblePropertyAsHidden) {
    open("");
    addFromMenu("Emitter");
    pressKeys("Ctrl+F");
    type("sprite");
    EXPECT_TRUE(isInView("row:sprite"));
    for (const QLabel* label : window.findChildren<QLabel*>("hint"))
        EXPECT_FALSE(label->text().contains("Texture")) << label->text().toStdString();
}

TEST_F(Window, KeysCanBeReboundAndAreRemembered) {
    open("");
    EXPECT_EQ(rebind("add a marker", "Ctrl+D"), "Ctrl+D was taken from Edit › Duplicate.");
    addFromMenu("Box");
    pressKeys("M");
    EXPECT_TRUE(session().settings().markers.empty());
    pressKeys("Ctrl+D");
    EXPECT_EQ(session().settings().markers.size(), 1U);
    EXPECT_EQ(document().objects().size(), 1U);
    EXPECT_EQ(ui::MainWindow().findChild<QAction*>("Add a marker")->text(), "Add a marker\tCtrl+D");

    rebind("duplicate", "Esc");
    pressKeys("F1");
    click(find("Reset all"));
    leaveDialog();
    pressKeys("Ctrl+D");
    EXPECT_EQ(document().objects().size(), 2U);
}

TEST_F(Window, NoTwoCommandsShareATitleOrAKeyInOnePlace) {
    std::set<QString> titles;
    std::set<std::pair<QWidget*, QKeySequence>> bound;
    for (const ui::CommandRegistry::Entry& entry :
         window.findChild<ui::CommandRegistry*>()->entries()) {
        SCOPED_TRACE(entry.title().toStdString());
        EXPECT_TRUE(titles.insert(entry.title()).second);
        EXPECT_TRUE(!entry.command.scope || !entry.command.scope->accessibleName().isEmpty());
        for (const QKeySequence& keys : entry.keys)
            EXPECT_TRUE(bound.emplace(entry.command.scope, keys).second);
    }
}

TEST_F(Window, AProblemLeadsToItsField) {
    open(R"({"id": "fine", "kind": "group"},
        {"id": "e", "kind": "emitter", "name": "<b>Sparks", "sprite": "lost.png"})");
    click(find("problemCount"));
    auto* list = find("Problems")->findChild<QListWidget*>();
    ASSERT_EQ(list->count(), 1);
    EXPECT_THAT(list->item(0)->text().toStdString(), testing::StartsWith("<b>Sparks › Texture\n"));

    click({list->viewport(), list->visualItemRect(list->item(0)).center()});
    EXPECT_EQ(session().selection(), model::ObjectIds{"e"});
    EXPECT_TRUE(isInView("row:sprite"));
    hover(find("row:sprite"));
    pressKeys("Backspace");
    EXPECT_EQ(list->count(), 0);
    EXPECT_FALSE(isInView("problemCount"));
}

TEST_F(Window, AProblemOfTheSimulationIsListedWhileItLasts) {
    open(R"({"id": "e", "kind": "emitter", "rate": 100, "max_particles": 10})");
    EXPECT_FALSE(isInView("problemCount"));
    click(onRuler(20));
    waitForFrame();
    EXPECT_EQ(find<QToolButton>("problemCount")->text(), "1 problem");
}

TEST_F(Window, TheClosestCommandComesFirst) {
    for (const char* name : {"path", "character"}) {
        pressKeys("Ctrl+K");
        type(QString("add ") + name);
        pressKeys("Return");
        waitForFrame();
        EXPECT_TRUE(document().find(name)) << name;
    }
}

TEST_F(Window, APropertyIsFoundByName) {
    addFromMenu("Emitter");
    EXPECT_FALSE(isInView("row:max_particles"));
    pressKeys("Ctrl+F");
    type("BUDGET");
    EXPECT_TRUE(isInView("row:max_particles"));
    EXPECT_FALSE(isInView("row:rate"));
    pressKeys("Return");
    addFromMenu("Box");
    EXPECT_TRUE(isInView("row:extent"));
    click(rowOf("emitter"));
    pressKeys("Ctrl+F");
    type("budget");
    pressKeys("Esc");
    EXPECT_TRUE(isInView("row:rate"));
}

/// The panels must handle any document. `tests/sim/monkey_test.cpp` checks the frames.
TEST_F(Window, RandomEditsCanBeUndoneToTheLastByte) {
    open(R"({"id": "e", "kind": "emitter"})", R"("duration": 0.5)");
    const std::string first = io::writeScene(*session().committedDocument(), "/");
    const std::vector<const char*> keys{"Ctrl+Z", "Ctrl+Shift+Z", "Right", "Up",       "Shift+Left",
                                        "H",      "Ctrl+A",       "F",     "Ctrl+Tab", "I"};
    SeededRandom rng(11);
    for (int round = 0; round < 150; ++round) {
        const model::DocumentPtr next = randomlyEdited(rng, session().history().committed());
        session().edit("Edit", [&](model::Document& document) { document = *next; });
        if (!document().objects().empty())
            session().select({rng.pick(document().objects())->id});
        pressKeys(rng.pick(keys));
    }
    waitForFrame();
    EXPECT_EQ(sim::hashOf(window.frameEvaluator().frame()),
              sim::hashOf(sim::SeekableSimulation(session().snapshot()).frameAt(session().time())));
    while (session().canUndo())
        session().undo();
    EXPECT_EQ(io::writeScene(*session().committedDocument(), "/"), first);
}

TEST_F(Window, ARejectedEditReportsFailure) {
    open(R"({"id": "a", "kind": "shape"})");
    EXPECT_FALSE(session().tryEdit("Edit", [](model::Document& edited) -> Result<> {
        edited.modify("a", [](model::Object& shape) { shape.identity.parent = "missing"; });
        return {};
    }));
    EXPECT_EQ(undoSteps(), 0U);
}

} // namespace
} // namespace ember::test
