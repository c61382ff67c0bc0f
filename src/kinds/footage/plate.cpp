#include "kinds/footage/plate.h"

#include "kinds/footage/footage.h"

namespace ember {
namespace {

template <Matte::Type... Types>
bool isMatted(const Plate& plate) {
    return ((plate.matte == Types) || ...);
}

class PlateBehaviour : public StackedBehaviour {
public:
    void present(const Moment& moment, FrameObject& shown) const override {
        const auto plate = moment.object.settingsAt<Plate>(moment.time);
        const FootagePtr own = footageIn(moment.document, plate.footage);
        if (!shown.visible || (own && !plate.indexIn(*own, moment)))
            return;
        const auto pictureIn = [&](const std::string& path) {
            const FootagePtr footage = footageIn(moment.document, path);
            return pictureOf(footage, footage ? plate.indexIn(*footage, moment).value_or(0) : 0,
                             shown);
        };

        Layer layer;
        layer.cutout.picture = pictureIn(plate.footage);
        layer.extent = extentOf(layer.cutout.picture->aspect(), plate.fit, moment.document);
        if (own && !isLacking(plate)) {
            const bool isShadow = plate.matte == Matte::Type::Shadow;
            layer.cutout.matte = {
                plate.matte,
                plate.key,
                static_cast<float>(plate.tolerance),
                static_cast<float>(plate.softness),
                static_cast<float>(plate.spill),
                isShadow || plate.matte == Matte::Type::Difference ? pictureIn(plate.cleanPlate)
                                                                   : nullptr,
                isShadow ? pictureIn(plate.shadowedPlate) : nullptr,
                isShadow && !plate.shadowFill.empty() ? pictureIn(plate.shadowFill) : nullptr,
                isShadow && !plate.shadowFill.empty() ? glm::vec4(1)
                                                      : toPremultipliedLinear(plate.shadowColor)};
        }
        stack(std::move(layer), plate, shown);
    }
};

Properties plateProperties() {
    using namespace table;
    using enum Matte::Type;
    constexpr auto isRamped = isMatted<Keyed, White, Black, Difference>;
    return layerProperties<Plate>({
        footageFile("footage", &Plate::footage)
            .section("Footage")
            .keywords("plate, movie, clip, source")
            .help("The image, video or image sequence to show. Write a sequence as name.####.png."),
        number("rate", &Plate::rate)
            .label("Frame rate")
            .blank("Automatic")
            .unit("fps")
            .within(0, 1000)
            .dragStep(0.1)
            .keywords("fps")
            .help("The frame rate of an image sequence; 0 uses the scene's. A video keeps its own "
                  "rate."),
        choice("beyond", &Plate::beyond, {"hold", "loop", "clear"})
            .label("Out of range")
            .optionLabels({{"clear", "Transparent"}})
            .keywords("beyond, extrapolation, repeat, clear")
            .help("Sets what the layer shows before the footage starts and after it ends."),
        fitChoice(&Plate::fit),

        choice("matte", &Plate::matte, {"none", "color", "white", "black", "difference", "shadow"})
            .section("Matte")
            .label("Keyer")
            .optionLabels({{"color", "Colour key"}})
            .keywords("matte, chroma key, green screen, blue screen, luma key")
            .help("Makes part of the footage transparent: a key colour, white, black, or whatever "
                  "matches a clean plate. A shadow matte keeps only the shadows."),
        color("key", &Plate::key)
            .label("Key colour")
            .keyable()
            .when(isMatted<Keyed>)
            .keywords("screen colour, chroma")
            .help("The colour of the green or blue screen. Pick it with the eyedropper."),
        number("tolerance", &Plate::tolerance)
            .within(0, 1)
            .dragStep(0.001)
            .keyable()
            .when(isRamped)
            .keywords("threshold, clip black")
            .help("Pixels that differ from the key by less than this are fully transparent."),
        number("softness", &Plate::softness)
            .within(0, 1)
            .dragStep(0.001)
            .keyable()
            .when(isRamped)
            .keywords("feather, falloff")
            .help("Softens the edge of the matte. A pixel is fully opaque once it differs by this "
                  "much more than the Tolerance."),
        number("spill", &Plate::spill)
            .label("Spill suppression")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(isMatted<Keyed>)
            .keywords("despill")
            .help("Sets how much of the screen's tint is removed from the foreground."),
        footageFile("clean_plate", &Plate::cleanPlate)
            .when(isMatted<Difference, Shadow>)
            .keywords("background, difference matte")
            .help("The same view without the subject, for the keyer to compare against."),
        footageFile("shadowed_plate", &Plate::shadowedPlate)
            .when(isMatted<Shadow>)
            .help("The same view as the clean plate, entirely in shadow."),
        footageFile("shadow_fill", &Plate::shadowFill)
            .when(isMatted<Shadow>)
            .help("An optional image of the new ground entirely in shadow. It shows wherever the "
                  "shadows fall."),
        color("shadow_color", &Plate::shadowColor)
            .label("Shadow colour")
            .keyable()
            .when(isMatted<Shadow>)
            .help("The colour of the shadows when there is no Shadow fill."),
    });
}

} // namespace

std::optional<std::size_t> Plate::indexIn(const Footage& reel, const Moment& moment) const {
    const double stillsRate = stillsRateOf(*this, moment.document);
    const double length = reel.duration(stillsRate);
    const double seconds = toSeconds(moment.time) - timeOffset;
    const double laps = std::floor((seconds + 1e-4) / length);
    if (beyond == Beyond::Clear && laps != 0)
        return std::nullopt;
    return reel.indexAt(beyond == Beyond::Loop ? seconds - laps * length : seconds, stillsRate);
}

const Kind& layerKind() {
    static const Kind kind =
        makeFlatKind<Plate>(
            "layer", "An image, an image sequence or a video that is composited with the 3D scene.",
            plateProperties())
            .doing<PlateBehaviour>()
            .offering({{"Footage layer", "layer", Plate{}}}, "Footage")
            .meeting(Need::Footage);
    return kind;
}

double stillsRateOf(const Plate& plate, const Document& document) {
    return (plate.rate >= 1 ? Rate(plate.rate) : document.settings().frames()).perSecond();
}

bool isLacking(const Plate& plate) {
    return (plate.cleanPlate.empty() &&
            isMatted<Matte::Type::Difference, Matte::Type::Shadow>(plate)) ||
           (plate.shadowedPlate.empty() && isMatted<Matte::Type::Shadow>(plate));
}

} // namespace ember
