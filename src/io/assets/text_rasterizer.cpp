#include "io/assets/text_rasterizer.h"

#include "core/text.h"
#include "io/assets/text_runs.h"

#include <QList>
#include <QString>
#include <fmt/format.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb-ft.h>

namespace ember::io {
namespace {

/// Glyphs are this many pixels high, or fewer if the text would then be too large.
constexpr int maxGlyphPixels = 192;
constexpr int maxTextImageWidth = 2048;

/// One pixel of a glyph.
struct GlyphPixel {
    glm::ivec2 position;
    std::uint8_t coverage;
};

/// Glyphs from left to right, each with its advance and offset.
struct ShapedLine {
    std::vector<hb_glyph_info_t> glyphs;
    std::vector<hb_glyph_position_t> positions;
};

ShapedLine shapeLine(FT_Face face, const std::string& line) {
    const std::shared_ptr<hb_font_t> font(hb_ft_font_create_referenced(face), hb_font_destroy);
    const QList<uint> decoded = QString::fromStdString(line).toUcs4();
    const std::vector<std::uint32_t> characters(decoded.begin(), decoded.end());
    ShapedLine shaped;
    for (const TextRun& run : splitIntoVisualRuns(characters)) {
        const std::shared_ptr<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
        hb_buffer_add_utf32(buffer.get(), characters.data(), static_cast<int>(characters.size()),
                            run.begin, static_cast<int>(run.length));
        hb_buffer_set_language(buffer.get(),
                               hb_language_from_string("und", -1)); // Not the locale's.
        hb_buffer_set_direction(buffer.get(), run.direction);
        hb_buffer_set_script(buffer.get(), run.script);
        hb_shape(font.get(), buffer.get(), nullptr, 0);

        const unsigned count = hb_buffer_get_length(buffer.get());
        std::copy_n(hb_buffer_get_glyph_infos(buffer.get(), nullptr), count,
                    std::back_inserter(shaped.glyphs));
        std::copy_n(hb_buffer_get_glyph_positions(buffer.get(), nullptr), count,
                    std::back_inserter(shaped.positions));
    }
    return shaped;
}

/// Appends the pixels of a line, centred on x = 0. Returns whether the font had every glyph.
bool rasterizeTextLine(FT_Face face, const std::string& line, int baseline,
                       std::vector<GlyphPixel>& glyphPixels) {
    const auto [glyphs, positions] = shapeLine(face, line);
    const std::size_t count = glyphs.size();
    int pen = 0; // In 64ths of a pixel.
    for (std::size_t i = 0; i < count; ++i)
        pen -= positions[i].x_advance / 2;

    bool hasAllGlyphs = true;
    for (std::size_t i = 0; i < count; pen += positions[i++].x_advance) {
        hasAllGlyphs &= glyphs[i].codepoint != 0;
        if (FT_Load_Glyph(face, glyphs[i].codepoint,
                          FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0)
            continue;
        const FT_Bitmap& bitmap = face->glyph->bitmap;
        const glm::ivec2 corner((pen + positions[i].x_offset) / 64 + face->glyph->bitmap_left,
                                baseline - positions[i].y_offset / 64 - face->glyph->bitmap_top);
        for (unsigned y = 0; y < bitmap.rows; ++y) {
            for (unsigned x = 0; x < bitmap.width; ++x) {
                if (const std::uint8_t coverage = bitmap.buffer[y * bitmap.pitch + x]; coverage > 0)
                    glyphPixels.push_back({corner + glm::ivec2(x, y), coverage});
            }
        }
    }
    return hasAllGlyphs;
}

image::Image composeTextImage(const std::vector<GlyphPixel>& glyphPixels) {
    glm::ivec2 low = glyphPixels.empty() ? glm::ivec2(0) : glyphPixels[0].position;
    glm::ivec2 high = low;
    for (const GlyphPixel& glyphPixel : glyphPixels) {
        low = glm::min(low, glyphPixel.position);
        high = glm::max(high, glyphPixel.position);
    }
    const glm::ivec2 size = glm::min(high - low + 1, 4 * maxTextImageWidth);
    image::Image image{size.x, size.y, {}};
    image.pixels.assign(static_cast<std::size_t>(size.x) * size.y, {255, 255, 255, 0});
    for (const GlyphPixel& glyphPixel : glyphPixels) {
        const glm::ivec2 at = glm::min(glyphPixel.position - low, size - 1);
        std::uint8_t& alpha = image.pixels[static_cast<std::size_t>(at.y) * size.x + at.x].a;
        alpha = std::max(alpha, glyphPixel.coverage);
    }
    return image;
}

} // namespace

Result<model::Asset> rasterizeText(const std::string& text, const std::string& fontBytes) {
    const QString letters =
        QString::fromStdString(text).replace("\\n", "\n").remove('\r').replace('\t', ' ');
    if (letters.size() > static_cast<qsizetype>(maxRasterizedTextLength))
        return Error{
            {}, {}, fmt::format("cannot render more than {} characters", maxRasterizedTextLength)};

    FT_Library library = nullptr;
    FT_Face face = nullptr;
    FT_Init_FreeType(&library);
    const std::shared_ptr<FT_LibraryRec_> owner(library, FT_Done_FreeType); // Also frees the face.
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(fontBytes.data()),
                           static_cast<FT_Long>(fontBytes.size()), 0, &face) != 0 ||
        !FT_IS_SCALABLE(face))
        return Error{{}, {}, "is not a TrueType or OpenType font"};

    const std::vector<std::string> lines = split(letters.toStdString(), '\n');
    std::size_t longest = 2 * lines.size();
    for (const std::string& line : lines)
        longest = std::max(longest, line.size());
    const int pixels =
        std::clamp(2 * maxTextImageWidth / static_cast<int>(longest), 4, maxGlyphPixels);
    FT_Set_Pixel_Sizes(face, 0, pixels);

    std::vector<GlyphPixel> glyphPixels;
    bool hasAllGlyphs = true;
    for (std::size_t i = 0; i < lines.size(); ++i)
        hasAllGlyphs &=
            rasterizeTextLine(face, lines[i], static_cast<int>(i) * pixels * 6 / 5, glyphPixels);
    model::Asset asset;
    asset.texture.sheet = std::make_shared<image::Image>(composeTextImage(glyphPixels));
    if (!hasAllGlyphs)
        asset.warning = "lacks some of the text's letters; choose a font that has them";
    return asset;
}

} // namespace ember::io
