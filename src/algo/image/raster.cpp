#include "algo/image/raster.h"

#include "algo/image/color.h"

#include <algorithm>
#include <cstring>
#include <glm/gtc/type_ptr.hpp>
#include <span>

namespace ember::image {
namespace {

/// Encodes to sRGB with a table indexed by the square root, in which the curve is nearly straight.
/// The result is accurate to 16 bits.
float srgbOf(float linear) {
    constexpr std::size_t pieces = 4096;
    static const std::vector<float> table = [] {
        std::vector<float> values;
        for (std::size_t i = 0; i <= pieces + 1; ++i)
            values.push_back(
                static_cast<float>(linearToSrgb(static_cast<double>(i * i) / (pieces * pieces))));
        return values;
    }();
    const float position = std::sqrt(std::clamp(linear, 0.0F, 1.0F)) * pieces;
    const auto piece = static_cast<std::size_t>(position);
    return glm::mix(table[piece], table[piece + 1], position - static_cast<float>(piece));
}

glm::vec3 srgbOf(const glm::vec3& linear) {
    return {srgbOf(linear.r), srgbOf(linear.g), srgbOf(linear.b)};
}

/// The alpha that darkens white as much in sRGB blending as the pixel does in linear blending.
float srgbCoverage(const glm::vec4& linear) {
    const glm::vec3 covering = glm::min(glm::vec3(linear), linear.a);
    return 1 - glm::dot(srgbOf(covering + (1 - linear.a)) - srgbOf(covering), glm::vec3(1.0F / 3));
}

glm::vec4 encodePixel(const glm::vec4& linear, const PixelEncoding& encoding, float maxValue) {
    const glm::vec3 onBlack = srgbOf(glm::vec3(linear));
    if (encoding.alpha == AlphaEncoding::None)
        return {onBlack, 1};
    const bool isLinear = encoding.space == BlendSpace::Linear;
    const float coverage = isLinear ? linear.a : srgbCoverage(linear);
    if (encoding.alpha == AlphaEncoding::Premultiplied)
        return {onBlack, coverage};

    // The colour is divided by the alpha as it will be stored, or a faint glow would show bands.
    constexpr float halfFloatSlack = 0.998F;
    const glm::vec3 color = isLinear ? glm::vec3(linear) : onBlack;
    const bool isVisible = std::max({onBlack.r, onBlack.g, onBlack.b}) * maxValue >= 0.5F;
    const float peak = std::max({color.r, color.g, color.b}) * maxValue;
    const float minAlpha = isVisible ? std::ceil(std::max(peak * halfFloatSlack, peak - 0.5F)) : 0;
    const float alpha = std::max(std::round(coverage * maxValue), minAlpha) / maxValue;
    if (alpha <= 0)
        return glm::vec4(0);
    return {isLinear ? srgbOf(color / alpha) : color / alpha, alpha};
}

template <class Convert>
Raster convertToRaster(const LinearImage& image, int bits, Convert convert) {
    Raster raster = Raster::uninitialised(image.size, bits);
    forEachPixelRange(image.pixels.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const glm::vec4 pixel =
                convert(glm::clamp(image.pixels[i], 0.0F, 1.0F), raster.maxValue());
            raster.setPixel(i, glm::clamp(pixel, 0.0F, 1.0F) * raster.maxValue() + 0.5F);
        }
    });
    return raster;
}

/// The mean colour of the neighbours that have a colour. Alpha holds the count of those neighbours.
glm::uvec4 meanNeighbourColor(const Raster& raster, const std::vector<bool>& hasColor,
                              glm::ivec2 at) {
    glm::uvec4 sum(0);
    for (int y = std::max(at.y - 1, 0); y <= std::min(at.y + 1, raster.size.y - 1); ++y) {
        for (int x = std::max(at.x - 1, 0); x <= std::min(at.x + 1, raster.size.x - 1); ++x) {
            if (const std::size_t i = raster.indexOf({x, y}); hasColor[i])
                sum += glm::uvec4(glm::uvec3(raster.pixel(i)), 1);
        }
    }
    return {glm::uvec3(sum) / std::max(sum.a, 1U), sum.a};
}

} // namespace

