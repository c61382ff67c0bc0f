#include "kinds/footage/footage.h"
#include "kinds/footage/layer_settings.h"

namespace ember::footage {
namespace {

class SolidLayerBehaviour : public LayerBehaviour {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        static const auto white =
            std::make_shared<const image::Image>(image::Image{1, 1, {glm::u8vec4(255)}});
        auto solid = context.object.settingsAt<SolidLayer>(context.time);
        solid.opacity *= solid.color.a;
        sim::Layer layer;
        layer.source.image = white;
        layer.source.gain = image::toLinear(solid.color);
        layer.extent = {context.document.settings().aspect(), 1};
        submitLayer(std::move(layer), solid, frameObject);
    }
};

} // namespace

const model::Kind& solidLayerKind() {
    using namespace model::table;
    static const model::Kind kind =
        model::make2dKind<SolidLayer>(
            "solid_layer", "A layer of one colour, as large as the frame.",
            layerProperties<SolidLayer>({color("color", &SolidLayer::color)
                                             .section("Solid")
                                             .label("Colour")
                                             .keyable()
                                             .help("The colour of the layer.")}))
            .withBehaviour<SolidLayerBehaviour>()
            .withTemplates({{"Solid colour", "layer", SolidLayer{}}}, "Footage");
    return kind;
}

} // namespace ember::footage
