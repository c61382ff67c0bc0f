#include "io/assets/exr_file.h"

#include "algo/image/color.h"

#include <ImfChannelList.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <fmt/format.h>

#include <algorithm>

namespace ember {

namespace {

constexpr const char* fingerprintAttribute = "emberlineFingerprint";

/// The layer prefix of the channels to read. Blender names its final render pass "Combined".
std::string colorLayerOf(const Imf::ChannelList& channels) {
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

glm::mat3 toSrgbPrimariesOf(const Imf::Header& header) {
    if (!Imf::hasChromaticities(header) || Imf::chromaticities(header) == Imf::Chromaticities())
        return glm::mat3(1);
    const Imf::Chromaticities& own = Imf::chromaticities(header);
    const auto xy = [](const Imath::V2f& point) { return glm::dvec2(point.x, point.y); };
    return toSrgbPrimaries({xy(own.red), xy(own.green), xy(own.blue), xy(own.white)});
}

glm::i64vec2 sizeOf(const Imath::Box2i& box) {
    return glm::i64vec2(box.max.x, box.max.y) - glm::i64vec2(box.min.x, box.min.y) +
           glm::i64vec2(1);
}

LightImage readDisplayWindow(Imf::RgbaInputFile& file) {
    const Imath::Box2i data = file.dataWindow();
    const Imath::Box2i display = file.displayWindow();
    const glm::mat3 toSrgb = toSrgbPrimariesOf(file.header());
    LightImage light = LightImage::clear(sizeOf(display));

    std::vector<Imf::Rgba> row(sizeOf(data).x);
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

std::string encodeExr(const LightImage& light, AlphaForm alpha, const std::string& fingerprint) {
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
    header.insert(fingerprintAttribute, Imf::StringAttribute(fingerprint));
    Imf::StdOSStream stream;
    {
        Imf::RgbaOutputFile file(stream, header);
        file.setFrameBuffer(halves.data(), 1, light.size.x);
        file.writePixels(light.size.y);
    }
    return stream.str();
}

Result<ExrPicture> decodeExr(const std::string& bytes, int largestSide) {
    Imf::StdISStream stream;
    stream.str(bytes);
    Imf::Header::setMaxImageSize(2 * largestSide, 2 * largestSide);
    try {
        const std::string layer = colorLayerOf(Imf::InputFile(stream).header().channels());
        stream.seekg(0);
        Imf::RgbaInputFile file(stream, layer);
        if ((file.channels() & (Imf::WRITE_RGB | Imf::WRITE_Y)) == 0)
            return Error{{}, {}, "it has no R, G, B or Y channel"};
        if (const glm::i64vec2 size = sizeOf(file.displayWindow());
            std::max(size.x, size.y) > largestSide)
            return Error{{}, {}, fmt::format("it is more than {} pixels across", largestSide)};

        const auto* fingerprint =
            file.header().findTypedAttribute<Imf::StringAttribute>(fingerprintAttribute);
        return ExrPicture{readDisplayWindow(file), fingerprint ? fingerprint->value() : ""};
    } catch (const Iex::BaseExc& failure) {
        return Error{{}, {}, failure.what()};
    }
}

} // namespace ember
