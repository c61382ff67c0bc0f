#include "tests/ui/editor_fixture.h"
#include "ui/viewport/direct_canvas.h"
#include "ui/viewport/threaded_canvas.h"

namespace ember::test {
namespace {

using HandleType = ui::Gizmo::Handle::Type;

class View3D : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        open(
            R"({"id": "rig", "kind": "group", "position": [0, -3, 0], "rotation": [0, 0, 90], "scale": [2, 2, 2]},
                {"id": "box", "kind": "shape", "parent": "rig", "position": [1.5, 0, 0], "extent": [0.5, 0.5, 0.5]},
                {"id": "ball", "kind": "shape", "shape": "sphere", "position": [4, 0, 0]})");
        pressKeys("1");
    }

    sim::Pose poseOf(const model::ObjectId& id) {
        return sim::worldPose(document(), object(id), session().time());
    }
    sim::View view() { return viewport().projector().view(); }
};

TEST(DynamicResolution, LowersQualityWhileSlowAndRaisesItWhenFast) {
    ui::DynamicResolution resolution;
    resolution.recordFrame(20);
    EXPECT_EQ(resolution.previewQuality().resolutionScale, 1) << "a single slow frame is ignored";

    // The cost is proportional to the pixel count, and is four times the budget at full quality.
    const auto load = [&] {
        return 4 * resolution.previewQuality().resolutionScale *
               resolution.previewQuality().resolutionScale;
    };
    for (int i = 0; i < 100; ++i)
        resolution.recordFrame(load());
    EXPECT_THAT(load(), testing::AllOf(testing::Le(1), testing::Ge(0.6)));
    for (int i = 0; i < 100; ++i)
        resolution.recordFrame(0.001);
    EXPECT_EQ(resolution.previewQuality().resolutionScale, 1);
}

TEST(DynamicResolution, SeldomRetriesALevelThatWasTooSlowUnlessTheLoadFalls) {
    ui::DynamicResolution resolution;
    const auto countFullQualityFrames = [&](int frames, double weight) {
        int full = 0;
        for (int i = 0; i < frames; ++i) {
            const bool isFull = resolution.previewQuality().resolutionScale == 1;
            full += isFull ? 1 : 0;
            resolution.recordFrame(weight * (isFull ? 1.7 : 0.55));
        }
        return full;
    };
    countFullQualityFrames(20, 1);
    EXPECT_EQ(countFullQualityFrames(200, 1), 0);
    EXPECT_EQ(countFullQualityFrames(200, 1), 1);
    EXPECT_GT(countFullQualityFrames(20, 0.4), 15);
}

