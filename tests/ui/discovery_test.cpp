#include "kinds/all_kinds.h"
#include "tests/ui/editor_fixture.h"
#include "ui/inspector/inspector.h"
#include "ui/manual/manual_pages.h"
#include "ui/widgets/search.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolButton>

namespace ember::test {
namespace {

class Discovery : public Editor {
protected:
    void inspect(const std::string& objects, const model::ObjectId& id = "e") {
        open(objects);
        click(rowOf(id));
    }

    /// Unlike `find`, this unfolds nothing.
    QWidget* shownRow(const QString& path) {
        QTest::qWait(1);
        for (QWidget* row : window.findChildren<QWidget*>("row:" + path)) {
            if (row->isVisible())
                return row;
        }
        return nullptr;
    }

    void clickSection(const QString& title) {
        QTest::qWait(1);
        for (QToolButton* header : window.findChildren<QToolButton*>("section")) {
            if (header->isVisible() && header->text() == title) {
                find<ui::Inspector>()->ensureWidgetVisible(header);
                click(header);
                return;
            }
        }
        ADD_FAILURE() << "no section " << title.toStdString();
    }

    void pickRotationMode(const char* key) {
        click(find("row:rotation_mode")->findChild<QComboBox*>());
        pressKeys(key);
        pressKeys("Return");
    }
};

TEST_F(Discovery, AnEmittersMainSettingsNeedNoScrolling) {
    window.resize(1600, 860);
    addFromMenu("Emitter");
    const QWidget* view = find<ui::Inspector>()->viewport();
    for (const char* path :
         {"pre_roll", "rate", "lifetime", "speed", "size", "color", "sprite", "bursts"}) {
        const QWidget* row = shownRow(path);
        ASSERT_TRUE(row) << path;
        EXPECT_LE(row->mapTo(view, row->rect().bottomLeft()).y(), view->height()) << path;
    }
    for (const char* path : {"name", "parent", "tags", "look_at", "max_particles"})
        EXPECT_FALSE(shownRow(path)) << path;
}

TEST_F(Discovery, TheWordsOfOtherToolsFindAnEmittersProperties) {
    inspect(R"({"id": "e", "kind": "emitter"})");
    for (const auto& [word, path] : std::map<QString, QString>{{"texture", "sprite"},
                                                               {"delay", "bursts"},
                                                               {"duration", "lifetime"},
                                                               {"prewarm", "pre_roll"},
                                                               {"emissive", "brightness"},
                                                               {"billboard", "draw"},
                                                               {"additive", "blend"},
                                                               {"colour", "color"},
                                                               {"color", "color"},
                                                               {"tint", "color"}}) {
        pressKeys("Ctrl+F");
        type(word);
        EXPECT_TRUE(shownRow(path)) << word.toStdString();
        EXPECT_FALSE(shownRow("shear")) << word.toStdString();
    }
}

TEST_F(Discovery, EachKindRemembersItsOwnFolds) {
    inspect(R"({"id": "e", "kind": "emitter"}, {"id": "box", "kind": "shape"})");
    clickSection("Transform");
    clickSection("Object");
    click(rowOf("box"));
    EXPECT_TRUE(shownRow("position"));
    EXPECT_FALSE(shownRow("name"));
    click(rowOf("e"));
    EXPECT_FALSE(shownRow("position"));
    EXPECT_TRUE(shownRow("name"));
    EXPECT_TRUE(ui::SectionFolds().isFolded(object("e").kind(), "Transform", false));
}

TEST_F(Discovery, AStateMachineShowsOnlyTransformValuesThatWereSet) {
    inspect(R"({"id": "e", "kind": "machine", "position": [1, 0, 0]})");
    EXPECT_TRUE(shownRow("position"));
    EXPECT_FALSE(shownRow("scale"));
    EXPECT_THROW(find("row:shear"), std::runtime_error);
}

TEST_F(Discovery, InfiniteIsATickBoxThatStoresZero) {
    inspect(R"({"id": "e", "kind": "emitter", "bursts": [{"repeats": 3}]})");
    click({find("infinite:bursts.0.repeats"), {8, 8}});
    EXPECT_EQ(valueAtPlayhead("e", "bursts.0.repeats"), model::Value(0.0));
    click({find("infinite:bursts.0.repeats"), {8, 8}});
    EXPECT_EQ(valueAtPlayhead("e", "bursts.0.repeats"), model::Value(1.0));
}

TEST_F(Discovery, TheRotationModeSwapsTheRowAndKeepsThePose) {
    inspect(R"({"id": "e", "kind": "shape", "rotation": [10, 20, 30]})");
    const auto turnedBy = [&] {
        return angleBetween(sim::worldPose(document(), object("e"), 0).orientation,
                            geometry::fromEulerDegrees({10, 20, 30}));
    };
    EXPECT_FALSE(shownRow("orientation"));

    pickRotationMode("Down");
    EXPECT_TRUE(shownRow("orientation"));
    EXPECT_FALSE(shownRow("rotation"));
    EXPECT_NEAR(turnedBy(), 0, 1e-5);
    EXPECT_EQ(undoSteps(), 1U);

    pickRotationMode("Up");
    EXPECT_FALSE(shownRow("orientation"));
    EXPECT_TRUE(isNear(object("e").transform.rotation, {10, 20, 30}, 1e-9));
}

TEST_F(Discovery, HelpOpensTheManualAtTheSelectedKind) {
    inspect(R"({"id": "e", "kind": "water"})");
    click(find("kindHelp"));
    const auto* page = find<QTextBrowser>("manualPage");
    EXPECT_EQ("nature.md#" + ui::anchorOfHeading(page->textCursor().block().text()),
              ui::manualLinkForKind("water"));
    EXPECT_TRUE(page->viewport()->rect().intersects(page->cursorRect()));
}

TEST(Manual, DescribesEveryKind) {
    for (const std::string& key : kinds::allKinds().keys())
        EXPECT_FALSE(ui::manualLinkForKind(QString::fromStdString(key)).isEmpty()) << key;
}

TEST(Manual, EveryLinkLeadsToAPageAndAHeading) {
    const QRegularExpression link(R"(\]\(([\w-]+\.md)?(?:#([^)]+))?\))");
    const QRegularExpression heading("^#+ (.+)$", QRegularExpression::MultilineOption);
    int links = 0;
    for (const ui::ManualEntry& entry : ui::manualContents()) {
        for (const QRegularExpressionMatch& match :
             link.globalMatch(ui::manualPageText(entry.file))) {
            QStringList anchors;
            for (const QRegularExpressionMatch& each : heading.globalMatch(ui::manualPageText(
                     match.captured(1).isEmpty() ? entry.file : match.captured(1))))
                anchors.append(ui::anchorOfHeading(each.captured(1)));
            EXPECT_TRUE(match.captured(2).isEmpty() ? !anchors.empty()
                                                    : anchors.contains(match.captured(2)))
                << (entry.file + ": " + match.captured()).toStdString();
            ++links;
        }
    }
    EXPECT_GT(links, 30);
}

TEST(Search, IgnoresSpellingAccentsAndHyphensAndKnowsSynonyms) {
    EXPECT_TRUE(ui::matchesSearch("Colour over life", "life color"));
    EXPECT_TRUE(ui::matchesSearch("Color", "COLOUR"));
    EXPECT_TRUE(ui::matchesSearch("Colour", "colou"));
    EXPECT_TRUE(ui::matchesSearch("Bézier", "bezier"));
    EXPECT_TRUE(ui::matchesSearch("Prewarm", "pre-roll"));
    EXPECT_TRUE(ui::matchesSearch("Add ▸ Flock", "create boids"));
    EXPECT_FALSE(ui::matchesSearch("Ladder", "new"));
    EXPECT_FALSE(ui::matchesSearch("Colour", "colour speed"));
}

} // namespace
} // namespace ember::test
