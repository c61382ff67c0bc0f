#include "io/files/scene_file.h"
#include "tests/ui/export_fixture.h"

namespace ember::test {
namespace {

/// The pixels that are the warm colour of the Add menu's sparks.
std::vector<QPoint> sparksIn(const QImage& image) {
    std::vector<QPoint> sparks;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (const QColor pixel = image.pixelColor(x, y);
                pixel.red() > 200 && pixel.red() > pixel.blue() + 100)
                sparks.emplace_back(x, y);
        }
    }
    return sparks;
}

TEST_F(Editor, FromABlankSceneToASavedAnimationWithSparks) {
    const auto brightnessAt = [&](const glm::dvec3& point) {
        return viewportPixels().pixelColor(inViewport(point).point.toPoint()).blue();
    };
    EXPECT_LT(brightnessAt({0, 0.5, 0}), 70);

    addFromMenu("Sphere");
    EXPECT_GT(brightnessAt({0, 0.5, 0}), 120);
    addFromMenu("Emitter");
    drag(rowOf("emitter"), rowOf("sphere"));
    ASSERT_EQ(object("emitter").identity.parent, "sphere");

    // Set one key with the key button, and one with auto-key.
    click(rowOf("sphere"));
    typeInto("position.x", "-2");
    click(find("key:position"));
    click(onRuler(48));
    click(find("Auto-key"));
    typeInto("position.x", "2");
    EXPECT_THAT(keyFrames("sphere", "position.x"), testing::ElementsAre(0, 48));

    drag(onRuler(48), onRuler(24));
    ASSERT_EQ(frame(), 24);
    EXPECT_NEAR(valueAtPlayhead("sphere", "position.x").as<double>(), 0, 1e-9);
    const QImage eased = viewportPixels();

    // Raising the first key's handle by h lifts the middle of the curve by 3h/8.
    showCurves();
    click(onCurve("sphere", "position.x", 0));
    const std::size_t steps = undoSteps();
    const WidgetPoint handle = onTangentHandle("sphere", "position.x", 0, true);
    const double raised =
        90 / keyView().curveGraph().scaleOf({"sphere", "position.x"}).pixelsPerUnit;
    drag(handle, handle + QPointF(0, -90));
    const double middle = valueAtPlayhead("sphere", "position.x").as<double>();
    EXPECT_NEAR(middle, 3 * raised / 8, 0.03);
    EXPECT_EQ(undoSteps(), steps + 1);

    const QImage steepened = viewportPixels();
    EXPECT_GT(brightnessAt({middle, 0.4, 0}), 100);
    EXPECT_LT(brightnessAt({-2, 0.5, 0}), 70);
    EXPECT_GT(sparksIn(steepened).size(), 300U);
    EXPECT_NE(steepened, eased);

    drag(onRuler(24), onRuler(0));
    EXPECT_NE(sparksIn(viewportPixels()), sparksIn(steepened));
    drag(onRuler(100), onRuler(24));
    EXPECT_EQ(viewportPixels(), steepened);

    pressKeys("Ctrl+Z");
    EXPECT_EQ(viewportPixels(), eased);
    pressKeys("Ctrl+Shift+Z");
    EXPECT_EQ(viewportPixels(), steepened);

    const model::Document made = document();
    answerFileDialog(scratch.path("comet"));
    pressKeys("Ctrl+S");
    EXPECT_FALSE(window.isWindowModified());
    pressKeys("Ctrl+N");
    EXPECT_TRUE(document().objects().empty());
    answerFileDialog(scratch.path("comet.ember.json"));
    pressKeys("Ctrl+O");
    EXPECT_TRUE(document() == made);
}

TEST_F(Exporting, TheCameraViewAndTheExportShowWhatTheCommandLineRenders) {
    const std::string file = sourcePath("assets/examples/spark-trail.ember.json");
    ASSERT_TRUE(window.files().open(QString::fromStdString(file)));
    click(onRuler(30));

    // Render at the camera frame's size, so that both images have the same pixel grid.
    const QSize size = viewport().cameraFrameRect().size().toSize();
    const std::string sizeText = std::to_string(size.width()) + 'x' + std::to_string(size.height());
    ASSERT_EQ(runEmberline({"render", file, "-o", scratch.path("cli.png"), "--frames", "30",
                            "--size", sizeText})
                  .status,
              0);
    const QImage rendered(QString::fromStdString(scratch.path("cli.png")));
    const QImage seen = viewportPixels().copy(viewport().cameraFrameRect().toRect());
    const std::vector<QPoint> sparks = sparksIn(rendered);
    ASSERT_GT(sparks.size(), 1000U);
    const auto agrees = [&](QPoint at) {
        return std::abs(seen.pixelColor(at).green() - rendered.pixelColor(at).green()) <= 3;
    };
    EXPECT_GT(static_cast<double>(std::count_if(sparks.begin(), sparks.end(), agrees)),
              0.99 * static_cast<double>(sparks.size()));

    openExport();
    pickFrom(find<QComboBox>("export.presets"), "Review");
    typeInto("export.first_frame", "29");
    typeInto("export.last_frame", "30");
    typeInto("export.width", QString::number(size.width()));
    typeInto("export.height", QString::number(size.height()));
    exportTo(scratch.path("out/#.png"));
    EXPECT_EQ(contentsOf(scratch.path("out/30.png")), contentsOf(scratch.path("cli.png")));
}

TEST_F(Editor, FitsASmallScreen) {
    addFromMenu("Emitter");
    EXPECT_LE(window.minimumSizeHint().width(), 1366);
    EXPECT_LE(window.minimumSizeHint().height(), 700);
    for (const QLabel* label : window.findChildren<QLabel*>("fieldLabel"))
        EXPECT_LE(label->sizeHint().width(), label->width()) << label->text().toStdString();
}

TEST_F(Editor, TheSearchRunsACommand) {
    pressKeys("Ctrl+K");
    type("add grav");
    pressKeys("Return");
    EXPECT_TRUE(QTest::qWaitFor([&] { return document().find("gravity") != nullptr; }));
}

} // namespace
} // namespace ember::test
