#include "io/assets/exr_file.h"

#include "algo/image/color.h"

#include <ImfChannelList.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <fmt/format.h>

#include <algorithm>

namespace ember::io {

namespace {

constexpr const char* fingerprintAttribute = "emberlineFingerprint";

/// The layer prefix of the channels to read. Blender names its final render pass "Combined".
std::string findExrColorLayer(const Imf::ChannelList& channels) {
    std::set<std::string> layers;
    if (!channels.findChannel("R") && !channels.findChannel("Y"))
        channels.layers(layers);
    std::erase_if(layers,
                  [&](const std::string& name) { return !channels.findChannel(name + ".R"); });
    const auto combined = std::ranges::find_if(
        layers, [](const std::string& name) { return name.ends_with("Combined"); });
    if (combined != layers.end())
        return *combined;
    return layers.empty() ? "" : *layers.begin();
}

glm::mat3 exrToSrgbMatrix(const Imf::Header& header) {
    if (!Imf::hasChromaticities(header) || Imf::chromaticities(header) == Imf::Chromaticities())
        return glm::mat3(1);
    const Imf::Chromaticities& chromaticities = Imf::chromaticities(header);
    const auto xy = [](const Imath::V2f& point) { return glm::dvec2(point.x, point.y); };
    return image::toSrgbPrimaries({xy(chromaticities.red), xy(chromaticities.green),
                                   xy(chromaticities.blue), xy(chromaticities.white)});
}

glm::i64vec2 exrWindowSize(const Imath::Box2i& box) {
    return glm::i64vec2(box.max.x, box.max.y) - glm::i64vec2(box.min.x, box.min.y) +
           glm::i64vec2(1);
}

image::LinearImage readDisplayWindow(Imf::RgbaInputFile& file) {
    const Imath::Box2i data = file.dataWindow();
    const Imath::Box2i display = file.displayWindow();
    const glm::mat3 toSrgb = exrToSrgbMatrix(file.header());
    image::LinearImage light = image::LinearImage::transparent(exrWindowSize(display));

    std::vector<Imf::Rgba> row(exrWindowSize(data).x);
    file.setFrameBuffer(row.data() - data.min.x, 1, 0);
    for (int y = std::max(data.min.y, display.min.y); y <= std::min(data.max.y, display.max.y);
         ++y) {
        file.readPixels(y);
        for (int x = std::max(data.min.x, display.min.x); x <= std::min(data.max.x, display.max.x);
             ++x) {
            const Imf::Rgba& half = row[x - data.min.x];
            glm::vec4 pixel(float{half.r}, float{half.g}, float{half.b}, float{half.a});
            pixel = glm::min(glm::mix(pixel, glm::vec4(0), glm::isnan(pixel)), float{HALF_MAX});
            light.pixels[static_cast<std::size_t>(y - display.min.y) * light.size.x + x -
                         display.min.x] =
                glm::max(glm::vec4(toSrgb * glm::vec3(pixel), pixel.a), 0.0F);
        }
    }
    return light;
}

} // namespace

std::string encodeExr(const image::LinearImage& light, image::AlphaEncoding alpha,
                      const std::string& fingerprint) {
    std::vector<Imf::Rgba> halves;
    halves.reserve(light.pixels.size());
    for (glm::vec4 pixel : light.pixels) {
        if (alpha == image::AlphaEncoding::Straight) {
            const float coverage = std::min(std::max({pixel.r, pixel.g, pixel.b, pixel.a}), 1.0F);
            pixel = coverage > 0 ? glm::vec4(glm::vec3(pixel) / coverage, coverage) : glm::vec4(0);
        }
        pixel = glm::min(pixel, static_cast<float>(HALF_MAX));
        halves.emplace_back(pixel.r, pixel.g, pixel.b, pixel.a);
    }

    Imf::Header header(light.size.x, light.size.y);
    Imf::addChromaticities(header, Imf::Chromaticities());
    header.insert(fingerprintAttribute, Imf::StringAttribute(fingerprint));
    Imf::StdOSStream stream;
    {
        Imf::RgbaOutputFile file(stream, header);
        file.setFrameBuffer(halves.data(), 1, light.size.x);
        file.writePixels(light.size.y);
    }
    return stream.str();
}

Result<ExrImage> decodeExr(const std::string& bytes, int maxSide) {
    Imf::StdISStream stream;
    stream.str(bytes);
    Imf::Header::setMaxImageSize(2 * maxSide, 2 * maxSide);
    try {
        const std::string layer = findExrColorLayer(Imf::InputFile(stream).header().channels());
        stream.seekg(0);
        Imf::RgbaInputFile file(stream, layer);
        if ((file.channels() & (Imf::WRITE_RGB | Imf::WRITE_Y)) == 0)
            return Error{{}, {}, "it has no R, G, B or Y channel"};
        if (const glm::i64vec2 size = exrWindowSize(file.displayWindow());
            std::max(size.x, size.y) > maxSide)
            return Error{{}, {}, fmt::format("it is more than {} pixels across", maxSide)};

        const auto* fingerprint =
            file.header().findTypedAttribute<Imf::StringAttribute>(fingerprintAttribute);
        return ExrImage{readDisplayWindow(file), fingerprint ? fingerprint->value() : ""};
    } catch (const Iex::BaseExc& failure) {
        return Error{{}, {}, failure.what()};
    }
}

} // namespace ember::io
