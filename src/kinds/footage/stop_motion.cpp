#include "kinds/footage/footage.h"

#include "core/memoize_derived.h"
#include "kinds/footage/stop_motion.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

/// The logarithm of an image's mean linear colour.
struct LogMeanColor {
    explicit LogMeanColor(const image::Image& image) {
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x)
                level += glm::dvec3(image.linearAt(x, y));
        }
        level = glm::log(level / static_cast<double>(image.pixels.size()) + 1e-4);
    }

    glm::dvec3 level{0};
};

/// The gain that matches a photograph to the mean level of its neighbours. It removes flicker but
/// keeps fades.
glm::vec3 deflickerGain(std::span<const image::StopMotionFrame> photographs, std::ptrdiff_t at,
                        std::ptrdiff_t radius) {
    glm::dvec4 sum(0);
    std::optional<glm::dvec3> currentLevel;
    for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(at - radius, 0);
         radius > 0 && i <= at + radius && i < std::ssize(photographs); ++i) {
        const Result<image::ImagePtr> thumbnail = photographs[i].footage->readFrame(
            photographs[i].index, image::Footage::Detail::Thumbnail);
        if (!thumbnail)
            continue;
        const glm::dvec3 level = memoizeDerived<LogMeanColor>(*thumbnail)->level;
        sum += glm::dvec4(level, 1) * (std::abs(i - at) == radius ? 0.5 : 1);
        currentLevel = i == at ? level : currentLevel;
    }
    return currentLevel ? glm::exp(glm::dvec3(sum) / sum.w - *currentLevel) : glm::dvec3(1);
}

class StopMotionBehaviour : public LayerBehaviour {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        if (!frameObject.visible)
            return;
        const auto film = context.object.settingsAt<StopMotion>(context.time);
        submitLayer(photographLayer(film, context, 0, frameObject).value(), film, frameObject);
    }
};

model::Properties stopMotionProperties() {
    using namespace model::table;
    using Own = StopMotion;
    return layerProperties<Own>({
        footageFile("folder", &Own::folder)
            .section("Stop motion")
            .keywords("image sequence")
            .help("The folder of photographs, which play in order of name. New photographs appear "
                  "as they are added."),
        fitProperty(&Own::fit),
        integer("hold", &Own::hold)
            .unit("frames")
            .within(1, 1000)
            .dragStep(0.03)
            .keywords("exposure, duration")
            .help("The number of frames for which each photograph is shown, unless the film strip "
                  "overrides it. Use 2 to animate on twos."),
        integer("deflicker", &Own::deflicker)
            .within(0, 12)
            .dragStep(0.03)
            .keywords("exposure")
            .help("Matches each photograph's brightness and colour to this many neighbours on each "
                  "side. 0 turns it off."),
        integer("onion_skins", &Own::onionSkins)
            .within(0, 3)
            .dragStep(0.03)
            .keywords("ghosting")
            .help("The number of earlier photographs that show through while the viewport's onion "
                  "skins are on."),
        list("frames", &Own::frames, "frame",
             PropertyTable<Own::Exposure>{
                 text("name", &Own::Exposure::name).help("The file name of the photograph."),
                 integer("hold", &Own::Exposure::hold)
                     .within(0, 1000)
                     .help("The number of frames for which the photograph is shown. 0 skips it.")})
            .graphEdited()
            .keywords("exposure sheet")
            .help("The photographs that play first, in the order that the film strip gives them."),
    });
}

} // namespace

const model::Kind& stopMotionKind() {
    static const model::Kind kind =
        model::make2dKind<StopMotion>("stop_motion", "A layer that plays a folder of photographs.",
                                      stopMotionProperties())
            .withBehaviour<StopMotionBehaviour>()
            .withTemplates({{"Stop motion", "stop-motion", StopMotion{}}}, "Footage")
            .withTemplateRole(model::TemplateRole::StopMotion);
    return kind;
}

std::vector<image::StopMotionFrame> photographsOf(const StopMotion& film,
                                                  const model::Document& document) {
    const image::FootagePtr footage = findFootage(document, film.folder);
    std::vector<image::StopMotionFrame> photographs;
    if (!footage)
        return photographs;
    std::map<std::string_view, std::size_t> byName;
    for (std::size_t i = 0; i < footage->fileNames.size(); ++i)
        byName.emplace(footage->fileNames[i], i);
    std::vector<bool> isListed(footage->frameCount());
    for (const auto& [name, hold] : film.frames) {
        if (const auto found = byName.find(name); found != byName.end()) {
            photographs.push_back({footage, found->second, hold});
            isListed[found->second] = true;
        }
    }
    for (std::size_t i = 0; i < isListed.size(); ++i) {
        if (!isListed[i])
            photographs.push_back({footage, i, film.hold});
    }
    std::int64_t frame = 0;
    for (image::StopMotionFrame& photograph : photographs)
        photograph.start = document.settings().frameRate().timeOf(
                               std::exchange(frame, frame + photograph.holdFrames)) +
                           toTicks(film.timeOffset);
    return photographs;
}

std::optional<sim::Layer> photographLayer(const StopMotion& film, const sim::EvalContext& context,
                                          std::ptrdiff_t framesBack,
                                          sim::FrameObject& frameObject) {
    std::vector<image::StopMotionFrame> photographs = photographsOf(film, context.document);
    std::erase_if(photographs, [](const image::StopMotionFrame& photograph) {
        return photograph.holdFrames == 0;
    });
    const std::ptrdiff_t now =
        std::max<std::ptrdiff_t>(std::ranges::upper_bound(photographs, context.time + 1, {},
                                                          &image::StopMotionFrame::start) -
                                     photographs.begin() - 1,
                                 0);
    const std::ptrdiff_t at = now - framesBack;
    if (at < 0)
        return std::nullopt;

    sim::Layer layer;
    layer.source.image =
        photographs.empty()
            ? readFrameOrPlaceholder(nullptr, 0, frameObject)
            : readFrameOrPlaceholder(photographs[at].footage, photographs[at].index, frameObject);
    layer.source.gain = deflickerGain(photographs, at, film.deflicker);
    layer.extent = fittedExtentOf(layer.source.image->aspect(), film.fit, context.document);
    return layer;
}

} // namespace ember::footage
