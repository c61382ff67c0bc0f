#include "kinds/titles/authoring/titles_authoring.h"

#include "authoring/tools.h"
#include "kinds/titles/authoring/extrusion_operations.h"
#include "kinds/titles/extrusion_behaviour.h"
#include "kinds/titles/svg_shape.h"
#include "kinds/titles/text.h"
#include "kinds/titles/titles.h"

namespace ember::titles {
namespace {

class ExtrusionAuthoring : public authoring::Authoring, public authoring::ColliderSetup {
public:
    /// An outline shows where it is while it has nothing to draw.
    geometry::Polylines guide(const sim::EvalContext& /*context*/,
                              const sim::FrameObject& frameObject) const override {
        return frameObject.surfaces.empty() ? geometry::wireBox({1, 1, 0}) : geometry::Polylines();
    }

    authoring::ValuesByPath colliderValues(const model::Object& object) const override {
        return sim::provides(object, sim::InfluenceType::Collider)
                   ? authoring::ValuesByPath()
                   : authoring::ValuesByPath{{"collides", true}};
    }

protected:
    std::vector<authoring::Operation> extrusionOperations(const std::string& partsKey,
                                                          const std::string& partsSection) const {
        return {
            {"Animate in",
             "Key an entrance that starts at the playhead. Edit or reverse its keys as you like.",
             std::bind_front(animateIn, partsKey), partsSection},
            {"Shatter",
             "Add a rigid body that takes its place at the playhead, and breaks into shards.",
             std::bind_front(shatter, std::cref(registry())), "Extrusion"}};
    }
};

/// The caret's X before a character of a line. Within a ligature, it is after the glyph.
double caretPositionOf(const geometry::TextOutlines::Line& line,
                       const std::vector<glm::dvec2>& pens, std::size_t character) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < line.glyphs.size(); ++i) {
        if (line.glyphs[i].cluster <= character &&
            (!found || line.glyphs[i].cluster > line.glyphs[*found].cluster))
            found = i;
    }
    if (!found)
        return pens.front().x;
    const geometry::TextOutlines::Glyph& glyph = line.glyphs[*found];
    return pens[(glyph.cluster == character) != glyph.isRightToLeft ? *found : *found + 1].x;
}

class TextAuthoring : public ExtrusionAuthoring, public authoring::TextEditor {
public:
    std::vector<authoring::Operation> operations() const override {
        return extrusionOperations("letters", "Letter animation");
    }

    std::string textPath() const override { return "text"; }

    geometry::Polylines carets(const sim::EvalContext& context) const override {
        const auto text = context.object.settingsAt<Text>(context.time);
        const std::shared_ptr<const geometry::TextOutlines> outlines =
            outlinesOf(text, context.document.assets());
        if (!outlines)
            return {};
        const std::vector<std::vector<glm::dvec2>> pens = layOutText(text, *outlines);
        geometry::Polylines all;
        for (std::size_t line = 0; line < pens.size(); ++line) {
            for (std::size_t character = 0; character <= outlines->lines[line].characterCount;
                 ++character) {
                const glm::dvec3 baseline(
                    caretPositionOf(outlines->lines[line], pens[line], character),
                    pens[line].front().y, text.depth / 2);
                all.push_back({baseline - glm::dvec3(0, 0.15 * text.size, 0),
                               baseline + glm::dvec3(0, 0.9 * text.size, 0)});
            }
        }
        return all;
    }
};

class SvgShapeAuthoring : public ExtrusionAuthoring {
public:
    std::vector<authoring::Operation> operations() const override {
        return extrusionOperations("regions", "Region animation");
    }

    model::Diagnostics diagnostics(const model::Document& /*document*/,
                                   const model::Object& object) const override {
        return object.stored<SvgShape>().file.empty()
                   ? model::Diagnostics{{"file", "choose an SVG file, or drop one on the window"}}
                   : model::Diagnostics();
    }
};

} // namespace

void registerTitlesAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<TextAuthoring>(textKind());
    registry.add<SvgShapeAuthoring>(svgKind());
}

} // namespace ember::titles
