#include "tests/ui/editor_fixture.h"
#include "ui/profiles/profile_strip.h"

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

    Profile sizes() { return shown("e", "size_over_life").as<Profile>(); }
    Gradient colors() { return shown("e", "color_over_life").as<Gradient>(); }

    Spot onPoint(const QString& strip, std::size_t index, bool second = false) {
        auto* found = find<ProfileStrip>(strip);
        return {found, found->positionOf({second, index})};
    }

    Spot between(const QString& strip, std::size_t first) {
        const Spot from = onPoint(strip, first);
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
    hit("Ctrl+Z");
    EXPECT_EQ(sizes().min.points().size(), 3U);
}

TEST_F(Profiles, EscapeCancelsADrag) {
    const Profile before = sizes();
    const Spot end = onPoint("size_over_life", 1);
    press(end);
    moveTo(end + QPointF(-30, -12));
    EXPECT_NE(sizes(), before);
    hit("Esc");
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
    typeInto("pointPlace", "50");
    EXPECT_EQ(particlesAt(publish(document()), 0.5).sizes.at(0), 2);

    click(onPoint("graph:size_over_life", 0));
    hit("Delete");
    EXPECT_EQ(sizes(), Profile{UnitCurve({{0.5, 3}})});
}

TEST_F(Profiles, GradientStopsMoveAndPresetsApply) {
    drag(onPoint("color_over_life", 0), between("color_over_life", 0));
    EXPECT_NEAR(colors().min.points()[0].at, 0.5, 0.02);
    EXPECT_EQ(colors().min.colorAt(0.2), Color(1, 0, 0, 1));

    click({find("color_over_life"), {20, 6}}, {}, Qt::RightButton);
    choose({"Fade out"});
    EXPECT_EQ(colors().min.colorAt(1), Color(1, 1, 1, 0));
}

TEST_F(Profiles, ReseedChangesTheSeed) {
    click(find("reseed"));
    EXPECT_NE(shown("e", "seed"), Value(0.0));
    EXPECT_EQ(undoSteps(), 1U);
}

} // namespace
} // namespace ember::test
