#include "kinds/footage/authoring/footage_authoring.h"
#include "kinds/footage/authoring/layer_authoring.h"
#include "kinds/footage/footage.h"
#include "kinds/footage/morph.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

std::vector<authoring::ImageEditorLayout::Pane> morphPanesOf(const MorphSettings& morph,
                                                             const sim::EvalContext& context) {
    const auto paneOf = [&](const std::string& file,
                            const std::string& side) -> authoring::ImageEditorLayout::Pane {
        if (file.empty())
            return {nullptr, 0, side + ": drop an image here", false};
        const auto [footage, index] = footageFrameOf(file, morph, context);
        if (!footage)
            return {nullptr, 0, fmt::format("{}: {} is missing", side, file)};
        return {footage, index, side};
    };
    return {paneOf(morph.from, "From"), paneOf(morph.to, "To")};
}

class MorphAuthoring : public LayerAuthoringOf<MorphSettings>,
                       public authoring::ImageEditorProvider {
public:
    std::optional<authoring::ImageEditorLayout>
    imageEditorLayout(const sim::EvalContext& context) const override {
        const auto morph = context.object.settingsAt<MorphSettings>(context.time);
        model::ObjectId id = context.object.id;
        authoring::ImageEditorLayout layout{
            "Ctrl+drag draws a line along a feature. Drag its ends on the other side to "
            "match. Ctrl+click removes one.",
            morphPanesOf(morph, context)};
        for (std::size_t i = 0; i < morph.lines.size(); ++i) {
            const auto& [a, b, c, d] = morph.lines[i];
            const std::array ends{a, b, c, d};
            for (std::size_t end = 0; end < ends.size(); ++end)
                layout.pins.push_back({end / 2, ends[end], sim::markColor(i), id,
                                       fmt::format("lines.{}.{}", i, featureEndKeys[end])});
            layout.strokes.insert(layout.strokes.end(),
                                  {{0, {a, b}, sim::markColor(i)}, {1, {c, d}, sim::markColor(i)}});
        }
        layout.onDraw = [id](model::Document& document, std::size_t, glm::dvec2 start,
                             glm::dvec2 end) {
            document.modify(id, [&](model::Object& object) {
                auto& lines = object.stored<MorphSettings>().lines;
                if (lines.size() < maxFeatureLines && start != end)
                    lines.push_back({{start, 0}, {end, 0}, {start, 0}, {end, 0}});
            });
            return id;
        };
        layout.onErase = [id](model::Document& document, std::size_t pin) {
            document.modify(id, [&](model::Object& object) {
                model::removeListEntry(object, *model::PropertyPath::find(object.kind(), "lines"),
                                       pin / featureEndKeys.size());
            });
        };
        return layout;
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        const auto& morph = object.stored<MorphSettings>();
        if (morph.from.empty() || morph.to.empty())
            return {{morph.from.empty() ? "from" : "to", "needs an image"}};
        if (morph.lines.size() > maxFeatureLines)
            return {{"lines",
                     fmt::format("only the first {} feature lines are used", maxFeatureLines)}};
        return LayerAuthoring::diagnostics(document, object);
    }
};

} // namespace

void registerMorphAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<MorphAuthoring>(morphKind());
}

} // namespace ember::footage
