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

        // Until both are chosen, the one that is stands for the other too.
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
            .help("In its picture, which is 1 high.");
    };
    return layerProperties<Own>({
        footageFile("from", &Own::from).section("Morph").help("An image, a sequence or a video."),
        footageFile("to", &Own::to).help("The same."),
        fitChoice(&Own::fit),
        number("warp", &Own::warp)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("Whose shape it has: the first's at 0, and the second's at 1."),
        number("blend", &Own::blend)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("Whose colours it has."),
        list("lines", &Own::lines, "line",
             Lines<Own::Feature>{end(0, &Own::Feature::fromStart), end(1, &Own::Feature::fromEnd),
                                 end(2, &Own::Feature::toStart), end(3, &Own::Feature::toEnd)})
            .section("Features")
            .secondary()
            .help("Each lies along the same feature in both pictures."),
    });
}

} // namespace

const Kind& morphKind() {
    static const Kind kind =
        makeFlatKind<Metamorphosis>("morph", "A layer that turns one picture into another.",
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
