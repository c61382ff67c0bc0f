#include "tests/ui/editor_fixture.h"

namespace ember::test {
namespace {

class OutlinerPanel : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        open(
            R"({"id": "a", "kind": "shape", "position": [-2, 0, 0]}, {"id": "b", "kind": "shape", "position": [2, 0, 0]},
                {"id": "child", "kind": "group", "parent": "b"})");
    }

    model::ObjectIds order() {
        model::ObjectIds ids;
        for (const model::ObjectPtr& each : document().objects())
            ids.push_back(each->id);
        return ids;
    }

    bool isDrawn(const glm::dvec3& point) {
        return viewportPixels().pixelColor(inViewport(point).point.toPoint()).green() > 110;
    }
};

TEST_F(OutlinerPanel, RenamesByDoubleClickOrF2) {
    doubleClick(rowOf("a"));
    type("Hero & <i>");
    pressKeys("Return");
    ASSERT_TRUE(QTest::qWaitFor([&] { return object("a").identity.name == "Hero & <i>"; }));
    pressKeys("F2");
    type("dropped");
    pressKeys("Escape");
    EXPECT_EQ(undoSteps(), 1U);
    pressKeys("F2");
    type("Second");
    pressKeys("Return");
    EXPECT_TRUE(QTest::qWaitFor([&] { return object("a").identity.name == "Second"; }));
}

TEST_F(OutlinerPanel, DraggingReparentsAndReorders) {
    drag(rowOf("a"), rowOf("child"));
    EXPECT_EQ(object("a").identity.parent, "child");
    EXPECT_EQ(object("a").transform.position, glm::dvec3(-4, 0, 0));

    drag(rowOf("b"), rowOf("a")); // Onto its own grandchild.
    EXPECT_EQ(undoSteps(), 1U);

    drag(rowOf("a"), rowOf("b") + QPointF(0, -9));
    EXPECT_EQ(object("a").identity.parent, "");
    EXPECT_EQ(order(), (model::ObjectIds{"a", "b", "child"}));

    press(rowOf("a"));
    moveTo(rowOf("child"));
    pressKeys("Escape");
    release(rowOf("child"));
    EXPECT_EQ(undoSteps(), 2U);
}

TEST_F(OutlinerPanel, HidingIsAnEditAndSoloIsNot) {
    ASSERT_TRUE(isDrawn({-2, 0, 0}) && isDrawn({2, 0, 0}));
    click(rowOf("a", ui::Outliner::VisibilityColumn));
    EXPECT_FALSE(isDrawn({-2, 0, 0}));
    pressKeys("Ctrl+Z");

    click(rowOf("a", ui::Outliner::SoloColumn));
    EXPECT_TRUE(isDrawn({-2, 0, 0}));
    EXPECT_FALSE(isDrawn({2, 0, 0}));
    EXPECT_FALSE(window.isWindowModified());
}

TEST_F(OutlinerPanel, DuplicatesCopiesAndDeletesWithChildren) {
    click(rowOf("a"));
    click(rowOf("b"), Qt::ControlModifier);
    pressKeys("Ctrl+D");
    EXPECT_EQ(order(), (model::ObjectIds{"a", "b", "child", "a-2", "b-2", "child-2"}));
    pressKeys("Delete");
    EXPECT_EQ(order(), (model::ObjectIds{"a", "b", "child"}));

    click(rowOf("b"));
    pressKeys("Ctrl+X");
    EXPECT_EQ(order(), model::ObjectIds{"a"});
    pressKeys("Ctrl+V");
    EXPECT_EQ(object("child").identity.parent, "b");
    EXPECT_EQ(undoSteps(), 4U);
}

} // namespace
} // namespace ember::test
