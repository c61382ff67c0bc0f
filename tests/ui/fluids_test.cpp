#include "tests/support/fluid_scenes.h"
#include "tests/ui/export_fixture.h"

#include <QCheckBox>
#include <QStatusBar>

namespace ember::test {
namespace {

class FluidEditing : public Exporting {
protected:
    static std::set<QRgb> colorsIn(const QImage& image, const QRect& area) {
        std::set<QRgb> colors;
        for (int y = area.top(); y <= area.bottom(); ++y) {
            for (int x = area.left(); x <= area.right(); ++x)
                colors.insert(image.pixel(x, y));
        }
        return colors;
    }

    QImage previewPixels() { return find<ui::ExportPreview>()->grab().toImage(); }
};

TEST_F(FluidEditing, AFireIsAddedSeenKeyedScrubbedAndUndone) {
    open("");
    addFromMenu("Fluid fire");
    const model::ObjectId id = session().selection().back();
    typeInto("resolution", "24");
    waitForFrame();
    EXPECT_FALSE(window.frameEvaluator().frame().find(id)->volume->empty());

    click(find("key:sources.0.fuel"));
    click(onRuler(6));
    typeInto("sources.0.fuel", "0");
    click(find("key:sources.0.fuel"));
    const std::uint64_t burning = sim::hashOf(*scrubToFrame(3).find(id));
    const auto firelightAt = [&](int number) {
        return scrubToFrame(number).find(id)->particleLights.at(0).color.r;
    };
    EXPECT_LT(firelightAt(60), 0.2 * firelightAt(3));
    EXPECT_EQ(sim::hashOf(*scrubToFrame(3).find(id)), burning);

    runOperation("Add embers");
    EXPECT_EQ(valueAtPlayhead(id, "carries.0.emitter").as<std::string>(),
              session().selection().back());
    pressKeys("Ctrl+Z");
    EXPECT_EQ(document().objects().size(), 1U);
}

TEST_F(FluidEditing, TooFineAGridIsRefusedWithItsSize) {
    open(smokeFluid());
    click(rowOf("f"));
    typeInto("resolution", "900");
    EXPECT_EQ(valueAtPlayhead("f", "resolution").as<double>(), 24);
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(),
                testing::HasSubstr("900×900×900"));
}

TEST_F(FluidEditing, OneButtonBakesALoopingFlipbook) {
    open(smokeFluid(R"("resolution": 10)"), R"("step_rate": 12)");

    click(rowOf("f"));
    runOperation("Bake to flipbook");

    const model::ObjectId emitter = session().selection().back();
    EXPECT_FALSE(valueAtPlayhead("f", "visible").as<bool>());
    EXPECT_EQ(valueAtPlayhead(emitter, "material.six_way_a").as<std::string>(),
              scratch.path("flipbooks/f.six-way-a.png"));
    EXPECT_EQ(scrubToFrame(70).find(emitter)->instances.value().count(), 1U);
    EXPECT_THAT(session().warnings(), testing::IsEmpty());
}

TEST_F(FluidEditing, ThePreviewShowsAPassTheWholeSheetAndADraggedLight) {
    open(
        orthographicCamera +
            R"(, {"id": "b", "kind": "shape", "shape": "sphere", "radius": 1.5, "color": [1, 1, 1, 1]})",
        R"("camera": "c")");
    openExport();
    pickFrom(find<QComboBox>("export.format"), "Sprite sheet");
    typeInto("export.last_frame", "3");
    typeInto("export.columns", "2");
    typeInto("export.rows", "2");
    toggleCheckBox(find("export.normal_pass"));
    toggleCheckBox(find("export.six_way_pass"));

    pickFrom(find<QComboBox>("export.shownPass"), "Normal");
    waitForPreview();
    EXPECT_GT(qRed(previewPixels().pixel(260, 160)), 190);
    click(find("export.wholeSheet"));
    EXPECT_GT(qRed(previewPixels().pixel(130, 80)), 190);
    EXPECT_LT(qRed(previewPixels().pixel(190, 80)), 65);
    click(find("export.wholeSheet"));

    pickFrom(find<QComboBox>("export.shownPass"), "Relit (drag the light)");
    waitForPreview();
    const auto rightMinusLeft = [&] {
        return qGray(previewPixels().pixel(260, 160)) - qGray(previewPixels().pixel(60, 160));
    };
    QWidget* preview = find<ui::ExportPreview>();
    drag(preview, {preview, {275, 160}});
    EXPECT_GT(rightMinusLeft(), 100);
    drag(preview, {preview, {45, 160}});
    EXPECT_LT(rightMinusLeft(), -100);
}

TEST_F(FluidEditing, PixelArtIsSharpInTheViewportAndInTheExportPreview) {
    open(
        orthographicCamera + R"(, {"id": "b", "kind": "shape", "shape": "sphere", "radius": 1.5})",
        R"("camera": "c", "duration": 0.2, "width": 256, "height": 256, "pixel_art": {"rows": 32, "colors": 4})");
    pressKeys("Shift+G");
    const auto viewportColors = [&] {
        const QImage pixels = viewportPixels();
        return colorsIn(pixels, viewport().cameraFrameRect().toRect().adjusted(8, 30, -8, -8))
            .size();
    };
    EXPECT_GT(viewportColors(), 50U);
    toggleCheckBox(find("row:pixel_art.enabled")->findChild<QCheckBox*>());
    EXPECT_THAT(viewportColors(), testing::AllOf(testing::Ge(4), testing::Le(5)));

    openExport();
    click(find("export.onBlack"));
    waitForPreview();
    EXPECT_THAT(colorsIn(previewPixels(), {0, 0, 320, 316}).size(),
                testing::AllOf(testing::Ge(4), testing::Le(5)));
}

} // namespace
} // namespace ember::test
