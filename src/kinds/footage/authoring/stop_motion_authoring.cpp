#include "authoring/remedies.h"
#include "kinds/footage/authoring/footage_authoring.h"
#include "kinds/footage/authoring/layer_authoring.h"
#include "kinds/footage/footage.h"
#include "kinds/footage/stop_motion.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// The time in seconds at which the last photograph ends, or 0 if there are none.
double endOf(const StopMotion& film, const Document& document) {
    const std::vector<Cel> cels = celsOf(film, document);
    return cels.empty() ? 0
                        : toSeconds(cels.back().start +
                                    document.settings().frames().timeOf(cels.back().hold));
}

/// Stores the order and holds of the photographs. Trailing photographs that are in name order and
/// have the default hold are not listed.
void arrangeFilm(StopMotion& film, const std::vector<Cel>& cels) {
    std::size_t listed = cels.size();
    while (listed > 0 && cels[listed - 1].hold == film.hold &&
           (listed == cels.size() || cels[listed - 1].index < cels[listed].index) &&
           std::ranges::count(cels, cels[listed - 1].index, &Cel::index) == 1)
        --listed;
    film.frames.clear();
    for (std::size_t i = 0; i < std::min(listed, longestList) && !cels[i].footage->names.empty();
         ++i)
        film.frames.push_back({cels[i].footage->names[cels[i].index], cels[i].hold});
}

class StopMotionAuthoring : public StackedAuthoringOf<StopMotion>,
                            public ImageEditor,
                            public OnionSkinProvider {
public:
    std::vector<Layer> onionSkins(const Moment& moment) const override {
        const auto film = moment.object.settingsAt<StopMotion>(moment.time);
        std::vector<Layer> skins;
        FrameObject ignored;
        for (std::ptrdiff_t back = 1; back <= film.onionSkins; ++back) {
            if (std::optional<Layer> layer = photographLayer(film, moment, back, ignored))
                skins.emplace_back(std::move(*layer)).opacity = 0.4F / static_cast<float>(back);
        }
        return skins;
    }

    std::optional<Easel> easel(const Moment& moment) const override {
        Easel easel{.hint = "Click a photograph to go to it, and drag it to reorder. − and + set "
                            "its hold; at 0 it is skipped.",
                    .cels =
                        celsOf(moment.object.settingsAt<StopMotion>(moment.time), moment.document)};
        easel.arrange = [id = moment.object.id](Document& document, const std::vector<Cel>& cels) {
            document.modify(
                id, [&](Object& object) { arrangeFilm(object.stored<StopMotion>(), cels); });
        };
        return easel;
    }

    std::vector<Operation> operations() const override {
        return {{"Fit the scene to it",
                 "Set the scene's resolution from the first photograph, and its duration from the "
                 "whole film.",
                 [](Document& document, const ObjectId& id, const Task&) {
                     const auto& film = document.at(id).stored<StopMotion>();
                     return fitSceneTo(document, footageIn(document, film.folder), 0,
                                       endOf(film, document));
                 },
                 "Stop motion", true}};
    }

    std::vector<Advice> advice(const Document& document, const Object& object) const override {
        const double end = std::min(
            std::floor(endOf(object.stored<StopMotion>(), document) * 1e4) / 1e4, longestSeconds);
        if (end <= document.settings().duration + 1e-3)
            return {};
        return {
            {fmt::format("The photographs run to {:.2f} s, which is past the scene's end.", end),
             settingOf("Lengthen the scene", sceneId, {{"duration", end}})}};
    }

    Diagnostics doubts(const Document& document, const Object& object) const override {
        if (object.stored<StopMotion>().folder.empty())
            return {{"folder", "choose a folder of photographs"}};
        return StackedAuthoring::doubts(document, object);
    }
};

} // namespace

void registerStopMotionAuthoring(AuthoringRegistry& registry) {
    registry.add<StopMotionAuthoring>(stopMotionKind());
}

} // namespace ember
