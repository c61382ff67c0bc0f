#include "tests/support/physics_scenes.h"
#include "tests/ui/export_fixture.h"

#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

namespace ember::test {
namespace {

class Physics : public Exporting {
protected:
    bool isSearching() { return find<QPushButton>("findTakes")->text() == "Cancel"; }

    std::string visibleLabelText() {
        std::string all;
        for (const QLabel* label : window.findChildren<QLabel*>())
            all += label->isVisible() ? label->text().toStdString() : "";
        return all;
    }
};

TEST_F(Physics, ADieIsDirectedToShowSixAndThatIsUndone) {
    addFromMenu("Gravity");
    addFromMenu("Plane");
    addFromMenu("Die");
    addFromMenu("Directed outcome");
    pickInRow("goals.0.body", "Die");
    const model::DocumentPtr undirected = session().committedDocument();
    click(find("findTakes"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !isSearching(); }, timeoutMilliseconds));
    ASSERT_EQ(session().ghosts().size(), 3U);

    click(find("take.1"));
    const sim::Frame landed = scrubToFrame(72);
    EXPECT_TRUE(
        isNear(landed.find("die")->pose.orientation * glm::dvec3(0, -1, 0), {0, 1, 0}, 0.01));
    EXPECT_EQ(landed.find("die")->pose.position(), session().ghosts()[1].lines[0].back());
    const auto isMarked = [&](const char* take) {
        return find(take)->property("checked").toBool();
    };
    EXPECT_TRUE(isMarked("take.1"));
    EXPECT_FALSE(isMarked("take.0"));
    pressKeys("Ctrl+Z");
    EXPECT_FALSE(isMarked("take.1"));
    EXPECT_EQ(sim::hashOf(scrubToFrame(72)), sim::hashOf(frameAt(undirected, 3)));
    click(rowOf("die"));
    EXPECT_THAT(session().ghosts(), testing::IsEmpty());
}

TEST_F(Physics, ASearchShowsProgressIsCancelledAndSaysWhenItFails) {
    open(
        R"({"id": "b", "kind": "body"}, {"id": "o", "kind": "outcome", "goals": [{"body": "b"}], "tries": 100000, "time": 0.5, "spin_play": 0})");
    click(rowOf("o"));
    click(find("findTakes"));
    ASSERT_TRUE(
        QTest::qWaitFor([&] { return find<QProgressBar>()->value() > 0; }, timeoutMilliseconds));
    click(find("findTakes"));
    EXPECT_FALSE(isSearching());

    typeInto("tries", "5");
    click(find("findTakes"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !isSearching(); }, timeoutMilliseconds));
    EXPECT_THAT(visibleLabelText(), testing::HasSubstr("none of 5 throws"));
}

TEST_F(Physics, RulesShowAsTheyAreTypedAndAnErrorMarksItsCharacter) {
    addFromMenu("Tree");
    auto* text = find("row:rules")->findChild<QPlainTextEdit*>();
    click(text->viewport());
    pressKeys("Ctrl+A");
    type("F(2) [ F(3)");
    EXPECT_THAT(visibleLabelText(), testing::HasSubstr("character 6"));
    EXPECT_EQ(text->extraSelections().back().cursor.selectedText(), "[");
    type(" ]");
    ASSERT_TRUE(QTest::qWaitFor(
        [&] { return valueAtPlayhead("tree", "rules") == model::Value("F(2) [ F(3) ]"); }));
    waitForFrame();
    EXPECT_NEAR(worldBoundsOf(window.frameEvaluator().frame(), "tree").max.y, 5, 1e-3);
}

TEST_F(Physics, EveryObjectTemplateIsVisibleAndCanBeClicked) {
    addFromMenu("Gravity");
    for (const char* label :
         {"Rigid body", "Brick wall", "Brittle vase", "Cloth", "Jelly", "Water", "Terrain"}) {
        addFromMenu(label);
        const model::ObjectId id = session().focus().object;
        pressKeys("Alt+A");
        const std::vector<glm::dvec3> points = verticesOf(scrubToFrame(2), id);
        click(
            inViewport(glm::mix(points.at(points.size() / 2 + 14 % points.size() / 2),
                                worldBoundsOf(window.frameEvaluator().frame(), id).centre(), 0.7)));
        EXPECT_TRUE(session().isSelected(id)) << label;
        pressKeys("Delete");
    }
}

} // namespace
} // namespace ember::test
