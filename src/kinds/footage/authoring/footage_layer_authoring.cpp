#include "kinds/footage/authoring/footage_authoring.h"
#include "kinds/footage/authoring/layer_authoring.h"
#include "kinds/footage/footage.h"
#include "kinds/footage/footage_layer.h"
#include "model/object_edits.h"

namespace ember::footage {
namespace {

class FootageLayerAuthoring : public LayerAuthoringOf<FootageLayer> {
public:
    std::vector<authoring::Operation> operations() const override {
        return {{"Fit the scene to it",
                 "Give the scene this footage's size, frame rate and length.",
                 [](model::Document& document, const model::ObjectId& id,
                    const authoring::OperationContext&) {
                     const auto& plate = document.at(id).stored<FootageLayer>();
                     const image::FootagePtr footage = findFootage(document, plate.footage);
                     const bool isAnimated = footage && footage->frameCount() > 1;
                     return fitSceneToFootage(
                         document, footage,
                         !isAnimated         ? 0
                         : footage->rate > 0 ? footage->rate
                                             : plate.frameRate,
                         isAnimated ? footage->duration(sequenceRateOf(plate, document)) : 0);
                 },
                 "Footage", true},
                {"Add a tracker",
                 "Add a tracker that follows points in this footage and solves its camera.",
                 [](model::Document& document, const model::ObjectId& id,
                    const authoring::OperationContext&) {
                     document.modify(
                         model::addObject(document, trackerKind(), trackerKind().templates.front()),
                         [&](model::Object& tracker) { tracker.identity.parent = id; });
                     return Result<>();
                 },
                 "Footage"}};
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        const auto& plate = object.stored<FootageLayer>();
        if (plate.footage.empty())
            return {{"footage", "choose an image, a sequence or a video"}};
        if (isMissingPlates(plate))
            return {{"matte", "the keyer does nothing until its plates are chosen"}};
        return LayerAuthoring::diagnostics(document, object);
    }
};

} // namespace

void registerFootageLayerAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<FootageLayerAuthoring>(footageLayerKind());
    registry.add<LayerAuthoringOf<LayerSettings>>(sceneLayerKind());
    registry.add<LayerAuthoringOf<SolidLayer>>(solidLayerKind());
}

} // namespace ember::footage
