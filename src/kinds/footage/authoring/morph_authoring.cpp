#include "kinds/footage/authoring/footage_authoring.h"
#include "kinds/footage/authoring/layer_authoring.h"
#include "kinds/footage/footage.h"
#include "kinds/footage/morph.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember {
namespace {

std::vector<Easel::Pane> panesOf(const Metamorphosis& morph, const Moment& moment) {
    const auto paneOf = [&](const std::string& file, const std::string& side) -> Easel::Pane {
        if (file.empty())
            return {nullptr, 0, side + ": drop an image here", false};
        const auto [footage, index] = footageFrameOf(file, morph, moment);
        if (!footage)
            return {nullptr, 0, fmt::format("{}: {} is missing", side, file)};
        return {footage, index, side};
    };
    return {paneOf(morph.from, "From"), paneOf(morph.to, "To")};
}

class MorphAuthoring : public StackedAuthoringOf<Metamorphosis>, public ImageEditor {
public:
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

    Diagnostics doubts(const Document& document, const Object& object) const override {
        const auto& morph = object.stored<Metamorphosis>();
        if (morph.from.empty() || morph.to.empty())
            return {{morph.from.empty() ? "from" : "to", "needs an image"}};
        if (morph.lines.size() > mostFeatures)
            return {
                {"lines", fmt::format("only the first {} feature lines are used", mostFeatures)}};
        return StackedAuthoring::doubts(document, object);
    }
};

} // namespace

void registerMorphAuthoring(AuthoringRegistry& registry) {
    registry.add<MorphAuthoring>(morphKind());
}

} // namespace ember
