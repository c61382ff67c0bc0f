#include "export/sheet_pass.h"

#include "algo/image/color.h"
#include "export/outputs.h"

namespace ember::exports {
namespace {

/// Where a channel of a packed sheet comes from.
struct ChannelSource {
    SheetPass pass;
    int component;
    bool isInverted = false;
};

constexpr int brightness = -1;
constexpr int noComponent = -2;

ChannelSource sourceOf(model::SheetChannel channel) {
    using enum SheetPass;

    // In the order of `SheetChannel`.
    constexpr std::array<ChannelSource, 21> sources{{{Color, noComponent},
                                                     {Color, noComponent, true},
                                                     {Color, 0},
                                                     {Color, 1},
                                                     {Color, 2},
                                                     {Color, 3},
                                                     {Normal, 0},
                                                     {Normal, 1},
                                                     {Normal, 1, true},
                                                     {Normal, 2},
                                                     {Emissive, brightness},
                                                     {Depth, 0},
                                                     {Motion, 0},
                                                     {Motion, 1, true},
                                                     {Motion, 1},
                                                     {SixWayA, 0},
                                                     {SixWayA, 1},
                                                     {SixWayA, 2},
                                                     {SixWayB, 0},
                                                     {SixWayB, 1},
                                                     {SixWayB, 2}}};
    return sources.at(static_cast<std::size_t>(channel));
}

std::uint16_t readChannel(const image::Raster& raster, const ChannelSource& source,
                          std::size_t index) {
    const glm::u16vec4 pixel = raster.pixel(index);
    const double most = raster.maxValue();
    double value = source.component >= 0 ? pixel[source.component] : 0;
    if (source.component == brightness)
        value =
            std::round(image::srgbToLinear(std::max({pixel.r, pixel.g, pixel.b}) / most) * most);
    return static_cast<std::uint16_t>(source.isInverted ? most - value : value);
}

} // namespace

std::string nameOf(SheetPass pass) {
    return std::array{"color",  "emissive", "six-way-a", "six-way-b",
                      "normal", "depth",    "motion",    "packed"}
        .at(static_cast<std::size_t>(pass));
}

std::string pathOf(SheetPass pass, const std::string& colorPath) {
    return pass == SheetPass::Color ? colorPath : withExtension(colorPath, nameOf(pass) + ".png");
}

std::vector<SheetPass> writtenPassesOf(const model::ExportSettings& settings) {
    const std::array isWritten{true,
                               settings.emissivePass,
                               settings.sixWayPass,
                               settings.sixWayPass,
                               settings.normalPass,
                               settings.depthPass,
                               settings.motionVectors,
                               settings.packedLayout().has_value()};
    std::vector<SheetPass> passes;
    for (std::size_t i = 0; i < (settings.isSheet() ? isWritten.size() : 1); ++i) {
        if (isWritten.at(i))
            passes.push_back(static_cast<SheetPass>(i));
    }
    return passes;
}

std::set<SheetPass> renderedPassesFor(const std::vector<SheetPass>& passes,
                                      const model::ExportSettings& settings) {
    std::set<SheetPass> rendered(passes.begin(), passes.end());
    if (rendered.erase(SheetPass::Packed) > 0) {
        for (const model::SheetChannel channel :
             settings.packedLayout().value_or(model::ChannelLayout()))
            rendered.insert(sourceOf(channel).pass);
    }
    return rendered;
}

void addPackedPass(const model::ExportSettings& settings, PassImages& images) {
    const std::optional<model::ChannelLayout> layout = settings.packedLayout();
    if (!layout || !std::ranges::all_of(*layout, [&](model::SheetChannel channel) {
            return images.contains(sourceOf(channel).pass);
        }))
        return;
    const image::Raster& any = images.begin()->second;
    image::Raster packed = image::Raster::filled(any.size, any.bits, glm::u16vec4(0));
    for (int component = 0; component < 4; ++component) {
        const ChannelSource source = sourceOf(layout->at(component));
        const image::Raster& from = images.at(source.pass);
        for (std::size_t i = 0; i < packed.pixelCount(); ++i) {
            glm::u16vec4 pixel = packed.pixel(i);
            pixel[component] = readChannel(from, source, i);
            packed.setPixel(i, pixel);
        }
    }
    images[SheetPass::Packed] = std::move(packed);
}

glm::vec4 emptyValueOf(SheetPass pass) {
    switch (pass) {
    case SheetPass::Emissive:
        return {0, 0, 0, 1};
    case SheetPass::Normal:
        return {0.5, 0.5, 1, 1};
    case SheetPass::Depth:
        return glm::vec4(1);
    case SheetPass::Motion:
        return {0.5, 0.5, 0, 1};
    default:
        return glm::vec4(0);
    }
}

} // namespace ember::exports
