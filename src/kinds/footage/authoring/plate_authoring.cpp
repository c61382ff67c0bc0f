#include "kinds/footage/authoring/footage_authoring.h"
#include "kinds/footage/authoring/layer_authoring.h"
#include "kinds/footage/footage.h"
#include "kinds/footage/plate.h"
#include "model/object_edits.h"

namespace ember {
namespace {

class PlateAuthoring : public StackedAuthoringOf<Plate> {
public:
    std::vector<Operation> operations() const override {
        return {
            {"Fit the scene to it", "Give the scene this footage's size, frame rate and length.",
             [](Document& document, const ObjectId& id, const Task&) {
                 const auto& plate = document.at(id).stored<Plate>();
                 const FootagePtr footage = footageIn(document, plate.footage);
                 const bool moves = footage && footage->count() > 1;
                 return fitSceneTo(document, footage,
                                   !moves              ? 0
                                   : footage->rate > 0 ? footage->rate
                                                       : plate.rate,
                                   moves ? footage->duration(stillsRateOf(plate, document)) : 0);
             },
             "Footage", true},
            {"Add a tracker",
             "Add a tracker that follows points in this footage and solves its camera.",
             [](Document& document, const ObjectId& id, const Task&) {
                 document.modify(addObject(document, trackerKind(), trackerKind().starters.front()),
                                 [&](Object& tracker) { tracker.identity.parent = id; });
                 return Result<>();
             },
             "Footage"}};
    }

    Diagnostics doubts(const Document& document, const Object& object) const override {
        const auto& plate = object.stored<Plate>();
        if (plate.footage.empty())
            return {{"footage", "choose an image, a sequence or a video"}};
        if (isLacking(plate))
            return {{"matte", "the keyer does nothing until its plates are chosen"}};
        return StackedAuthoring::doubts(document, object);
    }
};

} // namespace

void registerPlateAuthoring(AuthoringRegistry& registry) {
    registry.add<PlateAuthoring>(layerKind());
    registry.add<StackedAuthoringOf<Stacked>>(sceneLayerKind());
}

} // namespace ember
