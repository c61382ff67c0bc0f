#include "tests/support/solids.h"
#include "tests/ui/export_fixture.h"

#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

namespace ember::test {
namespace {

class Physics : public Exporting {
protected:
    bool isSearching() { return find<QPushButton>("findTakes")->text() == "Cancel"; }

    std::string notices() {
        std::string all;
        for (const QLabel* label : window.findChildren<QLabel*>())
            all += label->isVisible() ? label->text().toStdString() : "";
        return all;
    }
};

TEST_F(Physics, ADieIsDirectedToShowSixAndThatIsUndone) {
    add("Gravity");
    add("Plane");
    add("Die");
    add("Directed outcome");
    pickInRow("goals.0.body", "Die");
    const DocumentPtr undirected = session().saveable();
    click(find("findTakes"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !isSearching(); }, patience));
    ASSERT_EQ(session().ghosts().size(), 3U);

    click(find("take.1"));
    const Frame landed = frameOn(72);
    EXPECT_TRUE(
        isNear(landed.find("die")->pose.orientation * glm::dvec3(0, -1, 0), {0, 1, 0}, 0.01));
    EXPECT_EQ(landed.find("die")->pose.position(), session().ghosts()[1].lines[0].back());
    const auto isMarked = [&](const char* take) {
        return find(take)->property("checked").toBool();
    };
    EXPECT_TRUE(isMarked("take.1"));
    EXPECT_FALSE(isMarked("take.0"));
    hit("Ctrl+Z");
    EXPECT_FALSE(isMarked("take.1"));
    EXPECT_EQ(hashOf(frameOn(72)), hashOf(frameAt(undirected, 3)));
    click(rowOf("die"));
    EXPECT_THAT(session().ghosts(), testing::IsEmpty());
}

TEST_F(Physics, ASearchShowsProgressIsCancelledAndSaysWhenItFails) {
    open(
        R"({"id": "b", "kind": "body"}, {"id": "o", "kind": "outcome", "goals": [{"body": "b"}], "tries": 100000, "time": 0.5, "spin_play": 0})");
    click(rowOf("o"));
    click(find("findTakes"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return find<QProgressBar>()->value() > 0; }, patience));
    click(find("findTakes"));
    EXPECT_FALSE(isSearching());

    typeInto("tries", "5");
    click(find("findTakes"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !isSearching(); }, patience));
    EXPECT_THAT(notices(), testing::HasSubstr("none of 5 throws"));
}

TEST_F(Physics, RulesShowAsTheyAreTypedAndAnErrorMarksItsCharacter) {
    add("Tree");
    auto* text = find("row:rules")->findChild<QPlainTextEdit*>();
    click(text->viewport());
    hit("Ctrl+A");
    type("F(2) [ F(3)");
    EXPECT_THAT(notices(), testing::HasSubstr("character 6"));
    EXPECT_EQ(text->extraSelections().back().cursor.selectedText(), "[");
    type(" ]");
    ASSERT_TRUE(QTest::qWaitFor([&] { return shown("tree", "rules") == Value("F(2) [ F(3) ]"); }));
    settle();
    EXPECT_NEAR(boxOf(window.live().frame(), "tree").high.y, 5, 1e-3);
}

TEST_F(Physics, EveryObjectTemplateIsVisibleAndCanBeClicked) {
    add("Gravity");
    for (const char* label :
         {"Rigid body", "Brick wall", "Brittle vase", "Cloth", "Jelly", "Water", "Terrain"}) {
        add(label);
        const ObjectId id = session().focus().object;
        hit("Alt+A");
        const std::vector<glm::dvec3> points = verticesOf(frameOn(2), id);
        click(inViewport(glm::mix(points.at(points.size() / 2 + 14 % points.size() / 2),
                                  boxOf(window.live().frame(), id).centre(), 0.7)));
        EXPECT_TRUE(session().isSelected(id)) << label;
        hit("Delete");
    }
}

} // namespace
} // namespace ember::test