TEST_F(Editor, AHeavyScenePlaysAtLabelledDraftQualityAndIsRefinedWhenIdle) {
    open(
        R"({"id": "e", "kind": "emitter", "shape": "box", "speed": 0, "size": 0.01, "bursts": [{"count": 300000}]})");
    const QImage fullQuality = viewportPixels();
    auto* canvas = find<ui::Canvas>();
    pressKeys("Space");
    ASSERT_TRUE(QTest::qWaitFor([=] { return canvas->qualityLabel().contains("1 in"); }, 60'000));
    pressKeys("Space");
    session().setTime(0);
    EXPECT_EQ(viewportPixels(), fullQuality);
    EXPECT_TRUE(canvas->qualityLabel().isEmpty());
}

TEST_F(Editor, DrawingStraightIntoTheWindowGivesTheSameImage) {
    open(
        R"({"id": "s", "kind": "shape"}, {"id": "e", "kind": "emitter", "bursts": [{"count": 9}]})");
    const ui::Canvas::RequestBuilder buildRequest = [&](glm::ivec2 size) {
        return ui::Canvas::RenderRequest{window.frameEvaluator().sharedFrame(),
                                         {viewport().projector().view(), size, {0, 0, 0.1, 1}}};
    };
    ui::DirectCanvas direct(buildRequest, nullptr);
    ui::ThreadedCanvas threaded(buildRequest, nullptr);
    std::vector<QImage> frames;
    for (ui::Canvas* canvas : std::initializer_list<ui::Canvas*>{&direct, &threaded}) {
        canvas->resize(200, 120);
        canvas->show();
        canvas->redraw();
        ASSERT_TRUE(QTest::qWaitFor([=] { return canvas->isUpToDate(); }, 60'000));
        frames.push_back(canvas->grab().toImage().convertToFormat(QImage::Format_RGB32));
    }
    EXPECT_EQ(frames[0], frames[1]);
    EXPECT_NE(frames[0].pixel(100, 60), frames[0].pixel(0, 0));
}

TEST_F(View3D, ClicksAndBoxesSelect) {
    click(inViewport({4.2, 0.2, 0}));
    EXPECT_EQ(session().selection(), model::ObjectIds{"ball"});
    click(inViewport({-0.3, -0.3, 0}), Qt::ShiftModifier);
    EXPECT_EQ(session().selection(), (model::ObjectIds{"ball", "box"}));
    click(inViewport({2, -2, 0}));
    EXPECT_TRUE(session().selection().empty());
    drag(inViewport({-1, 0.8, 0}), inViewport({1, -3.5, 0}));
    EXPECT_EQ(session().selection(), (model::ObjectIds{"rig", "box"}));
}

TEST_F(View3D, TheMoveGizmoFollowsTheMouseAlongAWorldAxis) {
    click(rowOf("box"));
    const WidgetPoint arrow = onGizmo(HandleType::Axis, 0);
    const QPointF twoMetres = inViewport({2, 0, 0}).point - inViewport({0, 0, 0}).point;
    drag(arrow, arrow + twoMetres + QPointF(0, 30), Qt::ControlModifier);
    EXPECT_TRUE(isNear(poseOf("box").position(), {2, 0, 0}, 1e-9));

    press(onGizmo(HandleType::Axis, 1));
    moveTo(inViewport({0, -2, 0}));
    pressKeys("Escape");
    release(&viewport());
    EXPECT_TRUE(isNear(poseOf("box").position(), {2, 0, 0}, 1e-9));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(View3D, TheRotateGizmoAccumulatesPast180Degrees) {
    click(rowOf("ball"));
    pressKeys("E");
    const WidgetPoint centre = inViewport({4, 0, 0});
    const WidgetPoint start = onGizmo(HandleType::Ring, 2);
    QLineF arm(centre.point, start.point);
    press(start);
    for (int i = 0; i < 9; ++i) {
        arm.setAngle(arm.angle() + 30);
        moveTo({&viewport(), arm.p2()}, Qt::ControlModifier);
    }
    release({&viewport(), arm.p2()});
    EXPECT_EQ(object("ball").transform.rotation, glm::dvec3(0, 0, 270));
}

TEST_F(View3D, TheScaleGizmoStretchesOneAxisAndAutoKeyKeysIt) {
    click(rowOf("ball"));
    pressKeys("R");
    click(find("Auto-key"));
    const WidgetPoint knob = onGizmo(HandleType::Axis, 0);
    drag(knob, knob + (inViewport({4, 0, 0}).point - knob.point) / 2, Qt::ControlModifier);
    EXPECT_EQ(valueAtPlayhead("ball", "scale"), model::Value(glm::dvec3(0.5, 1, 1)));
    EXPECT_THAT(keyFrames("ball", "scale.x"), testing::ElementsAre(0));
}

TEST_F(View3D, OrbitsPansZoomsAndFramesWithoutEditing) {
    const WidgetPoint middle = &viewport();
    const QPointF ball = inViewport({4, 0, 0}).point;
    drag(middle, middle + QPointF(-40, 25), Qt::ShiftModifier, Qt::MiddleButton);
    EXPECT_LT(ui::distanceBetween(inViewport({4, 0, 0}).point, ball + QPointF(-40, 25)), 1);

    const double height = view().lens.height;
    wheel(middle, 5);
    EXPECT_NEAR(view().lens.height, height / 2, 1e-9);

    drag(middle, middle + QPointF(100, 0), Qt::AltModifier);
    EXPECT_GT(view().forward().x, 0.3);
    drag(middle, middle + QPointF(0, 100), {}, Qt::MiddleButton);
    EXPECT_LT(view().forward().y, -0.3);

    click(rowOf("ball"));
    pressKeys("F");
    EXPECT_LT(ui::distanceBetween(inViewport({4, 0, 0}).point, middle.point), 2);
    EXPECT_EQ(undoSteps(), 0U);
}

TEST_F(View3D, TheFirstCameraBecomesTheScenesAndCanBeAimedFromTheView) {
    addFromMenu("Camera");
    waitForFrame();
    pressKeys("0");
    EXPECT_EQ(view().position, object("camera").transform.position);

    drag(&viewport(), WidgetPoint(&viewport()) + QPointF(80, 40), {}, Qt::MiddleButton);
    const sim::View wanted = view();
    pressKeys("Ctrl+Alt+0");
    EXPECT_TRUE(isNear(poseOf("camera").position(), wanted.position, 1e-9));
    EXPECT_NEAR(angleBetween(poseOf("camera").orientation, wanted.orientation), 0, 1e-6);
}

} // namespace
} // namespace ember::test
