#include "io/assets/text_shaping.h"

#include "io/assets/text_runs.h"

#include <QList>
#include <QString>

#include <memory>

namespace ember::io {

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
        shaped.directions.insert(shaped.directions.end(), count, run.direction);
    }
    return shaped;
}

} // namespace ember::io
