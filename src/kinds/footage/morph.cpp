#include "kinds/footage/footage.h"

#include "kinds/footage/morph.h"

#include <fmt/format.h>

namespace ember {
namespace {

class MorphBehaviour : public StackedBehaviour {
public:
    void present(const Moment& moment, FrameObject& shown) const override {
        auto morph = moment.object.settingsAt<Metamorphosis>(moment.time);
        if (!shown.visible || (morph.from.empty() && morph.to.empty()))
            return;

        // Until both images are chosen, the chosen one is used for both.
        morph.from = morph.from.empty() ? morph.to : morph.from;
        morph.to = morph.to.empty() ? morph.from : morph.to;
        const auto pictureIn = [&](const std::string& file) {
            const auto [footage, index] = footageFrameOf(file, morph, moment);
            return pictureOf(footage, index, shown);
        };
        Layer layer;
        layer.cutout.picture = pictureIn(morph.from);
        Morphing& morphing = layer.morphing.emplace(Morphing{
            pictureIn(morph.to), static_cast<float>(morph.warp), static_cast<float>(morph.blend)});
        for (const auto& [a, b, c, d] :
             std::span(morph.lines).first(std::min(morph.lines.size(), mostFeatures)))
            morphing.lines.insert(morphing.lines.end(),
                                  {glm::vec4(a.x, a.y, b.x, b.y), glm::vec4(c.x, c.y, d.x, d.y)});
        layer.extent =
            extentOf(glm::mix(layer.cutout.picture->aspect(), morphing.other->aspect(), morph.warp),
                     morph.fit, moment.document);
        stack(std::move(layer), morph, shown);
    }
};

Properties metamorphosisProperties() {
    using namespace table;
    using Own = Metamorphosis;
    const auto end = [](std::size_t index, glm::dvec3 Own::Feature::*member) {
        return vector(featureEnds[index], member)
            .planar()
            .within(-100, 100)
            .dragStep(0.002)
            .keyable()
            .help("The position of this end of the line, in units of its image's height.");
    };
    return layerProperties<Own>({
        footageFile("from", &Own::from)
            .section("Morph")
            .keywords("source")
            .help("The image, image sequence or video that the morph starts from."),
        footageFile("to", &Own::to)
            .keywords("target, destination")
            .help("The image, image sequence or video that the morph ends on."),
        fitChoice(&Own::fit),
        number("warp", &Own::warp)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("distort")
            .help("Moves the shape from the first image at 0 to the second at 1."),
        number("blend", &Own::blend)
            .label("Dissolve")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("blend, crossfade, mix")
            .help("Fades the colours from the first image at 0 to the second at 1."),
        list("lines", &Own::lines, "line",
             Lines<Own::Feature>{end(0, &Own::Feature::fromStart), end(1, &Own::Feature::fromEnd),
                                 end(2, &Own::Feature::toStart), end(3, &Own::Feature::toEnd)})
            .section("Features")
            .label("Feature lines")
            .secondary()
            .keywords("correspondence")
            .help("Pairs of lines that mark the same feature in both images, such as an eyebrow."),
    });
}

} // namespace

const Kind& morphKind() {
    static const Kind kind =
        makeFlatKind<Metamorphosis>("morph", "A layer that morphs one image into another.",
                                    metamorphosisProperties())
            .doing<MorphBehaviour>()
            .offering({{"Morph", "morph", Metamorphosis{}}}, "Footage");
    return kind;
}

std::pair<FootagePtr, std::size_t>
footageFrameOf(const std::string& file, const Metamorphosis& morph, const Moment& moment) {
    const FootagePtr footage = footageIn(moment.document, file);
    if (!footage)
        return {};
    return {footage, footage->indexAt(toSeconds(moment.time) - morph.timeOffset,
                                      moment.document.settings().frames().perSecond())};
}

} // namespace ember
