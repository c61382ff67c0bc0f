#include "kinds/footage/footage.h"

#include "authoring/remedies.h"
#include "core/derived.h"
#include "kinds/footage/stacked.h"

#include <fmt/format.h>

namespace ember {
namespace {

struct StopMotion : Stacked {
    struct Exposure {
        std::string name;
        std::int64_t hold = 2;
    };

    std::string folder;
    Fit fit = Fit::Inside;
    std::int64_t hold = 2;
    std::int64_t deflicker = 0;
    std::int64_t onionSkins = 1;
    std::vector<Exposure> frames;
};

/// The photographs that are listed, and then the rest, so that a new one comes last.
std::vector<Easel::Cel> celsOf(const StopMotion& film, const Document& document) {
    const FootagePtr footage = footageIn(document, film.folder);
    std::vector<Easel::Cel> cels;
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
    for (Easel::Cel& cel : cels)
        cel.start = document.settings().frames().timeOf(std::exchange(frame, frame + cel.hold)) +
                    toTicks(film.timeOffset);
    return cels;
}

/// In seconds; 0 if it has no photographs.
double endOf(const StopMotion& film, const Document& document) {
    const std::vector<Easel::Cel> cels = celsOf(film, document);
    return cels.empty() ? 0
                        : toSeconds(cels.back().start +
                                    document.settings().frames().timeOf(cels.back().hold));
}

/// The logarithm of its mean linear light.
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

/// What brings a photograph to the level of those round it, so that a fade stays and a flicker
/// goes.
glm::vec3 steadyingGain(std::span<const Easel::Cel> cels, std::ptrdiff_t at, std::ptrdiff_t reach) {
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

/// Lists no more than it must: the tail that is in order and at the usual hold is left to itself.
void arrangeFilm(StopMotion& film, const std::vector<Easel::Cel>& cels) {
    std::size_t listed = cels.size();
    while (listed > 0 && cels[listed - 1].hold == film.hold &&
           (listed == cels.size() || cels[listed - 1].index < cels[listed].index) &&
           std::ranges::count(cels, cels[listed - 1].index, &Easel::Cel::index) == 1)
        --listed;
    film.frames.clear();
    for (std::size_t i = 0; i < std::min(listed, longestList) && !cels[i].footage->names.empty();
         ++i)
        film.frames.push_back({cels[i].footage->names[cels[i].index], cels[i].hold});
}

class StopMotionBehaviour : public StackedBehaviourOf<StopMotion> {
public:
    void present(const Moment& moment, FrameObject& shown) const override {
        if (!shown.visible)
            return;
        const auto film = moment.object.settingsAt<StopMotion>(moment.time);
        std::vector<Easel::Cel> cels = celsOf(film, moment.document);
        std::erase_if(cels, [](const Easel::Cel& cel) { return cel.hold == 0; });
        const auto layerOf = [&](std::ptrdiff_t at, FrameObject& warned) {
            Layer layer;
            layer.cutout.picture = cels.empty()
                                       ? pictureOf(nullptr, 0, warned)
                                       : pictureOf(cels[at].footage, cels[at].index, warned);
            layer.cutout.gain = steadyingGain(cels, at, film.deflicker);
            layer.extent = extentOf(layer.cutout.picture->aspect(), film.fit, moment.document);
            return layer;
        };

        const std::ptrdiff_t now = std::max<std::ptrdiff_t>(
            std::ranges::upper_bound(cels, moment.time + 1, {}, &Easel::Cel::start) - cels.begin() -
                1,
            0);
        Layer layer = layerOf(now, shown);
        FrameObject unheard;
        for (std::ptrdiff_t back = 1; back <= std::min(film.onionSkins, now); ++back)
            layer.ghosts.emplace_back(layerOf(now - back, unheard)).opacity =
                0.4F / static_cast<float>(back);
        stack(std::move(layer), film, shown);
    }

    std::optional<Easel> easel(const Moment& moment) const override {
        Easel easel{.hint = "Click a photograph to go to it, and drag it to reorder. − and + set "
                            "its hold; at 0 it is skipped.",
                    .cels =
                        celsOf(moment.object.settingsAt<StopMotion>(moment.time), moment.document)};
        easel.arrange = [id = moment.object.id](Document& document,
                                                const std::vector<Easel::Cel>& cels) {
            document.modify(
                id, [&](Object& object) { arrangeFilm(object.stored<StopMotion>(), cels); });
        };
        return easel;
    }

    std::vector<Operation> operations() const override {
        return {{"Fit the scene to it",
                 "Give the scene the size of its first photograph, and its length.",
                 [](Document& document, const ObjectId& id, const Task&) {
                     const auto& film = document.at(id).stored<StopMotion>();
                     return fitSceneTo(document, footageIn(document, film.folder), 0,
                                       endOf(film, document));
                 },
                 "Stop motion"}};
    }

    std::vector<Advice> advice(const Document& document, const Object& object) const override {
        const double end = std::min(
            std::floor(endOf(object.stored<StopMotion>(), document) * 1e4) / 1e4, longestSeconds);
        if (end <= document.settings().duration + 1e-3)
            return {};
        return {
            {fmt::format("Its photographs run to {:.2f} s, which is past the scene's end.", end),
             settingOf("Lengthen the scene", sceneId, {{"duration", end}})}};
    }

    Doubts doubts(const Document& document, const Object& object) const override {
        if (object.stored<StopMotion>().folder.empty())
            return {{"folder", "choose a folder of photographs"}};
        return StackedBehaviour::doubts(document, object);
    }
};

Properties stopMotionProperties() {
    using namespace table;
    using Own = StopMotion;
    return layerProperties<Own>({
        footageFile("folder", &Own::folder)
            .section("Stop motion")
            .help("Its photographs play in the order of their names. New ones are seen as they "
                  "come."),
        fitChoice(&Own::fit),
        integer("hold", &Own::hold)
            .unit("frames")
            .within(1, 1000)
            .dragStep(0.03)
            .help("How long each is shown, unless the film strip says otherwise."),
        integer("deflicker", &Own::deflicker)
            .within(0, 12)
            .dragStep(0.03)
            .help("Each is brought to the brightness and colour of so many on either side."),
        integer("onion_skins", &Own::onionSkins)
            .within(0, 3)
            .dragStep(0.03)
            .help("How many earlier ones show through while the viewport's onion skins are on."),
        list("frames", &Own::frames, "frame",
             Lines<Own::Exposure>{text("name", &Own::Exposure::name).help("Of its file."),
                                  integer("hold", &Own::Exposure::hold)
                                      .within(0, 1000)
                                      .help("In frames; 0 skips it.")})
            .drawn()
            .help("Those that come first, as the film strip arranges them."),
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

} // namespace ember
