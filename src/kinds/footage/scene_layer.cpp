#include "kinds/footage/footage.h"

#include "kinds/footage/stacked.h"

namespace ember {
namespace {

class SceneLayerBehaviour : public StackedBehaviour, public SceneLayerProvider {
public:
    void present(const Moment& moment, FrameObject& shown) const override {
        Layer layer;
        layer.extent.x = moment.document.settings().aspect();
        stack(std::move(layer), moment.object.settingsAt<Stacked>(moment.time), shown);
    }

    Ticks sceneDelay(const Object& object, Ticks time) const override {
        return toTicks(object.settingsAt<Stacked>(time).timeOffset);
    }
};

} // namespace

const Kind& sceneLayerKind() {
    static const Kind kind =
        makeFlatKind<Stacked>("scene_layer",
                              "Sets the 3D scene's place in the stack of layers. Without this "
                              "layer, the scene is on top.",
                              table::properties(stackedLines()))
            .doing<SceneLayerBehaviour>()
            .offering({{"3D scene", "scene", Stacked{}}}, "Footage")
            .meeting(Need::SceneLayer);
    return kind;
}

} // namespace ember
