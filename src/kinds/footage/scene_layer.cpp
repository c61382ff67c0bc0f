#include "kinds/footage/footage.h"

#include "kinds/footage/layer_settings.h"

namespace ember::footage {
namespace {

class SceneLayerBehaviour : public LayerBehaviour, public sim::SceneLayerProvider {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        sim::Layer layer;
        layer.extent.x = context.document.settings().aspect();
        submitLayer(std::move(layer), context.object.settingsAt<LayerSettings>(context.time),
                    frameObject);
    }

    Ticks sceneDelay(const model::Object& object, Ticks time) const override {
        return toTicks(object.settingsAt<LayerSettings>(time).timeOffset);
    }
};

} // namespace

const model::Kind& sceneLayerKind() {
    static const model::Kind kind =
        model::make2dKind<LayerSettings>(
            "scene_layer",
            "Sets the 3D scene's place in the stack of layers. Without this "
            "layer, the scene is on top.",
            model::table::properties(layerSettingsTable()))
            .withBehaviour<SceneLayerBehaviour>()
            .withTemplates({{"3D scene", "scene", LayerSettings{}}}, "Footage")
            .withTemplateRole(model::TemplateRole::SceneLayer);
    return kind;
}

} // namespace ember::footage
