#include "sim/camera_framing.h"
#include "tests/support/images.h"
#include "tests/ui/export_fixture.h"
#include "ui/footage/film_strip.h"
#include "ui/footage/image_editor_view.h"
#include "ui/theme/theme.h"

#include <QCheckBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QStatusBar>

#include <filesystem>

namespace ember::test {
namespace {

class Footage2d : public Exporting {
protected:
    WidgetPoint inImage(double x, double y) {
        return {&viewport(), viewport().imageProjector().project({x, y, 0}).value()};
    }
    QColor colorAt(double x, double y) {
        return viewportPixels().pixelColor(inImage(x, y).point.toPoint());
    }

    WidgetPoint onImageEditor(std::size_t pane, QPointF imagePoint) {
        auto* imageEditor = find<ui::ImageEditorView>();
        imageEditor->repaint();
        EXPECT_TRUE(QTest::qWaitFor([&] { return imageEditor->isLoaded(); }));
        return {imageEditor, imageEditor->paneTransform(pane).map(imagePoint)};
    }

    glm::dvec3 vectorShown(const model::ObjectId& id, const std::string& path) {
        return valueAtPlayhead(id, path).as<glm::dvec3>();
    }
};

TEST_F(Footage2d, ALayerIsDroppedKeyedMovedMaskedAndRestacked) {
    dropFile(saveSolidColorImage(scratch, "sky.png", {0, 0, 200, 255}, {160, 90}));
    EXPECT_EQ(session().settings().width, 160);
    dropFile(saveTestImage(scratch, "actor.png", generateImage({160, 90}, [](int x, int) {
                               return std::abs(x - 80) < 30 ? glm::ivec4(220, 40, 40, 255)
                                                            : glm::ivec4(90, 200, 200, 255);
                           })));
    const model::ObjectId actor = session().focus().object;
    pickInRow("matte", "Colour key");
    EXPECT_NE(colorAt(0.6, 0.3), QColor(0, 0, 200));
    click(find("pick:key"));
    click(inImage(0.6, 0.3));
    EXPECT_EQ(colorAt(0.6, 0.3), QColor(0, 0, 200));
    EXPECT_EQ(colorAt(-0.2, -0.3), QColor(220, 40, 40));

    const WidgetPoint arrow = onGizmo(ui::Gizmo::Handle::Type::Axis, 0);
    drag(arrow, arrow + (inImage(0.3, 0).point - inImage(0, 0).point));
    EXPECT_NEAR(vectorShown(actor, "position").x, 0.3, 0.005);
    EXPECT_EQ(colorAt(-0.2, -0.3), QColor(0, 0, 200));

    click(find("add:masks"));
    EXPECT_EQ(colorAt(0.1, -0.4), QColor(0, 0, 200));
    drag(inImage(0, -0.3), inImage(0, -0.48));
    EXPECT_EQ(colorAt(0.1, -0.4), QColor(220, 40, 40));
    click(inImage(0.3, 0.45), Qt::ControlModifier);
    EXPECT_TRUE(isNear(vectorShown(actor, "masks.0.points.3.position"), {0, 0.45, 0}, 0.01));

    const auto lower = [&](const model::ObjectId& id) {
        const QWidget* row = find(QString::fromStdString("layer:" + id));
        const WidgetPoint from(row->parentWidget(), row->geometry().center());
        drag(from, from + QPointF(0, 28));
    };
    lower(actor);
    EXPECT_EQ(colorAt(0.2, -0.2), QColor(0, 0, 200));
    pressKeys("Ctrl+Z");
    EXPECT_EQ(colorAt(0.2, -0.2), QColor(220, 40, 40));

    lower("");
    EXPECT_EQ(document().objects().at(1)->kind().key, "scene_layer");
}

TEST_F(Footage2d, MissingFootageIsRelinkedWithItsNeighbours) {
    open(footageLayerJson("a", "old/a.png") + "," +
         footageLayerJson("b", "old/b.png", R"("scale": [0.2, 0.2, 1])"));
    saveSolidColorImage(scratch, "b.png", {0, 255, 0, 255});
    waitForFrame();
    answerFileDialog(saveSolidColorImage(scratch, "a.png", {255, 0, 0, 255}));
    click(find("relink:a"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return session().warnings().empty(); }));
    EXPECT_EQ(colorAt(0.3, 0.3), QColor(255, 0, 0));
    EXPECT_EQ(colorAt(0.05, 0.05), QColor(0, 255, 0));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Footage2d, AMorphShowsThePlaceholderForAMissingImageOnly) {
    open(R"({"id": "morph", "kind": "morph", "from": "gone.png"})");
    session().select({"morph"});
    waitForFrame();
    const auto colorInPane = [&](std::size_t pane) {
        const QPoint point = onImageEditor(pane, {0.2, 0.2}).point.toPoint();
        return find<ui::ImageEditorView>()->grab().toImage().pixelColor(point);
    };
    EXPECT_NE(colorInPane(0), ui::theme::panel);
    EXPECT_NE(colorInPane(0), ui::theme::window);
    EXPECT_EQ(colorInPane(1), ui::theme::panel);
}

TEST_F(Footage2d, AFeatureLineIsDrawnDraggedKeyedAndRemoved) {
    addFromMenu("Morph");
    const QPoint empty = onImageEditor(0, {0.2, 0.2}).point.toPoint();
    EXPECT_EQ(find<ui::ImageEditorView>()->grab().toImage().pixelColor(empty), ui::theme::panel);
    dropFile(saveSolidColorImage(scratch, "a.png", {255, 0, 0, 255}));
    dropFile(saveSolidColorImage(scratch, "b.png", {0, 255, 0, 255}, {90, 64}));
    drag(onImageEditor(0, {-0.3, 0.2}), onImageEditor(0, {0.1, 0.2}), Qt::ControlModifier);
    pressKeys("Shift+K");
    click(onRuler(10));
    drag(onImageEditor(1, {0.1, 0.2}), onImageEditor(1, {0.5, -0.1}));
    EXPECT_TRUE(isNear(vectorShown("morph", "lines.0.from_end"), {0.1, 0.2, 0}, 0.01));
    EXPECT_TRUE(isNear(vectorShown("morph", "lines.0.to_end"), {0.5, -0.1, 0}, 0.01));
    EXPECT_THAT(keyFrames("morph", "lines.0.to_end.x"), testing::Contains(10));
    click(onImageEditor(0, {-0.3, 0.2}), Qt::ControlModifier);
    EXPECT_THAT(valueAtPlayhead("morph", "lines").as<model::Values>(), testing::IsEmpty());
}

TEST_F(Footage2d, AStopMotionIsArrangedOnionSkinnedAndGrowsAsItIsShot) {
    std::filesystem::create_directory(scratch.path("shots"));
    saveSolidColorImage(scratch, "shots/1.png", {255, 0, 0, 255});
    saveSolidColorImage(scratch, "shots/2.png", {0, 255, 0, 255});
    dropFile(scratch.path("shots"));
    EXPECT_EQ(session().settings().frameCount(), 4);
    auto* strip = find<ui::FilmStrip>();
    click({strip, strip->holdButtonRect(1, true).center()});
    drag({strip, strip->cellRect(1).center()}, {strip, strip->cellRect(0).center()});
    EXPECT_EQ(colorAt(0.3, -0.3), QColor(0, 255, 0));
    click({strip, strip->cellRect(1).center()});
    EXPECT_EQ(frame(), 3);
    EXPECT_EQ(colorAt(0.3, -0.3), QColor(255, 0, 0));
    pressKeys("Shift+O");
    EXPECT_NEAR(colorAt(0.3, -0.3).green(), 255 * image::linearToSrgb(0.4), 1);
    pressKeys("Shift+O");

    saveSolidColorImage(scratch, "shots/3.png", {0, 0, 255, 255});
    EXPECT_TRUE(QTest::qWaitFor(
        [&] {
            click({strip, strip->cellRect(2).center()});
            return colorAt(0.3, -0.3) == QColor(0, 0, 255);
        },
        10'000));
}

TEST_F(Footage2d, ArrangingAPhotographPastTheLimitIsRefusedWithTheReason) {
    std::filesystem::create_directory(scratch.path("shots"));
    for (std::size_t i = 0; i <= model::maxListLength; ++i)
        saveSolidColorImage(scratch, "shots/" + std::to_string(i) + ".png", {255, 0, 0, 255});
    dropFile(scratch.path("shots"));
    auto* strip = find<ui::FilmStrip>();
    wheel({strip, strip->cellRect(0).center()}, -1000);

    click({strip, strip->holdButtonRect(model::maxListLength, true).center()});
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(),
                testing::EndsWith("holds at most 1000 entries"));
}

TEST_F(Footage2d, AShotIsTrackedCorrectedAndSolved) {
    dropFile(sourcePath("assets/examples/footage/yard.mp4"));
    runOperation("Add a tracker");
    click(find("Solve the camera"));
    ASSERT_TRUE(QTest::qWaitFor([&] {
        return std::ranges::any_of(window.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("too few tracks");
        });
    }));

    click(onImageEditor(0, {-0.2, -0.3}), Qt::ControlModifier);
    ASSERT_EQ(session().focus().object, "track");
    runOperation("Track forwards");
    click(onRuler(20));
    const glm::dvec3 followed = vectorShown("track", "position");
    EXPECT_GT(glm::distance(followed, {-0.2, -0.3, 0}), 0.02);
    drag(onImageEditor(0, {followed.x, followed.y}),
         onImageEditor(0, {followed.x, followed.y + 0.05}));
    EXPECT_TRUE(isNear(vectorShown("track", "position"), followed + glm::dvec3(0, 0.05, 0), 0.005));
    pressKeys("Ctrl+Z");

    click(rowOf("tracker"));
    const std::size_t stepsBefore = undoSteps();
    inNextDialog([](QWidget& dialog) { click(dialog.findChild<QPushButton*>()); });
    click(find("Find and track points"));
    QTest::qWait(1000);
    EXPECT_EQ(document().objects().size(), 3U);
    runOperation("Find and track points");
    EXPECT_EQ(undoSteps(), stepsBefore + 1);
    runOperation("Solve the camera");
    EXPECT_NEAR(sim::cameraView(document(), 0).value().lens.fov, 38, 0.7);
}

TEST_F(Footage2d, TheViewportShowsWhatIsExported) {
    const std::string file = sourcePath("assets/examples/green-screen.ember.json");
    ASSERT_TRUE(window.files().open(QString::fromStdString(file)));
    pressKeys("Shift+G");
    click(onRuler(30));
    const QImage seen = viewportPixels().copy(viewport().cameraFrameRect().toRect());
    runEmberlineOrThrow({"render", file, "-o", scratch.path("cli.png"), "--frames", "30", "--size",
                         fmt::format("{}x{}", seen.width(), seen.height())});
    const QImage rendered(QString::fromStdString(scratch.path("cli.png")));
    double sum = 0;
    for (int i = 0; i < seen.width() * seen.height(); ++i)
        sum += std::abs(seen.pixelColor(i % seen.width(), i / seen.width()).red() -
                        rendered.pixelColor(i % seen.width(), i / seen.width()).red());
    EXPECT_LT(sum / (seen.width() * seen.height()), 1);
}

TEST_F(Footage2d, AMovedSequenceOffersARelinkAndRecoversWhenMovedBack) {
    std::filesystem::create_directories(scratch.path("job/shots"));
    saveSolidColorImage(scratch, "job/shots/a.1.png", {255, 0, 0, 255});
    saveSolidColorImage(scratch, "job/shots/a.2.png", {255, 0, 0, 255});
    open(footageLayerJson("a", "job/shots/a.#.png"));
    const auto offersRelink = [&] {
        return std::ranges::any_of(window.findChildren<QWidget*>("relink:a"), &QWidget::isVisible);
    };
    for (const char* folder : {"job/shots", "job"}) {
        std::filesystem::rename(scratch.path(folder), scratch.path("elsewhere"));
        EXPECT_TRUE(QTest::qWaitFor(offersRelink)) << folder;
        std::filesystem::rename(scratch.path("elsewhere"), scratch.path(folder));
        EXPECT_TRUE(QTest::qWaitFor(std::not_fn(offersRelink))) << folder;
    }
}

TEST_F(Footage2d, TheEyedropperShowsThePlateThatItReads) {
    saveSolidColorImage(scratch, "screen.png", {0, 200, 0, 255});
    open(footageLayerJson("a", "screen.png", R"("matte": "color", "key": [0, 0.784, 0, 1])"));
    click(rowOf("a"));
    EXPECT_NE(colorAt(0.3, 0.3), QColor(0, 200, 0));
    click(find("pick:key"));
    EXPECT_EQ(colorAt(0.3, 0.3), QColor(0, 200, 0));
    pressKeys("Escape");
    EXPECT_NE(colorAt(0.3, 0.3), QColor(0, 200, 0));
}

TEST_F(Footage2d, AStopMotionThatOutgrowsTheSceneOffersToLengthenIt) {
    std::filesystem::create_directory(scratch.path("shots"));
    open(R"({"id": "e", "kind": "stop_motion", "folder": "shots", "hold": 24})",
         R"("duration": 1)");
    click(rowOf("e"));
    EXPECT_THAT(session().warnings().at(0).message, testing::EndsWith("is shown"));
    saveSolidColorImage(scratch, "shots/1.png", {255, 0, 0, 255});
    saveSolidColorImage(scratch, "shots/2.png", {255, 0, 0, 255});
    ASSERT_TRUE(QTest::qWaitFor([&] { return window.findChild<QWidget*>("Lengthen the scene"); }));
    runOperation("Lengthen the scene");
    EXPECT_EQ(session().settings().duration, 2);
}

} // namespace
} // namespace ember::test
