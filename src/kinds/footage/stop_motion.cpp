#include "kinds/footage/footage.h"

#include "core/derived.h"
#include "kinds/footage/stop_motion.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// The logarithm of an image's mean linear colour.
struct Brightness {
    explicit Brightness(const Image& image) {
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
glm::vec3 steadyingGain(std::span<const Cel> cels, std::ptrdiff_t at, std::ptrdiff_t reach) {
    glm::dvec4 sum(0);
    std::optional<glm::dvec3> own;
    for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(at - reach, 0);
         reach > 0 && i <= at + reach && i < std::ssize(cels); ++i) {
        const Result<ImagePtr> small =
            cels[i].footage->picture(cels[i].index, Footage::Detail::Small);
        if (!small)
            continue;
        const glm::dvec3 level = derivedFrom<Brightness>(*small)->level;
        sum += glm::dvec4(level, 1) * (std::abs(i - at) == reach ? 0.5 : 1);
        own = i == at ? level : own;
    }
    return own ? glm::exp(glm::dvec3(sum) / sum.w - *own) : glm::dvec3(1);
}

class StopMotionBehaviour : public StackedBehaviour {
public:
    void present(const Moment& moment, FrameObject& shown) const override {
        if (!shown.visible)
            return;
        const auto film = moment.object.settingsAt<StopMotion>(moment.time);
        stack(photographLayer(film, moment, 0, shown).value(), film, shown);
    }
};

Properties stopMotionProperties() {
    using namespace table;
    using Own = StopMotion;
    return layerProperties<Own>({
        footageFile("folder", &Own::folder)
            .section("Stop motion")
            .keywords("image sequence")
            .help("The folder of photographs, which play in order of name. New photographs appear "
                  "as they are added."),
        fitChoice(&Own::fit),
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
             Lines<Own::Exposure>{
                 text("name", &Own::Exposure::name).help("The file name of the photograph."),
                 integer("hold", &Own::Exposure::hold)
                     .within(0, 1000)
                     .help("The number of frames for which the photograph is shown. 0 skips it.")})
            .drawn()
            .keywords("exposure sheet")
            .help("The photographs that play first, in the order that the film strip gives them."),
    });
}

} // namespace

const Kind& stopMotionKind() {
    static const Kind kind =
        makeFlatKind<StopMotion>("stop_motion", "A layer that plays a folder of photographs.",
                                 stopMotionProperties())
            .doing<StopMotionBehaviour>()
            .offering({{"Stop motion", "stop-motion", StopMotion{}}}, "Footage")
            .meeting(Need::Photographs);
    return kind;
}

std::vector<Cel> celsOf(const StopMotion& film, const Document& document) {
    const FootagePtr footage = footageIn(document, film.folder);
    std::vector<Cel> cels;
    if (!footage)
        return cels;
    std::map<std::string_view, std::size_t> byName;
    for (std::size_t i = 0; i < footage->names.size(); ++i)
        byName.emplace(footage->names[i], i);
    std::vector<bool> isListed(footage->count());
    for (const auto& [name, hold] : film.frames) {
        if (const auto found = byName.find(name); found != byName.end()) {
            cels.push_back({footage, found->second, hold});
            isListed[found->second] = true;
        }
    }
    for (std::size_t i = 0; i < isListed.size(); ++i) {
        if (!isListed[i])
            cels.push_back({footage, i, film.hold});
    }
    std::int64_t frame = 0;
    for (Cel& cel : cels)
        cel.start = document.settings().frames().timeOf(std::exchange(frame, frame + cel.hold)) +
                    toTicks(film.timeOffset);
    return cels;
}

std::optional<Layer> photographLayer(const StopMotion& film, const Moment& moment,
                                     std::ptrdiff_t back, FrameObject& shown) {
    std::vector<Cel> cels = celsOf(film, moment.document);
    std::erase_if(cels, [](const Cel& cel) { return cel.hold == 0; });
    const std::ptrdiff_t now = std::max<std::ptrdiff_t>(
        std::ranges::upper_bound(cels, moment.time + 1, {}, &Cel::start) - cels.begin() - 1, 0);
    const std::ptrdiff_t at = now - back;
    if (at < 0)
        return std::nullopt;

    Layer layer;
    layer.cutout.picture = cels.empty() ? pictureOf(nullptr, 0, shown)
                                        : pictureOf(cels[at].footage, cels[at].index, shown);
    layer.cutout.gain = steadyingGain(cels, at, film.deflicker);
    layer.extent = extentOf(layer.cutout.picture->aspect(), film.fit, moment.document);
    return layer;
}

} // namespace ember
