#include "kinds/footage/footage.h"

#include "kinds/footage/morph.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

class MorphBehaviour : public LayerBehaviour {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        auto morph = context.object.settingsAt<MorphSettings>(context.time);
        if (!frameObject.visible || (morph.from.empty() && morph.to.empty()))
            return;

        // Until both images are chosen, the chosen one is used for both.
        morph.from = morph.from.empty() ? morph.to : morph.from;
        morph.to = morph.to.empty() ? morph.from : morph.to;
        const auto loadImage = [&](const std::string& file) {
            const auto [footage, index] = footageFrameOf(file, morph, context);
            return readFrameOrPlaceholder(footage, index, frameObject);
        };
        sim::Layer layer;
        layer.source.image = loadImage(morph.from);
        sim::ImageMorph& morphing =
            layer.morph.emplace(sim::ImageMorph{loadImage(morph.to), static_cast<float>(morph.warp),
                                                static_cast<float>(morph.dissolve)});
        for (const auto& [a, b, c, d] :
             std::span(morph.lines).first(std::min(morph.lines.size(), maxFeatureLines)))
            morphing.lines.insert(morphing.lines.end(),
                                  {glm::vec4(a.x, a.y, b.x, b.y), glm::vec4(c.x, c.y, d.x, d.y)});
        layer.extent = fittedExtentOf(
            glm::mix(layer.source.image->aspect(), morphing.targetImage->aspect(), morph.warp),
            morph.fit, context.document);
        submitLayer(std::move(layer), morph, frameObject);
    }
};

model::Properties morphProperties() {
    using namespace model::table;
    using Own = MorphSettings;
    const auto end = [](std::size_t index, glm::dvec3 Own::FeatureLine::*member) {
        return vector(featureEndKeys[index], member)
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
        fitProperty(&Own::fit),
        number("warp", &Own::warp)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("distort")
            .help("Moves the shape from the first image at 0 to the second at 1."),
        number("blend", &Own::dissolve)
            .label("Dissolve")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("blend, crossfade, mix")
            .help("Fades the colours from the first image at 0 to the second at 1."),
        list("lines", &Own::lines, "line",
             PropertyTable<Own::FeatureLine>{
                 end(0, &Own::FeatureLine::fromStart), end(1, &Own::FeatureLine::fromEnd),
                 end(2, &Own::FeatureLine::toStart), end(3, &Own::FeatureLine::toEnd)})
            .section("Features")
            .label("Feature lines")
            .secondary()
            .keywords("correspondence")
            .help("Pairs of lines that mark the same feature in both images, such as an eyebrow."),
    });
}

} // namespace

const model::Kind& morphKind() {
    static const model::Kind kind =
        model::make2dKind<MorphSettings>("morph", "A layer that morphs one image into another.",
                                         morphProperties())
            .withBehaviour<MorphBehaviour>()
            .withTemplates({{"Morph", "morph", MorphSettings{}}}, "Footage");
    return kind;
}

std::pair<image::FootagePtr, std::size_t> footageFrameOf(const std::string& file,
                                                         const MorphSettings& morph,
                                                         const sim::EvalContext& context) {
    const image::FootagePtr footage = findFootage(context.document, file);
    if (!footage)
        return {};
    return {footage, footage->indexAt(toSeconds(context.time) - morph.timeOffset,
                                      context.document.settings().frameRate().perSecond())};
}

} // namespace ember::footage
