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
            .help("An image, a sequence written as name.####.png, or a video."),
        number("rate", &Plate::rate)
            .blank("Automatic")
            .unit("fps")
            .within(0, 1000)
            .dragStep(0.1)
            .help("Of a sequence; 0 for the scene's. A video keeps its own."),
        choice("beyond", &Plate::beyond, {"hold", "loop", "clear"})
            .help("What it does before its start and after its end."),
        fitChoice(&Plate::fit),

        choice("matte", &Plate::matte, {"none", "color", "white", "black", "difference", "shadow"})
            .section("Matte")
            .help("What is made clear: a colour, white, black, or what is as in a clean plate. A "
                  "shadow matte keeps only the shadows."),
        color("key", &Plate::key)
            .keyable()
            .when(isMatted<Keyed>)
            .help("The screen's colour. Pick it with the eyedropper."),
        number("tolerance", &Plate::tolerance)
            .within(0, 1)
            .dragStep(0.001)
            .keyable()
            .when(isRamped)
            .help("What differs by less is clear."),
        number("softness", &Plate::softness)
            .within(0, 1)
            .dragStep(0.001)
            .keyable()
            .when(isRamped)
            .help("How much more it must differ to be solid."),
        number("spill", &Plate::spill)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(isMatted<Keyed>)
            .help("How much of the screen's tint is taken off what is left."),
        footageFile("clean_plate", &Plate::cleanPlate)
            .when(isMatted<Difference, Shadow>)
            .help("The same view with nothing in it."),
        footageFile("shadowed_plate", &Plate::shadowedPlate)
            .when(isMatted<Shadow>)
            .help("That view again, all in shadow."),
        footageFile("shadow_fill", &Plate::shadowFill)
            .when(isMatted<Shadow>)
            .help(
                "The new ground all in shadow, if you have that. It shows where the shadows fall."),
        color("shadow_color", &Plate::shadowColor)
            .label("Shadow colour")
            .keyable()
            .when(isMatted<Shadow>)
            .help("What shows there otherwise."),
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
        makeFlatKind<Plate>("layer", "A still, a sequence or a video, stacked with the 3D scene.",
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
