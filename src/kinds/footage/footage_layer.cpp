#include "kinds/footage/footage_layer.h"

#include "kinds/footage/footage.h"

namespace ember::footage {
namespace {

template <sim::Matte::Type... Types>
bool hasMatteType(const FootageLayer& plate) {
    return ((plate.matte == Types) || ...);
}

class FootageLayerBehaviour : public LayerBehaviour {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        const auto plate = context.object.settingsAt<FootageLayer>(context.time);
        const image::FootagePtr mainFootage = findFootage(context.document, plate.footage);
        if (!frameObject.visible || (mainFootage && !plate.frameIndexIn(*mainFootage, context)))
            return;
        const auto loadImage = [&](const std::string& path) {
            const image::FootagePtr footage = findFootage(context.document, path);
            return readFrameOrPlaceholder(
                footage, footage ? plate.frameIndexIn(*footage, context).value_or(0) : 0,
                frameObject);
        };

        sim::Layer layer;
        layer.source.image = loadImage(plate.footage);
        layer.extent = fittedExtentOf(layer.source.image->aspect(), plate.fit, context.document);
        if (mainFootage && !isMissingPlates(plate)) {
            const bool isShadow = plate.matte == sim::Matte::Type::Shadow;
            layer.source.matte = {
                plate.matte,
                plate.keyColor,
                static_cast<float>(plate.tolerance),
                static_cast<float>(plate.softness),
                static_cast<float>(plate.spillSuppression),
                isShadow || plate.matte == sim::Matte::Type::Difference
                    ? loadImage(plate.cleanPlate)
                    : nullptr,
                isShadow ? loadImage(plate.shadowedPlate) : nullptr,
                isShadow && !plate.shadowFill.empty() ? loadImage(plate.shadowFill) : nullptr,
                isShadow && !plate.shadowFill.empty()
                    ? glm::vec4(1)
                    : image::toPremultipliedLinear(plate.shadowColor)};
        }
        submitLayer(std::move(layer), plate, frameObject);
    }
};

model::Properties footageLayerProperties() {
    using namespace model::table;
    using enum sim::Matte::Type;
    constexpr auto isRamped = hasMatteType<ChromaKey, White, Black, Difference>;
    return layerProperties<FootageLayer>({
        footageFile("footage", &FootageLayer::footage)
            .section("Footage")
            .keywords("plate, movie, clip, source")
            .help("The image, video or image sequence to show. Write a sequence as name.####.png."),
        number("rate", &FootageLayer::frameRate)
            .label("Frame rate")
            .placeholder("Automatic")
            .unit("fps")
            .within(0, 1000)
            .dragStep(0.1)
            .keywords("fps")
            .help("The frame rate of an image sequence; 0 uses the scene's. A video keeps its own "
                  "rate."),
        choice("beyond", &FootageLayer::outOfRange, {"hold", "loop", "clear"})
            .label("Out of range")
            .optionLabels({{"clear", "Transparent"}})
            .keywords("beyond, extrapolation, repeat, clear")
            .help("Sets what the layer shows before the footage starts and after it ends."),
        fitProperty(&FootageLayer::fit),

        choice("matte", &FootageLayer::matte,
               {"none", "color", "white", "black", "difference", "shadow"})
            .section("Matte")
            .label("Keyer")
            .optionLabels({{"color", "Colour key"}})
            .keywords("matte, chroma key, green screen, blue screen, luma key")
            .help("Makes part of the footage transparent: a key colour, white, black, or whatever "
                  "matches a clean plate. A shadow matte keeps only the shadows."),
        color("key", &FootageLayer::keyColor)
            .label("Key colour")
            .keyable()
            .when(hasMatteType<ChromaKey>)
            .keywords("screen colour, chroma")
            .help("The colour of the green or blue screen. Pick it with the eyedropper."),
        number("tolerance", &FootageLayer::tolerance)
            .within(0, 1)
            .dragStep(0.001)
            .keyable()
            .when(isRamped)
            .keywords("threshold, clip black")
            .help("Pixels that differ from the key by less than this are fully transparent."),
        number("softness", &FootageLayer::softness)
            .within(0, 1)
            .dragStep(0.001)
            .keyable()
            .when(isRamped)
            .keywords("feather, falloff")
            .help("Softens the edge of the matte. A pixel is fully opaque once it differs by this "
                  "much more than the Tolerance."),
        number("spill", &FootageLayer::spillSuppression)
            .label("Spill suppression")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(hasMatteType<ChromaKey>)
            .keywords("despill")
            .help("Sets how much of the screen's tint is removed from the foreground."),
        footageFile("clean_plate", &FootageLayer::cleanPlate)
            .when(hasMatteType<Difference, Shadow>)
            .keywords("background, difference matte")
            .help("The same view without the subject, for the keyer to compare against."),
        footageFile("shadowed_plate", &FootageLayer::shadowedPlate)
            .when(hasMatteType<Shadow>)
            .help("The same view as the clean plate, entirely in shadow."),
        footageFile("shadow_fill", &FootageLayer::shadowFill)
            .when(hasMatteType<Shadow>)
            .help("An optional image of the new ground entirely in shadow. It shows wherever the "
                  "shadows fall."),
        color("shadow_color", &FootageLayer::shadowColor)
            .label("Shadow colour")
            .keyable()
            .when(hasMatteType<Shadow>)
            .help("The colour of the shadows when there is no Shadow fill."),
    });
}

} // namespace

std::optional<std::size_t> FootageLayer::frameIndexIn(const image::Footage& source,
                                                      const sim::EvalContext& context) const {
    const double sequenceRate = sequenceRateOf(*this, context.document);
    const double length = source.duration(sequenceRate);
    const double seconds = toSeconds(context.time) - timeOffset;
    const double loopIndex = std::floor((seconds + 1e-4) / length);
    if (outOfRange == OutOfRangeMode::Transparent && loopIndex != 0)
        return std::nullopt;
    return source.indexAt(
        outOfRange == OutOfRangeMode::Loop ? seconds - loopIndex * length : seconds, sequenceRate);
}

const model::Kind& footageLayerKind() {
    static const model::Kind kind =
        model::make2dKind<FootageLayer>(
            "layer", "An image, an image sequence or a video that is composited with the 3D scene.",
            footageLayerProperties())
            .withBehaviour<FootageLayerBehaviour>()
            .withTemplates({{"Footage layer", "layer", FootageLayer{}}}, "Footage")
            .withTemplateRole(model::TemplateRole::Footage);
    return kind;
}

double sequenceRateOf(const FootageLayer& plate, const model::Document& document) {
    return (plate.frameRate >= 1 ? Rate(plate.frameRate) : document.settings().frameRate())
        .perSecond();
}

bool isMissingPlates(const FootageLayer& plate) {
    return (plate.cleanPlate.empty() &&
            hasMatteType<sim::Matte::Type::Difference, sim::Matte::Type::Shadow>(plate)) ||
           (plate.shadowedPlate.empty() && hasMatteType<sim::Matte::Type::Shadow>(plate));
}

} // namespace ember::footage