Raster Raster::uninitialised(glm::ivec2 size, int bits) {
    Raster raster{size, bits};
    raster.bytes.resize(raster.pixelCount() * raster.bytesPerPixel());
    return raster;
}

Raster Raster::filled(glm::ivec2 size, int bits, glm::u16vec4 pixel) {
    Raster raster = uninitialised(size, bits);
    for (std::size_t i = 0; i < raster.pixelCount(); ++i)
        raster.setPixel(i, pixel);
    return raster;
}

Raster Raster::fromImage(const Image& image) {
    Raster raster = uninitialised({image.width, image.height}, 8);
    std::ranges::copy(std::as_bytes(std::span(image.pixels)),
                      std::as_writable_bytes(std::span(raster.bytes)).begin());
    return raster;
}

Image Raster::toImage() const {
    Image image{size.x, size.y, std::vector<glm::u8vec4>(pixelCount())};
    std::ranges::copy(std::as_bytes(std::span(bytes)),
                      std::as_writable_bytes(std::span(image.pixels)).begin());
    return image;
}

glm::u16vec4 Raster::pixel(std::size_t index) const {
    if (bits == 8)
        return glm::make_vec4(&bytes[4 * index]);
    glm::u16vec4 value;
    std::memcpy(glm::value_ptr(value), &bytes[8 * index], sizeof value);
    return value;
}

void Raster::setPixel(std::size_t index, glm::u16vec4 value) {
    const glm::u8vec4 narrow = value;
    if (bits == 8)
        std::memcpy(&bytes[4 * index], &narrow, sizeof narrow);
    else
        std::memcpy(&bytes[8 * index], &value, sizeof value);
}

void Raster::paste(const Raster& source, glm::ivec2 corner, int margin) {
    for (int y = -margin; y < source.size.y + margin; ++y) {
        const std::size_t from = source.indexOf({0, std::clamp(y, 0, source.size.y - 1)});
        const std::size_t to = indexOf(corner + glm::ivec2(0, y));
        std::copy_n(&source.bytes[from * bytesPerPixel()], source.size.x * bytesPerPixel(),
                    &bytes[to * bytesPerPixel()]);
        for (int x = 0; x < margin; ++x) {
            setPixel(to - 1 - x, source.pixel(from));
            setPixel(to + source.size.x + x, source.pixel(from + source.size.x - 1));
        }
    }
}

Raster Raster::subsampled(int step) const {
    Raster fewer = uninitialised((size + step - 1) / step, bits);
    for (std::size_t i = 0; i < fewer.pixelCount(); ++i)
        fewer.setPixel(i, pixel(indexOf(glm::ivec2(i % fewer.size.x, i / fewer.size.x) * step)));
    return fewer;
}

void Raster::dilateColors(int radius) {
    std::vector<bool> hasColor(pixelCount());
    for (std::size_t i = 0; i < pixelCount(); ++i)
        hasColor[i] = pixel(i).a > 0;

    for (int ring = 0; ring < radius; ++ring) {
        const std::vector<bool> hadColor = hasColor;
        for (std::size_t i = 0; i < pixelCount(); ++i) {
            if (hadColor[i])
                continue;
            const glm::uvec4 around = meanNeighbourColor(*this, hadColor, {i % size.x, i / size.x});
            setPixel(i, {glm::uvec3(around), 0});
            hasColor[i] = around.a > 0;
        }
    }
}

Raster encode(const LinearImage& linear, const PixelEncoding& encoding) {
    return convertToRaster(linear, encoding.bits, [&](const glm::vec4& pixel, float maxValue) {
        return encodePixel(pixel, encoding, maxValue);
    });
}

Raster quantise(const LinearImage& values, int bits) {
    return convertToRaster(values, bits, [](const glm::vec4& pixel, float) { return pixel; });
}

} // namespace ember::image
