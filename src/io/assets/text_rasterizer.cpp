#include "io/assets/text_rasterizer.h"

#include <algorithm>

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

/// Appends the pixels of a line, centred on x = 0.
void rasterizeTextLine(FT_Face face, const std::string& line, int baseline,
                       std::vector<GlyphPixel>& glyphPixels) {
    const auto [glyphs, positions, directions] = shapeLine(face, line);
    const std::size_t count = glyphs.size();
    int pen = 0; // In 64ths of a pixel.
    for (std::size_t i = 0; i < count; ++i)
        pen -= positions[i].x_advance / 2;

    for (std::size_t i = 0; i < count; pen += positions[i++].x_advance) {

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

image::Image rasterizeText(FT_Face face, const std::vector<std::string>& lines) {
    std::size_t longest = 2 * lines.size();
    for (const std::string& line : lines)
        longest = std::max(longest, line.size());
    const int pixels =
        std::clamp(2 * maxTextImageWidth / static_cast<int>(longest), 4, maxGlyphPixels);
    FT_Set_Pixel_Sizes(face, 0, pixels);

    std::vector<GlyphPixel> glyphPixels;
    for (std::size_t i = 0; i < lines.size(); ++i)
        rasterizeTextLine(face, lines[i], static_cast<int>(i) * pixels * 6 / 5, glyphPixels);
    return composeTextImage(glyphPixels);
}

} // namespace ember::io
