#include "tests/ui/editor_fixture.h"
#include "ui/over_life/over_life_strip.h"

namespace ember::test {
namespace {

/// Starts with a selected emitter whose single particle lives for two seconds.
class Profiles : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        open(
            R"({"id": "e", "kind": "emitter", "size": 1, "bursts": [{"count": 1}], "size_over_life": [[0, 1], [1, 0]],
            "color_over_life": [[0, [1, 0, 0, 1]], [1, [0, 0, 1, 1]]]})");
        click(rowOf("e"));
    }

    curves::LifeCurve sizes() {
        return valueAtPlayhead("e", "size_over_life").as<curves::LifeCurve>();
    }
    curves::Gradient colors() {
        return valueAtPlayhead("e", "color_over_life").as<curves::Gradient>();
    }

    WidgetPoint onPoint(const QString& strip, std::size_t index, bool second = false) {
        auto* found = find<ui::OverLifeStrip>(strip);
        return {found, found->screenPositionOf({second, index})};
    }

    WidgetPoint between(const QString& strip, std::size_t first) {
        const WidgetPoint from = onPoint(strip, first);
        return from + (onPoint(strip, first + 1).point - from.point) / 2;
    }
};

TEST_F(Profiles, DraggingInTheInspectorAddsAPointInOneUndoStep) {
    drag(between("size_over_life", 0), between("size_over_life", 0) + QPointF(0, -10));
    ASSERT_EQ(sizes().min.points().size(), 3U);
    EXPECT_NEAR(sizes().min.points()[1].at, 0.5, 0.02);
    EXPECT_GT(sizes().min.points()[1].value, 0.7);
    EXPECT_EQ(undoSteps(), 1U);

    click(onPoint("size_over_life", 1), Qt::ControlModifier);
    EXPECT_EQ(sizes().min.points().size(), 2U);
    pressKeys("Ctrl+Z");
    EXPECT_EQ(sizes().min.points().size(), 3U);
}

TEST_F(Profiles, EscapeCancelsADrag) {
    const curves::LifeCurve before = sizes();
    const WidgetPoint end = onPoint("size_over_life", 1);
    press(end);
    moveTo(end + QPointF(-30, -12));
    EXPECT_NE(sizes(), before);
    pressKeys("Esc");
    release(end + QPointF(-30, -12));
    EXPECT_EQ(sizes(), before);
    EXPECT_EQ(undoSteps(), 0U);
}

TEST_F(Profiles, RandomBetweenTwoAddsASecondCurve) {
    click(find("pair:size_over_life"));
    drag(onPoint("size_over_life", 1, true), onPoint("size_over_life", 1, true) + QPointF(0, -15));
    ASSERT_TRUE(sizes().max);
    EXPECT_EQ(sizes().min.at(1), 0);
    EXPECT_GT(sizes().max->at(1), 0.3);
}

TEST_F(Profiles, TheCurveEditorTakesExactNumbersAndTheParticleFollows) {
    click(find("open:size_over_life"));
    click(onPoint("graph:size_over_life", 1));
    typeInto("pointValue", "3");
    typeInto("pointPosition", "50");
    EXPECT_EQ(particlesAt(model::publish(document()), 0.5).sizes.at(0), 2);

    click(onPoint("graph:size_over_life", 0));
    pressKeys("Delete");
    EXPECT_EQ(sizes(), curves::LifeCurve{curves::UnitCurve({{0.5, 3}})});
}

TEST_F(Profiles, GradientStopsMoveAndPresetsApply) {
    drag(onPoint("color_over_life", 0), between("color_over_life", 0));
    EXPECT_NEAR(colors().min.points()[0].at, 0.5, 0.02);
    EXPECT_EQ(colors().min.colorAt(0.2), image::Color(1, 0, 0, 1));

    click({find("color_over_life"), {20, 6}}, {}, Qt::RightButton);
    chooseFromMenu({"Fade out"});
    EXPECT_EQ(colors().min.colorAt(1), image::Color(1, 1, 1, 0));
}

TEST_F(Profiles, ReseedChangesTheSeed) {
    click(find("reseed"));
    EXPECT_NE(valueAtPlayhead("e", "seed"), model::Value(0.0));
    EXPECT_EQ(undoSteps(), 1U);
}

} // namespace
} // namespace ember::test
