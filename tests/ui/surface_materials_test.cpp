#include "io/assets/exr_file.h"
#include "tests/support/images.h"
#include "tests/ui/editor_fixture.h"

#include <QDropEvent>
#include <QMimeData>

namespace ember::test {
namespace {

using SurfaceEditing = Editor;

TEST_F(SurfaceEditing, AnImageTexturesTheObjectThatItIsDroppedOn) {
    open(
        R"({"id": "a", "kind": "shape", "position": [-1.5, 0.5, 0]}, {"id": "b", "kind": "shape", "position": [1.5, 0.5, 0]})");
    click(rowOf("a"));
    const std::string image = saveSolidColorImage(scratch, "green.png", {0, 255, 0, 255});
    dropFile(image, inViewport({1.5, 0.5, 0}));
    EXPECT_EQ(valueAtPlayhead("a", "texture"), model::Value(""));
    EXPECT_EQ(valueAtPlayhead("b", "texture"), model::Value(image));
    const QPoint onFace = inViewport({1.2, 0.2, 0.5}).point.toPoint();
    EXPECT_TRUE(QTest::qWaitFor([&] {
        const QColor color = viewportPixels().pixelColor(onFace);
        return color.green() > color.red() + 60;
    }));

    typeInto("roughness", "0.3");
    EXPECT_EQ(valueAtPlayhead("b", "roughness"), model::Value(0.3));
    click(rowOf("b"));
    pressKeys("Ctrl+Z");
    pressKeys("Ctrl+Z");
    EXPECT_EQ(valueAtPlayhead("b", "texture"), model::Value(""));
}

TEST_F(SurfaceEditing, ANewSceneHasASkyAndADroppedPanoramaReplacesIt) {
    open("");
    pressKeys("Ctrl+N");
    addFromMenu("Box");
    waitForFrame();
    EXPECT_EQ(window.frameEvaluator().frame().environment.value().backgroundOpacity, 0);

    const image::LinearImage light{{8, 4}, std::vector(32, glm::vec4(7, 7, 7, 1))};
    dropFile(
        scratch.write("room.exr", io::encodeExr(light, image::AlphaEncoding::Premultiplied, {})),
        inViewport({0, 0.5, 0}));
    EXPECT_NEAR(window.frameEvaluator().frame().environment.value().map()->irradiance[0].r, 7,
                0.01);
}

TEST_F(SurfaceEditing, AModelIsImportedAsItsHierarchyInOneUndoStep) {
    open("");
    answerFileDialog(scratch.write(
        "pair.obj", "o Left\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no Right\nv 2 0 0\nf 2 4 3\n"));
    chooseFromMenuBar({"File", "Import as hierarchy…"});
    EXPECT_EQ(valueAtPlayhead("left", "mesh_node"), model::Value("Left"));
    EXPECT_EQ(valueAtPlayhead("right", "mesh_node"), model::Value("Right"));
    EXPECT_EQ(undoSteps(), 1U);
}

} // namespace
} // namespace ember::test
