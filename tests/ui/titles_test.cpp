#include "tests/ui/export_fixture.h"

namespace ember::test {
namespace {

class TitleEditing : public Exporting {
protected:
    void SetUp() override {
        Exporting::SetUp();
        open(
            R"({"id": "t", "kind": "text", "text": "HIH", "depth": 0.1}, {"id": "c", "kind": "camera", "position": [0, 0.4, 3]})",
            R"("camera": "c")");
        waitForFrame();
    }

    std::string text() { return valueAtPlayhead("t", "text").as<std::string>(); }
};

TEST_F(TitleEditing, TextIsTypedInTheViewportAsOneUndoStep) {
    doubleClick(inViewport({0, 0.4, 0.05}));
    type("go 1");
    pressKeys("Return");
    type("w");
    EXPECT_EQ(text(), "go 1\\nw");
    pressKeys("Escape");
    EXPECT_EQ(undoSteps(), 1U);
    pressKeys("Ctrl+Z");
    EXPECT_EQ(text(), "HIH");

    // A click on the text moves the caret, and one elsewhere keeps what was typed.
    waitForFrame();
    doubleClick(inViewport({0, 0.4, 0.05}));
    click(inViewport({0.14, 0.4, 0.05}));
    type("G");
    click(rowOf("c"));
    EXPECT_EQ(session().committedDocument()->at("t").value(propertyPathOf(object("t"), "text")),
              model::Value("HIGH"));
}

TEST_F(TitleEditing, ItsButtonsAnimateItInAndShatterIt) {
    click(rowOf("t"));
    runOperation("Animate in");
    EXPECT_EQ(glm::length(scrubToFrame(0).find("t")->surfaces.at(0).world[0]), 0);
    EXPECT_EQ(scrubToFrame(30).find("t")->surfaces.at(2).world, glm::dmat4(1));

    runOperation("Shatter");
    const model::ObjectId shards = document().objects().back()->id;
    EXPECT_FALSE(scrubToFrame(29).find(shards)->visible);
    const sim::Frame after = scrubToFrame(32);
    EXPECT_FALSE(after.find("t")->visible);
    EXPECT_GT(after.find(shards)->instances.value().count(), 60U);
}

TEST_F(TitleEditing, ItsShardsStartWhereADriverHasMovedIt) {
    open(
        R"({"id": "t", "kind": "text", "text": "H", "depth": 0.1, "drivers": {"position.x": "2 * time"}})");
    click(rowOf("t"));
    const double seconds = toSeconds(scrubToFrame(30).time);
    runOperation("Shatter");
    EXPECT_DOUBLE_EQ(document().objects().back()->transform.position.x, 2 * seconds);
}

TEST_F(TitleEditing, ADroppedSvgStandsOnTheGround) {
    dropFile(scratch.write(
        "Logo.SVG", R"(<svg viewBox="0 0 9 9"><rect width="2" height="8" fill="teal"/></svg>)"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return document().objects().size() > 2; }));
    waitForFrame();
    const geometry::Bounds bounds = window.frameEvaluator().frame().objects.back().bounds();
    EXPECT_NEAR(bounds.min.y, 0, 0.02);
    EXPECT_NEAR(bounds.max.y, 2, 0.03);
}

} // namespace
} // namespace ember::test
