#include "io/assets/font_file.h"

#include "core/text.h"
#include "io/assets/text_outlines.h"
#include "io/assets/text_rasterizer.h"

#include <QString>
#include <fmt/format.h>

namespace ember::io {

Result<model::Asset> decodeText(const std::string& text, const std::string& fontBytes) {
    const QString letters =
        QString::fromStdString(text).replace("\\n", "\n").remove('\r').replace('\t', ' ');
    if (letters.size() > static_cast<qsizetype>(maxTextLength))
        return Error{{}, {}, fmt::format("cannot render more than {} characters", maxTextLength)};

    FT_Library library = nullptr;
    FT_Face face = nullptr;
    FT_Init_FreeType(&library);
    const std::shared_ptr<FT_LibraryRec_> owner(library, FT_Done_FreeType); // Also frees the face.
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(fontBytes.data()),
                           static_cast<FT_Long>(fontBytes.size()), 0, &face) != 0 ||
        !FT_IS_SCALABLE(face))
        return Error{{}, {}, "is not a TrueType or OpenType font"};

    const std::vector<std::string> lines = split(letters.toStdString(), '\n');
    model::Asset asset;
    asset.texture.sheet = std::make_shared<image::Image>(rasterizeText(face, lines));
    asset.textOutlines = std::make_shared<const geometry::TextOutlines>(outlineText(face, lines));
    for (const std::string& line : lines) {
        if (std::ranges::count(shapeLine(face, line).glyphs, 0U, &hb_glyph_info_t::codepoint) > 0)
            asset.warning = "lacks some of the text's letters; choose a font that has them";
    }
    return asset;
}

} // namespace ember::io
