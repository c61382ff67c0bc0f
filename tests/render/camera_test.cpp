#include "sim/camera_framing.h"
#include "tests/render/lit_scenes.h"
#include "tests/support/exports.h"

#include <numeric>

namespace ember::test {
namespace {

class Cameras : public LitScenes {
protected:
    /// A 100 mm lens at the origin, focused at 2 m, over 256 pixels.
    void useLens(double fStop) {
        const std::string camera = fmt::format(
            R"({{"id": "c", "kind": "camera", "lens_unit": "millimetres", "focal_length": 100, "depth_of_field": true, "f_stop": {}, "focus_object": "f"}},
    {{"id": "f", "kind": "group", "position": [5, 0, -2]}})",
            fStop);
        renderView = {sim::cameraView(*scene(camera, R"("camera": "c")"), 0).value(), {256, 256}};
    }

    /// The thin-lens blur circle, in pixels of a sensor 24 mm high.
    static double blurPixels(double fStop, double depth) {
        return 0.1 / fStop * 0.1 * std::abs(depth - 2) / (depth * (2 - 0.1)) / 0.024 * 256;
    }

    static double totalLight(const image::LinearImage& image) {
        return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0,
                               [](double sum, const glm::vec4& pixel) { return sum + pixel.r; });
    }

    /// That of the flat disc whose light is spread as widely.
    static double diameterOf(const image::LinearImage& image) {
        double moment = 0;
        for (int i = 0; i < 256 * 256; ++i) {
            const glm::dvec2 offset = glm::dvec2(glm::ivec2(i % 256, i / 256)) - 127.5;
            moment += image.pixels[i].r * glm::dot(offset, offset);
        }
        return std::sqrt(8 * moment / totalLight(image));
    }
};

TEST_F(Cameras, TheBlurCircleFollowsTheThinLensFormulaAndKeepsItsLight) {
    for (const double depth : {1.2, 4.0, 40.0}) {
        const std::string ball = fmt::format(
            R"({{"id": "s", "kind": "shape", "shape": "sphere", "radius": {}, "position": [0, 0, {}], "emissive": [1, 1, 1, 1], "emissive_strength": 50}})",
            depth * 0.002, -depth);
        const std::string spark = fmt::format(
            R"({{"id": "e", "kind": "emitter", "position": [0, 0, {}], "speed": 0, "size": {}, "brightness": 50, "bursts": [{{"count": 1}}]}})",
            -depth, depth * 0.004);
        for (const std::string& point : {spark, ball}) {
            useLens(2);
            const image::LinearImage blurred = renderLinear(point, dark);
            renderView.camera.lens.aperture = 0;
            const image::LinearImage sharp = renderLinear(point, dark);

            // The variances of the point's own disc and of the blur circle add.
            EXPECT_NEAR(diameterOf(blurred) / std::hypot(blurPixels(2, depth), diameterOf(sharp)),
                        1, 0.1)
                << point;
            if (point == spark) {
                EXPECT_NEAR(totalLight(blurred) / totalLight(sharp), 1, 0.1) << point;
            }
        }
    }
}

TEST_F(Cameras, WhatIsInFocusStaysSharpBeforeABlurredBackground) {
    const std::string objects =
        R"({"id": "near", "kind": "shape", "extent": [1, 1, 0.001], "position": [0.5, 0, -2], "color": [0, 0, 0, 1]},
    {"id": "far", "kind": "shape", "extent": [99, 99, 1], "position": [0, 0, -50], "color": [1, 1, 1, 1], "unlit": true})";
    useLens(2);
    const image::LinearImage image = renderLinear(objects, dark);
    EXPECT_LT(image.at(129, 128).r, 0.02);
    EXPECT_GT(image.at(125, 128).r, 0.9);
}

TEST_F(Cameras, NoFrameMixesTwoCuts) {
    // The second cut's time is that of frame 13, rounded up.
    const std::string file = scratch.write(
        "cuts.ember.json",
        sceneText(
            R"({"id": "a", "kind": "camera", "position": [0, 0, 1]}, {"id": "b", "kind": "camera", "position": [9, 0, 1]},
    {"id": "red", "kind": "shape", "extent": [5, 5, 1], "color": [1, 0, 0, 1], "unlit": true}, {"id": "blue", "kind": "shape", "extent": [5, 5, 1], "position": [9, 0, 0], "color": [0, 0, 1, 1], "unlit": true})",
            R"("camera": "a", "cuts": [{"time": 0.5417, "camera": "a"}, {"time": 0.47, "camera": "b"}])"));
    runEmberlineOrThrow({"render", file, "-o", scratch.path("f.##.png"), "--frames", "10-14",
                         "--size", "8x8", "--shutter", "360"});
    for (int frame = 10; frame <= 14; ++frame)
        EXPECT_EQ(loadRaster(scratch.path(fmt::format("f.{}.png", frame))).pixel(0),
                  frame == 12 ? glm::u16vec4(0, 0, 255, 255) : glm::u16vec4(255, 0, 0, 255))
            << frame;
}

TEST_F(Cameras, TheGradeFollowsItsFormulasInTheViewportAndInAnExport) {
    const std::string objects =
        R"({"id": "s", "kind": "solid_layer", "color": [0.8, 0.4, 0.2, 1]}, )" + orthographicCamera;
    const glm::dvec3 color = image::toLinear({0.8, 0.4, 0.2, 1});
    const double luma = glm::dot(color, glm::dvec3(0.2126, 0.7152, 0.0722));
    for (const auto& [setting, expected] : std::map<std::string, double>{
             {R"("fade": 0.75)", color.r / 4},
             {R"("saturation": 0)", luma},
             {R"("contrast": 1.5)", color.r * std::sqrt(luma / 0.18)},
             {R"("vignette": 1)", color.r},
             {R"("temperature": -1)",
              color.r / std::exp2(0.6) /
                  (0.2126 / std::exp2(0.6) + 0.7152 + 0.0722 * std::exp2(0.9))}}) {
        const image::Image shown =
            renderScene(scene(objects, setting + R"(, "width": 64, "height": 64)"));
        EXPECT_NEAR(shown.at(32, 32).r, toSrgbLevel(expected), 1) << setting;
        EXPECT_EQ(shown.at(0, 0).r < 20, setting == R"("vignette": 1)") << setting;

        const std::string file = scratch.write(
            "a.ember.json",
            sceneText(objects, setting + R"(, "camera": "c", "width": 64, "height": 64)"));
        runEmberlineOrThrow({"render", file, "-o", scratch.path("a.png")});
        EXPECT_LE(maxDifference(*io::decodeImage(contentsOf(scratch.path("a.png"))), shown), 2)
            << setting;
    }
}

} // namespace
} // namespace ember::test
