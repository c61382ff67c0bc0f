#include "kinds/footage/footage.h"

#include "kinds/footage/stacked.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// Every pixel asks every feature.
constexpr std::size_t mostFeatures = 100;

struct Metamorphosis : Stacked {
    struct Feature {
        glm::dvec3 fromStart{-0.1, 0, 0};
        glm::dvec3 fromEnd{0.1, 0, 0};
        glm::dvec3 toStart{-0.1, 0, 0};
        glm::dvec3 toEnd{0.1, 0, 0};
    };

    std::string from;
    std::string to;
    Fit fit = Fit::Height;
    double warp = 0.5;
    double blend = 0.5;
    std::vector<Feature> lines;
};

constexpr std::array featureEnds{"from_start", "from_end", "to_start", "to_end"};

class MorphBehaviour : public StackedBehaviourOf<Metamorphosis> {
public:
    void present(const Moment& moment, FrameObject& shown) const override {
        auto morph = moment.object.settingsAt<Metamorphosis>(moment.time);
        if (!shown.visible || (morph.from.empty() && morph.to.empty()))
            return;

        // Until both are chosen, the one that is stands for the other too.
        morph.from = morph.from.empty() ? morph.to : morph.from;
        morph.to = morph.to.empty() ? morph.from : morph.to;
        const std::vector<Easel::Pane> panes = panesOf(morph, moment);
        Layer layer;
        layer.cutout.picture = pictureOf(panes[0].footage, panes[0].index, shown);
        Morphing& morphing = layer.morphing.emplace(
            Morphing{pictureOf(panes[1].footage, panes[1].index, shown),
                     static_cast<float>(morph.warp), static_cast<float>(morph.blend)});
        for (const auto& [a, b, c, d] :
             std::span(morph.lines).first(std::min(morph.lines.size(), mostFeatures)))
            morphing.lines.insert(morphing.lines.end(),
                                  {glm::vec4(a.x, a.y, b.x, b.y), glm::vec4(c.x, c.y, d.x, d.y)});
        layer.extent =
            extentOf(glm::mix(layer.cutout.picture->aspect(), morphing.other->aspect(), morph.warp),
                     morph.fit, moment.document);
        stack(std::move(layer), morph, shown);
    }

    std::optional<Easel> easel(const Moment& moment) const override {
        const auto morph = moment.object.settingsAt<Metamorphosis>(moment.time);
        ObjectId id = moment.object.id;
        Easel easel{"Ctrl+drag draws a line along a feature. Drag its ends on the other side to "
                    "match. Ctrl+click removes one.",
                    panesOf(morph, moment)};
        for (std::size_t i = 0; i < morph.lines.size(); ++i) {
            const auto& [a, b, c, d] = morph.lines[i];
            const std::array ends{a, b, c, d};
            for (std::size_t end = 0; end < ends.size(); ++end)
                easel.pins.push_back({end / 2, ends[end], markColor(i), id,
                                      fmt::format("lines.{}.{}", i, featureEnds[end])});
            easel.strokes.insert(easel.strokes.end(),
                                 {{0, {a, b}, markColor(i)}, {1, {c, d}, markColor(i)}});
        }
        easel.draw = [id](Document& document, std::size_t, glm::dvec2 start, glm::dvec2 end) {
            document.modify(id, [&](Object& object) {
                auto& lines = object.stored<Metamorphosis>().lines;
                if (lines.size() < mostFeatures && start != end)
                    lines.push_back({{start, 0}, {end, 0}, {start, 0}, {end, 0}});
            });
            return id;
        };
        easel.erase = [id](Document& document, std::size_t pin) {
            document.modify(id, [&](Object& object) {
                removeListEntry(object, *Slot::find(object.kind(), "lines"),
                                pin / featureEnds.size());
            });
        };
        return easel;
    }

    Doubts doubts(const Document& document, const Object& object) const override {
        const auto& morph = object.stored<Metamorphosis>();
        if (morph.from.empty() || morph.to.empty())
            return {{morph.from.empty() ? "from" : "to", "needs a picture"}};
        if (morph.lines.size() > mostFeatures)
            return {{"lines", fmt::format("only the first {} count", mostFeatures)}};
        return StackedBehaviour::doubts(document, object);
    }

private:
    static std::vector<Easel::Pane> panesOf(const Metamorphosis& morph, const Moment& moment) {
        const auto paneOf = [&](const std::string& file, const std::string& side) -> Easel::Pane {
            if (file.empty())
                return {nullptr, 0, side + ": drop a picture here", false};
            const FootagePtr footage = footageIn(moment.document, file);
            if (!footage)
                return {nullptr, 0, fmt::format("{}: {} is missing", side, file)};
            return {footage,
                    footage->indexAt(toSeconds(moment.time) - morph.timeOffset,
                                     moment.document.settings().frames().perSecond()),
                    side};
        };
        return {paneOf(morph.from, "From"), paneOf(morph.to, "To")};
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

} // namespace ember
