#include "io/exr_file.h"

#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>

#include <algorithm>

namespace ember {

std::string encodeExr(const LightImage& light, AlphaForm alpha) {
    std::vector<Imf::Rgba> halves;
    halves.reserve(light.pixels.size());
    for (glm::vec4 pixel : light.pixels) {
        if (alpha == AlphaForm::Straight) {
            const float carrying = std::min(std::max({pixel.r, pixel.g, pixel.b, pixel.a}), 1.0F);
            pixel = carrying > 0 ? glm::vec4(glm::vec3(pixel) / carrying, carrying) : glm::vec4(0);
        }
        pixel = glm::min(pixel, static_cast<float>(HALF_MAX));
        halves.emplace_back(pixel.r, pixel.g, pixel.b, pixel.a);
    }

    Imf::Header header(light.size.x, light.size.y);
    Imf::addChromaticities(header, Imf::Chromaticities());
    Imf::StdOSStream stream;
    {
        Imf::RgbaOutputFile file(stream, header);
        file.setFrameBuffer(halves.data(), 1, light.size.x);
        file.writePixels(light.size.y);
    }
    return stream.str();
}

} // namespace ember
