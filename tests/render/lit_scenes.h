#pragma once

#include "io/assets/exr_file.h"
#include "tests/render/rendering_fixture.h"
#include "tests/support/images.h"

namespace ember::test {

/// Scenes with no light but what a test adds.
class LitScenes : public Rendering {
protected:
    static constexpr const char* dark = R"("studio_light": 0)";

    /// A white plane that faces the camera.
    static std::string card(const std::string& more = {}, double side = 4) {
        return fmt::format(
            R"({{"id": "card", "kind": "shape", "shape": "plane", "extent": [{0}, 0, {0}], "rotation": [90, 0, 0], "color": [1, 1, 1, 1]{1}{2}}})",
            side, more.empty() ? "" : ", ", more);
    }

    /// A directional light of 1, which is turned about Y from the camera's direction.
    static std::string sunAt(double degrees, const std::string& more = R"("shadows": false)") {
        return fmt::format(
            R"(, {{"id": "sun", "kind": "light", "type": "directional", "rotation": [0, {}, 0], {}}})",
            degrees, more);
    }

    /// The settings for a panorama, whose radiance is a function of the pixel.
    std::string panorama(const std::function<float(int x, int y)>& radiance) {
        image::LinearImage image{{128, 64}};
        for (int i = 0; i < 128 * 64; ++i)
            image.pixels.emplace_back(glm::vec3(radiance(i % 128, i / 128)), 1);
        return fmt::format(
            R"("environment": "{}")",
            scratch.write("panorama.exr",
                          io::encodeExr(image, image::AlphaEncoding::Premultiplied, {})));
    }

    /// A field for an image of one colour.
    std::string solidMap(const std::string& key, glm::ivec4 color) {
        return fmt::format(R"("{}": "{}")", key, saveSolidColorImage(scratch, key + ".png", color));
    }

    ScratchDir scratch;
};

} // namespace ember::test
