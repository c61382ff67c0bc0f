#include "ui/export/preview_image.h"

#include "algo/image/color.h"
#include "export/pass_rendering.h"

namespace ember::ui {
namespace {

constexpr int checkerSizePixels = 8;

/// Lookup tables that decode 8-bit values into a blend space, and encode 12-bit values back.
struct BlendSpaceLut {
    static constexpr int levels = 4095;
    std::array<float, 256> decoded{};
    std::array<std::uint8_t, levels + 1> encoded{};

    explicit BlendSpaceLut(image::BlendSpace space) {
        const bool isLinear = space == image::BlendSpace::Linear;
        for (std::size_t i = 0; i < decoded.size(); ++i) {
            const double number = static_cast<double>(i) / 255;
            decoded[i] = static_cast<float>(isLinear ? image::srgbToLinear(number) : number);
        }
        for (std::size_t i = 0; i < encoded.size(); ++i) {
            const double number = static_cast<double>(i) / levels;
            encoded[i] = static_cast<std::uint8_t>(
                std::lround(255 * (isLinear ? image::linearToSrgb(number) : number)));
        }
    }
};

} // namespace

QImage compositeOverBackdrop(const image::Raster& frame, const image::PixelEncoding& encoding,
                             PreviewBackdrop backdrop) {
    static const std::array luts{BlendSpaceLut(image::BlendSpace::Linear),
                                 BlendSpaceLut(image::BlendSpace::Srgb)};
    const BlendSpaceLut& lut = luts.at(static_cast<std::size_t>(encoding.space));
    QImage image(frame.size.x, frame.size.y, QImage::Format_RGB888);
    for (int y = 0; y < frame.size.y; ++y) {
        std::uint8_t* line = image.scanLine(y);
        for (int x = 0; x < frame.size.x; ++x) {
            const std::array greys{
                (x / checkerSizePixels + y / checkerSizePixels) % 2 == 0 ? 52 : 70, 0, 255};
            const glm::u16vec4 pixel = frame.pixel(frame.indexOf({x, y}));
            const float alpha = static_cast<float>(pixel.a) / 255;
            const float behind =
                lut.decoded[greys.at(static_cast<std::size_t>(backdrop))] * (1 - alpha);
            const float weight = encoding.alpha == image::AlphaEncoding::Straight ? alpha : 1;
            for (int channel = 0; channel < 3; ++channel) {
                const float sum = std::min(lut.decoded[pixel[channel]] * weight + behind, 1.0F);
                line[3 * x + channel] = lut.encoded[std::lround(sum * BlendSpaceLut::levels)];
            }
        }
    }
    return image;
}

image::Raster relitFrame(const exports::PassImages& images, const glm::vec3& toLight) {
    using exports::SheetPass;
    image::LinearImage lit = exports::relightSixWay(images.at(SheetPass::SixWayA),
                                                    images.at(SheetPass::SixWayB), toLight);
    const image::Raster& emission = images.at(SheetPass::Emissive);
    for (std::size_t i = 0; i < lit.pixels.size(); ++i) {
        if (const glm::dvec3 glow = emission.pixel(i); glow != glm::dvec3(0))
            lit.pixels[i] += image::toLinear({glow / 255.0, 0});
    }
    return image::encode(lit, {.alpha = image::AlphaEncoding::Premultiplied});
}

} // namespace ember::ui
