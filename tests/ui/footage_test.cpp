#include "sim/scene_view.h"
#include "tests/support/pictures.h"
#include "tests/ui/export_fixture.h"
#include "ui/footage/easel_view.h"
#include "ui/footage/film_strip.h"
#include "ui/theme/theme.h"

#include <QCheckBox>
#include <QProgressDialog>
#include <QPushButton>

#include <filesystem>

namespace ember::test {
namespace {

class Footage2d : public Exporting {
protected:
    Spot inPicture(double x, double y) {
        return {&viewport(), viewport().pictureProjector().project({x, y, 0}).value()};
    }
    QColor seenAt(double x, double y) {
        return viewportPixels().pixelColor(inPicture(x, y).point.toPoint());
    }

    Spot onEasel(std::size_t pane, QPointF place) {
        auto* easel = find<EaselView>();
        easel->repaint();
        EXPECT_TRUE(QTest::qWaitFor([&] { return easel->isLoaded(); }));
        return {easel, easel->viewOf(pane).map(place)};
    }

    glm::dvec3 vectorShown(const ObjectId& id, const std::string& path) {
        return shown(id, path).as<glm::dvec3>();
    }
};

TEST_F(Footage2d, ALayerIsDroppedKeyedMovedMaskedAndRestacked) {
    dropFile(plainImage(scratch, "sky.png", {0, 0, 200, 255}, {160, 90}));
    EXPECT_EQ(session().settings().width, 160);
    dropFile(savedImage(scratch, "actor.png", paintedImage({160, 90}, [](int x, int) {
                            return std::abs(x - 80) < 30 ? glm::ivec4(220, 40, 40, 255)
                                                         : glm::ivec4(90, 200, 200, 255);
                        })));
    const ObjectId actor = session().focus().object;
    pickInRow("matte", "Colour");
    EXPECT_NE(seenAt(0.6, 0.3), QColor(0, 0, 200));
    click(find("pick:key"));
    click(inPicture(0.6, 0.3));
    EXPECT_EQ(seenAt(0.6, 0.3), QColor(0, 0, 200));
    EXPECT_EQ(seenAt(-0.2, -0.3), QColor(220, 40, 40));

    const Spot arrow = onGizmo(Gizmo::Handle::Form::Axis, 0);
    drag(arrow, arrow + (inPicture(0.3, 0).point - inPicture(0, 0).point));
    EXPECT_NEAR(vectorShown(actor, "position").x, 0.3, 0.005);
    EXPECT_EQ(seenAt(-0.2, -0.3), QColor(0, 0, 200));

    click(find("add:masks"));
    EXPECT_EQ(seenAt(0.1, -0.4), QColor(0, 0, 200));
    drag(inPicture(0, -0.3), inPicture(0, -0.48));
    EXPECT_EQ(seenAt(0.1, -0.4), QColor(220, 40, 40));
    click(inPicture(0.3, 0.45), Qt::ControlModifier);
    EXPECT_TRUE(isNear(vectorShown(actor, "masks.0.points.3.position"), {0, 0.45, 0}, 0.01));

    const auto lower = [&](const ObjectId& id) {
        const QWidget* row = find(QString::fromStdString("layer:" + id));
        const Spot from(row->parentWidget(), row->geometry().center());
        drag(from, from + QPointF(0, 28));
    };
    lower(actor);
    EXPECT_EQ(seenAt(0.2, -0.2), QColor(0, 0, 200));
    hit("Ctrl+Z");
    EXPECT_EQ(seenAt(0.2, -0.2), QColor(220, 40, 40));

    lower("");
    EXPECT_EQ(document().objects().at(1)->kind().key, "scene_layer");
}

TEST_F(Footage2d, MissingFootageIsRelinkedWithItsNeighbours) {
    open(layerOf("a", "old/a.png") + "," + layerOf("b", "old/b.png", R"("scale": [0.2, 0.2, 1])"));
    plainImage(scratch, "b.png", {0, 255, 0, 255});
    settle();
    answerFileDialog(plainImage(scratch, "a.png", {255, 0, 0, 255}));
    click(find("relink:a"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return session().warnings().empty(); }));
    EXPECT_EQ(seenAt(0.3, 0.3), QColor(255, 0, 0));
    EXPECT_EQ(seenAt(0.05, 0.05), QColor(0, 255, 0));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Footage2d, AMorphShowsThePlaceholderForAMissingImageOnly) {
    open(R"({"id": "morph", "kind": "morph", "from": "gone.png"})");
    session().select({"morph"});
    settle();
    const auto seenIn = [&](std::size_t pane) {
        const QPoint point = onEasel(pane, {0.2, 0.2}).point.toPoint();
        return find<EaselView>()->grab().toImage().pixelColor(point);
    };
    EXPECT_NE(seenIn(0), theme::panel);
    EXPECT_NE(seenIn(0), theme::window);
    EXPECT_EQ(seenIn(1), theme::panel);
}

TEST_F(Footage2d, AFeatureLineIsDrawnDraggedKeyedAndRemoved) {
    add("Morph");
    const QPoint empty = onEasel(0, {0.2, 0.2}).point.toPoint();
    EXPECT_EQ(find<EaselView>()->grab().toImage().pixelColor(empty), theme::panel);
    dropFile(plainImage(scratch, "a.png", {255, 0, 0, 255}));
    dropFile(plainImage(scratch, "b.png", {0, 255, 0, 255}, {90, 64}));
    drag(onEasel(0, {-0.3, 0.2}), onEasel(0, {0.1, 0.2}), Qt::ControlModifier);
    hit("Shift+K");
    click(onRuler(10));
    drag(onEasel(1, {0.1, 0.2}), onEasel(1, {0.5, -0.1}));
    EXPECT_TRUE(isNear(vectorShown("morph", "lines.0.from_end"), {0.1, 0.2, 0}, 0.01));
    EXPECT_TRUE(isNear(vectorShown("morph", "lines.0.to_end"), {0.5, -0.1, 0}, 0.01));
    EXPECT_THAT(keyFrames("morph", "lines.0.to_end.x"), testing::Contains(10));
    click(onEasel(0, {-0.3, 0.2}), Qt::ControlModifier);
    EXPECT_THAT(shown("morph", "lines").as<Values>(), testing::IsEmpty());
}

TEST_F(Footage2d, AStopMotionIsArrangedOnionSkinnedAndGrowsAsItIsShot) {
    std::filesystem::create_directory(scratch.path("shots"));
    plainImage(scratch, "shots/1.png", {255, 0, 0, 255});
    plainImage(scratch, "shots/2.png", {0, 255, 0, 255});
    dropFile(scratch.path("shots"));
    EXPECT_EQ(session().settings().frameCount(), 4);
    auto* strip = find<FilmStrip>();
    click({strip, strip->buttonOf(1, true).center()});
    drag({strip, strip->cellOf(1).center()}, {strip, strip->cellOf(0).center()});
    EXPECT_EQ(seenAt(0.3, -0.3), QColor(0, 255, 0));
    click({strip, strip->cellOf(1).center()});
    EXPECT_EQ(frame(), 3);
    EXPECT_EQ(seenAt(0.3, -0.3), QColor(255, 0, 0));
    hit("Shift+O");
    EXPECT_NEAR(seenAt(0.3, -0.3).green(), 255 * linearToSrgb(0.4), 1);
    hit("Shift+O");

    plainImage(scratch, "shots/3.png", {0, 0, 255, 255});
    EXPECT_TRUE(QTest::qWaitFor(
        [&] {
            click({strip, strip->cellOf(2).center()});
            return seenAt(0.3, -0.3) == QColor(0, 0, 255);
        },
        10'000));
}

TEST_F(Footage2d, AShotIsTrackedCorrectedAndSolved) {
    dropFile(sourcePath("assets/examples/footage/yard.mp4"));
    operate("Add a tracker");
    click(find("Solve the camera"));
    ASSERT_TRUE(QTest::qWaitFor([&] {
        return std::ranges::any_of(window.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("too few tracks");
        });
    }));

    click(onEasel(0, {-0.2, -0.3}), Qt::ControlModifier);
    ASSERT_EQ(session().focus().object, "track");
    operate("Track forwards");
    click(onRuler(20));
    const glm::dvec3 followed = vectorShown("track", "position");
    EXPECT_GT(glm::distance(followed, {-0.2, -0.3, 0}), 0.02);
    drag(onEasel(0, {followed.x, followed.y}), onEasel(0, {followed.x, followed.y + 0.05}));
    EXPECT_TRUE(isNear(vectorShown("track", "position"), followed + glm::dvec3(0, 0.05, 0), 0.005));
    hit("Ctrl+Z");

    click(rowOf("tracker"));
    inNextDialog([](QWidget& dialog) { click(dialog.findChild<QPushButton*>()); });
    click(find("Find and track points"));
    QTest::qWait(1000);
    EXPECT_EQ(document().objects().size(), 3U);
    operate("Find and track points");
    operate("Solve the camera");
    EXPECT_NEAR(cameraView(document(), 0).value().lens.fov, 38, 0.7);
}

TEST_F(Footage2d, TheViewportShowsWhatIsExported) {
    const std::string file = sourcePath("assets/examples/green-screen.ember.json");
    ASSERT_TRUE(window.files().open(QString::fromStdString(file)));
    hit("Shift+G");
    click(onRuler(30));
    const QImage seen = viewportPixels().copy(viewport().cameraPicture().toRect());
    succeed({"render", file, "-o", scratch.path("cli.png"), "--frames", "30", "--size",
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
    plainImage(scratch, "job/shots/a.1.png", {255, 0, 0, 255});
    plainImage(scratch, "job/shots/a.2.png", {255, 0, 0, 255});
    open(layerOf("a", "job/shots/a.#.png"));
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
    plainImage(scratch, "screen.png", {0, 200, 0, 255});
    open(layerOf("a", "screen.png", R"("matte": "color", "key": [0, 0.784, 0, 1])"));
    click(rowOf("a"));
    EXPECT_NE(seenAt(0.3, 0.3), QColor(0, 200, 0));
    click(find("pick:key"));
    EXPECT_EQ(seenAt(0.3, 0.3), QColor(0, 200, 0));
    hit("Escape");
    EXPECT_NE(seenAt(0.3, 0.3), QColor(0, 200, 0));
}

TEST_F(Footage2d, AStopMotionThatOutgrowsTheSceneOffersToLengthenIt) {
    std::filesystem::create_directory(scratch.path("shots"));
    open(R"({"id": "e", "kind": "stop_motion", "folder": "shots", "hold": 24})",
         R"("duration": 1)");
    click(rowOf("e"));
    EXPECT_THAT(session().warnings().at(0).cause, testing::EndsWith("is shown"));
    plainImage(scratch, "shots/1.png", {255, 0, 0, 255});
    plainImage(scratch, "shots/2.png", {255, 0, 0, 255});
    ASSERT_TRUE(QTest::qWaitFor([&] { return window.findChild<QWidget*>("Lengthen the scene"); }));
    operate("Lengthen the scene");
    EXPECT_EQ(session().settings().duration, 2);
}

} // namespace
} // namespace ember::test
