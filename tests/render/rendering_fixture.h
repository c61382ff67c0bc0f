#pragma once

#include "render/headless_context.h"
#include "render/renderer.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace ember::test {

inline double toSrgbLevel(double linear) {
    return 255 * (1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

/// One still, square particle, two metres wide.
inline std::string sprite(const std::string& id, const std::string& color, double z = 0,
                          const std::string& more = R"("blend": "alpha")") {
    return fmt::format(
        R"({{"id": "{}", "kind": "emitter", "position": [0, 0, {}], "speed": 0, "size": 2, "sprite": "square",
        "color": {}, "bursts": [{{"count": 1}}], {}}})",
        id, z, color, more);
}

/// Renders images 64 pixels and four metres across, seen straight on from +Z.
class Rendering : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(context_) << context_.error().describe(); }

    image::Image renderScene(const model::DocumentPtr& document, double seconds = 0) {
        return renderFrame(frameAt(document, seconds));
    }

    image::Image renderFrame(const sim::Frame& frame) {
        Result<image::Image> image = renderer_.capture(frame, renderView);
        EXPECT_TRUE(image) << image.error().describe();
        return *image;
    }

    /// Linear light, before tone mapping.
    image::LinearImage renderLinear(const std::string& objects, const std::string& settings = {}) {
        Result<image::LinearImage> image =
            renderer_.captureHdr(frameAt(scene(objects, settings), 0), renderView);
        EXPECT_TRUE(image) << image.error().describe();
        return *image;
    }

    glm::dvec4 centrePixel(const std::string& objects, const std::string& settings = {}) {
        return renderScene(scene(objects, settings)).at(32, 32);
    }

    render::RenderView renderView{{{0, 0, 10}, geometry::identityRotation, {true, 45, 4}},
                                  {64, 64}};

private:
    Result<std::unique_ptr<render::HeadlessContext>> context_ = render::HeadlessContext::create();
    render::Renderer renderer_;
};

} // namespace ember::test
