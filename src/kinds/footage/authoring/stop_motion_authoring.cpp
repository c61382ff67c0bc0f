#include "authoring/quick_fixes.h"
#include "kinds/footage/authoring/footage_authoring.h"
#include "kinds/footage/authoring/layer_authoring.h"
#include "kinds/footage/footage.h"
#include "kinds/footage/stop_motion.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

/// The time in seconds at which the last photograph ends, or 0 if there are none.
double filmEndSeconds(const StopMotion& film, const model::Document& document) {
    const std::vector<image::StopMotionFrame> photographs = photographsOf(film, document);
    return photographs.empty()
               ? 0
               : toSeconds(photographs.back().start +
                           document.settings().frameRate().timeOf(photographs.back().holdFrames));
}

/// Stores the order and holds of the photographs. Trailing photographs that are in name order and
/// have the default hold are not listed.
void storeFilmOrder(StopMotion& film, const std::vector<image::StopMotionFrame>& photographs) {
    std::size_t listed = photographs.size();
    while (listed > 0 && photographs[listed - 1].holdFrames == film.hold &&
           (listed == photographs.size() ||
            photographs[listed - 1].index < photographs[listed].index) &&
           std::ranges::count(photographs, photographs[listed - 1].index,
                              &image::StopMotionFrame::index) == 1)
        --listed;
    film.frames.clear();
    for (std::size_t i = 0; i < listed && !photographs[i].footage->fileNames.empty(); ++i)
        film.frames.push_back(
            {photographs[i].footage->fileNames[photographs[i].index], photographs[i].holdFrames});
}

class StopMotionAuthoring : public LayerAuthoringOf<StopMotion>,
                            public authoring::ImageEditorProvider,
                            public authoring::OnionSkinProvider {
public:
    std::vector<sim::Layer> onionSkins(const sim::EvalContext& context) const override {
        const auto film = context.object.settingsAt<StopMotion>(context.time);
        std::vector<sim::Layer> skins;
        sim::FrameObject ignored;
        for (std::ptrdiff_t framesBack = 1; framesBack <= film.onionSkins; ++framesBack) {
            if (std::optional<sim::Layer> layer =
                    photographLayer(film, context, framesBack, ignored))
                skins.emplace_back(std::move(*layer)).opacity =
                    0.4F / static_cast<float>(framesBack);
        }
        return skins;
    }

    std::optional<authoring::ImageEditorLayout>
    imageEditorLayout(const sim::EvalContext& context) const override {
        authoring::ImageEditorLayout layout{
            .hint = "Click a photograph to go to it, and drag it to reorder. − and + set "
                    "its hold; at 0 it is skipped.",
            .stopMotionFrames = photographsOf(context.object.settingsAt<StopMotion>(context.time),
                                              context.document)};
        layout.onArrange =
            [id = context.object.id](model::Document& document,
                                     const std::vector<image::StopMotionFrame>& photographs) {
                document.modify(id, [&](model::Object& object) {
                    storeFilmOrder(object.stored<StopMotion>(), photographs);
                });
            };
        return layout;
    }

    std::vector<authoring::Operation> operations() const override {
        return {{"Fit the scene to it",
                 "Set the scene's resolution from the first photograph, and its duration from the "
                 "whole film.",
                 [](model::Document& document, const model::ObjectId& id,
                    const authoring::OperationContext&) {
                     const auto& film = document.at(id).stored<StopMotion>();
                     return fitSceneToFootage(document, findFootage(document, film.folder), 0,
                                              filmEndSeconds(film, document));
                 },
                 "Stop motion", true}};
    }

    std::vector<authoring::QuickFix> quickFixes(const model::Document& document,
                                                const model::Object& object) const override {
        const double end =
            std::min(std::floor(filmEndSeconds(object.stored<StopMotion>(), document) * 1e4) / 1e4,
                     maxSceneSeconds);
        if (end <= document.settings().duration + 1e-3)
            return {};
        return {
            {fmt::format("The photographs run to {:.2f} s, which is past the scene's end.", end),
             authoring::makeSetValuesOperation("Lengthen the scene", model::sceneId,
                                               {{"duration", end}})}};
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        if (object.stored<StopMotion>().folder.empty())
            return {{"folder", "choose a folder of photographs"}};
        return LayerAuthoring::diagnostics(document, object);
    }
};

} // namespace

void registerStopMotionAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<StopMotionAuthoring>(stopMotionKind());
}

} // namespace ember::footage
