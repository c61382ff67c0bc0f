#include "kinds/titles/text.h"

#include "core/memoize.h"
#include "kinds/titles/extrusion_behaviour.h"
#include "kinds/titles/titles.h"

namespace ember::titles {
namespace {

/// A letter is one mesh with its accents. The letters are in reading order.
ExtrudedParts extrudeLetters(const Text& text, const geometry::TextOutlines& outlines) {
    const std::vector<std::vector<glm::dvec2>> pens = layOutText(text, outlines);
    std::vector<geometry::Mesh> meshes;
    for (std::size_t line = 0; line < pens.size(); ++line) {
        std::map<std::size_t, geometry::Mesh> letters;
        for (std::size_t i = 0; i + 1 < pens[line].size(); ++i) {
            const geometry::TextOutlines::Glyph& glyph = outlines.lines[line].glyphs[i];
            if (!glyph.shape->indices.empty())
                geometry::appendMesh(letters[glyph.cluster],
                                     geometry::extrude(*glyph.shape, text.size,
                                                       pens[line][i] + glyph.offset * text.size,
                                                       text));
        }
        for (auto& [cluster, mesh] : letters)
            meshes.push_back(std::move(mesh));
    }
    std::vector colors(meshes.size(), glm::vec4(1));
    return {std::move(meshes), std::move(colors)};
}

ExtrudedPartsPtr lettersOf(const Text& text, const model::Assets& assets) {
    constexpr std::size_t cachedTexts = 64;
    const std::shared_ptr<const geometry::TextOutlines> outlines = outlinesOf(text, assets);
    return memoize<ExtrudedParts, cachedTexts>(
        std::tuple(outlines, static_cast<const geometry::ExtrusionProfile&>(text), text.size,
                   text.alignment, text.verticalAlignment, text.letterSpacing, text.lineSpacing),
        [&] { return outlines ? extrudeLetters(text, *outlines) : ExtrudedParts({}, {}); });
}

model::Properties textProperties() {
    using namespace model::table;
    return extrusionProperties<Text>(
        {
            text("text", &Text::text)
                .section("Text")
                .keywords("title, words, caption, type")
                .help("What it says. Write \\n to start a new line, or double-click it in the "
                      "viewport."),
            fontFile("font", &Text::font, "text")
                .keywords("typeface")
                .help("The built-in font, or a TrueType or OpenType file."),
            number("size", &Text::size)
                .unit("m")
                .within(0, 10'000)
                .keyable()
                .keywords("font size")
                .help("The font size. A capital is about 0.7 of it high."),
            choice("alignment", &Text::alignment, {"left", "centre", "right"})
                .keywords("justify")
                .help("Which part of each line is at the origin."),
            choice("vertical_alignment", &Text::verticalAlignment, {"bottom", "middle", "top"})
                .label("Vertical")
                .help("Whether the text stands on the origin, is centred on it or hangs from it."),
            number("letter_spacing", &Text::letterSpacing)
                .within(-1, 100)
                .dragStep(0.002)
                .keyable()
                .keywords("tracking, kerning")
                .help("Extra space between letters, as a fraction of the size."),
            number("line_spacing", &Text::lineSpacing)
                .within(0, 100)
                .dragStep(0.005)
                .keyable()
                .keywords("leading")
                .help("The distance between baselines, as a multiple of the size."),
        },
        "letters", "Letter animation");
}

Text textTemplate() {
    Text text;
    text.depth = 0.15;
    text.bevel = 0.01;
    text.color = {0.92, 0.9, 0.86, 1};
    text.material.roughness = 0.45;
    return text;
}

} // namespace

std::shared_ptr<const geometry::TextOutlines> outlinesOf(const Text& text,
                                                         const model::Assets& assets) {
    const auto asset = assets.find({model::MediaType::Font, text.font, text.text});
    return asset == assets.end() ? nullptr : asset->second.textOutlines;
}

std::vector<std::vector<glm::dvec2>> layOutText(const Text& text,
                                                const geometry::TextOutlines& outlines) {
    const double height =
        outlines.capHeight + text.lineSpacing * static_cast<double>(outlines.lines.size() - 1);
    double baseline =
        height * (1 - static_cast<int>(text.verticalAlignment) / 2.0) - outlines.capHeight;

    std::vector<std::vector<glm::dvec2>> lines;
    for (const geometry::TextOutlines::Line& line : outlines.lines) {
        std::vector<glm::dvec2> pens{{0, baseline}};
        for (std::size_t i = 0; i < line.glyphs.size(); ++i) {
            const bool startsAnotherLetter =
                i + 1 < line.glyphs.size() && line.glyphs[i + 1].cluster != line.glyphs[i].cluster;
            pens.emplace_back(pens.back().x + line.glyphs[i].advance +
                                  (startsAnotherLetter ? text.letterSpacing : 0),
                              baseline);
        }
        const glm::dvec2 anchor(pens.back().x * static_cast<int>(text.alignment) / 2, 0);
        for (glm::dvec2& pen : pens)
            pen = (pen - anchor) * text.size;
        lines.push_back(std::move(pens));
        baseline -= text.lineSpacing;
    }
    return lines;
}

const model::Kind& textKind() {
    static const model::Kind kind =
        model::makeKind<Text>("text",
                              "Flat or extruded text. Double-click it in the viewport to edit it.",
                              textProperties())
            .withBehaviour<ExtrusionBehaviourOf<Text, lettersOf>>()
            .withRoles({model::ObjectRole::Shape, model::ObjectRole::Surface,
                        model::ObjectRole::Extrusion})
            .withTemplates({{"Text", "text", textTemplate(), {0, 0.02, 0}}}, "Titles");
    return kind;
}

} // namespace ember::titles
