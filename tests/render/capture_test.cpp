#include "render/color_grade.h"
#include "render/tiles.h"
#include "render/tone_map.h"
#include "sim/camera_framing.h"
#include "tests/render/rendering_fixture.h"
#include "tests/support/exports.h"

namespace ember::test {
namespace {

class Capture : public testing::Test {
protected:
    void open(const std::string& preset, const std::vector<std::string>& assignments = {}) {
        const model::DocumentPtr document = withAll(sceneFile(presetFile(preset)), assignments);
        frame = frameAt(document, 1);
        renderView = {sim::cameraView(*document, frame).value(), {320, 200}};
    }

    Result<std::unique_ptr<render::HeadlessContext>> context = render::HeadlessContext::create();
    render::Renderer renderer;
    sim::Frame frame;
    render::RenderView renderView;
};

TEST_F(Capture, TheGpuEncodesAsTheCpuDoes) {
    open("torch", {"scene.vignette=0.5", "scene.saturation=1.3", "scene.contrast=1.2"});
    frame.removeBackground();
    image::LinearImage linear = *renderer.captureHdr(frame, renderView);
    render::applyToneMap(linear, frame.postProcess.toneMap);
    render::compositeOver(linear, frame.background);
    render::applyGrade(linear, frame.postProcess.grade, {0, 0}, linear.size);

    using enum image::AlphaEncoding;
    for (const image::AlphaEncoding alpha : {Straight, Premultiplied, None}) {
        for (const image::BlendSpace space : {image::BlendSpace::Linear, image::BlendSpace::Srgb}) {
            const image::PixelEncoding encoding{8, alpha, space};
            const image::Raster gpu = *renderer.captureEncoded(frame, renderView, encoding);
            const image::Raster cpu = image::encode(linear, encoding);

            // Where alpha rounds the other way, straight colour changes to make up for it.
            EXPECT_LT(meanDifference(gpu, cpu), 0.05);
            for (const double grey : {0, 1})
                EXPECT_LE(maxDifference(compositeOverGrey(gpu, encoding, grey),
                                        compositeOverGrey(cpu, encoding, grey)),
                          1);
        }
    }
}

struct TiledScene {
    const char* preset;
    std::vector<std::string> assignments{};
    double aperture = 0;
};

class Tiles : public Capture, public testing::WithParamInterface<TiledScene> {};

TEST_P(Tiles, JoinIntoTheWholeImage) {
    open(GetParam().preset, GetParam().assignments);
    renderView.camera.lens.aperture = GetParam().aperture;
    renderView.camera.lens.focusDistance = 2;
    const image::Raster whole = *renderer.captureEncoded(frame, renderView, {});

    image::Raster joined = image::Raster::uninitialised(whole.size, 8);
    for (const image::Region& tile : {image::Region{{0, 0}, {157, 93}},
                                      {{157, 0}, {163, 93}},
                                      {{0, 93}, {157, 107}},
                                      {{157, 93}, {163, 107}}}) {
        renderView.tile = tile;
        joined.paste(*renderer.captureEncoded(frame, renderView, {}), tile.corner, 0);
    }

    // Only the noise of soft shadows differs, and a seam would be along these two lines.
    EXPECT_LT(meanDifference(joined, whole), 0.1);
    for (const auto& [corner, size] : {image::Region{{155, 0}, {4, 200}}, {{0, 91}, {320, 4}}})
        EXPECT_LT(meanDifference(cellOf(joined, corner, size), cellOf(whole, corner, size)), 0.2);
}

INSTANTIATE_TEST_SUITE_P(Presets, Tiles,
                         testing::Values(TiledScene{"campfire", {"scene.vignette=0.8"}},
                                         TiledScene{"fountain", {"scene.ambient_occlusion=2"}, 0.1},
                                         TiledScene{"rainy-pond"}, TiledScene{"murmuration"}));

TEST(TileLayout, CoversALargeImageOnce) {
    EXPECT_EQ(render::tilesOf({3840, 2160}, 1).size(), 1);
    for (const int supersample : {1, 3}) {
        const glm::ivec2 size = glm::ivec2(8191, 4099) / supersample;
        glm::ivec2 end(0);
        int area = 0;
        for (const image::Region& tile : render::tilesOf(size, supersample)) {
            EXPECT_LE(std::max(tile.size.x, tile.size.y) * supersample, 2048);
            area += tile.size.x * tile.size.y;
            end = glm::max(end, tile.corner + tile.size);
        }
        EXPECT_EQ(area, size.x * size.y);
        EXPECT_EQ(end, size);
    }
}

} // namespace
} // namespace ember::test
