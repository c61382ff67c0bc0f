#include "io/assets/text_outlines.h"

#include "io/assets/polygon_fill.h"

#include <QTransform>
#include <freetype/ftoutln.h>

#include <map>

namespace ember::io {
namespace {

constexpr int outlinePixelsPerEm = 600;

QPointF toOutlinePoint(const FT_Vector* point) {
    return QPointF(static_cast<double>(point->x), static_cast<double>(point->y)) / 64;
}

/// Returns 0, which tells FreeType to go on.
template <class Member, class... Points>
int addToPath(void* path, Member member, Points... points) {
    (static_cast<QPainterPath*>(path)->*member)(toOutlinePoint(points)...);
    return 0;
}

/// In pixels, with Y up. Empty if the glyph cannot be read.
QPainterPath glyphPathOf(FT_Face face, unsigned glyph) {
    using Point = const FT_Vector*;
    using To = const QPointF&;
    static const FT_Outline_Funcs callbacks{
        [](Point to, void* path) {
            return addToPath(path, qOverload<To>(&QPainterPath::moveTo), to);
        },
        [](Point to, void* path) {
            return addToPath(path, qOverload<To>(&QPainterPath::lineTo), to);
        },
        [](Point control, Point to, void* path) {
            return addToPath(path, qOverload<To, To>(&QPainterPath::quadTo), control, to);
        },
        [](Point first, Point second, Point to, void* path) {
            return addToPath(path, qOverload<To, To, To>(&QPainterPath::cubicTo), first, second,
                             to);
        },
        0,
        0};

    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) == 0)
        FT_Outline_Decompose(&face->glyph->outline, &callbacks, &path);
    return path;
}

} // namespace

geometry::TextOutlines outlineText(FT_Face face, const std::vector<std::string>& lines) {
    FT_Set_Pixel_Sizes(face, 0, outlinePixelsPerEm);
    geometry::TextOutlines text;
    if (const QPainterPath capital = glyphPathOf(face, FT_Get_Char_Index(face, 'H'));
        !capital.isEmpty())
        text.capHeight = capital.boundingRect().bottom() / outlinePixelsPerEm;

    constexpr double emsPerPixel = 1.0 / outlinePixelsPerEm;
    std::map<hb_codepoint_t, std::shared_ptr<const geometry::FlatShape>> shapes;
    for (const std::string& line : lines) {
        const auto [glyphs, positions, directions] = shapeLine(face, line);
        text.lines.push_back(
            {{}, static_cast<std::size_t>(QString::fromStdString(line).toUcs4().size())});
        for (std::size_t i = 0; i < glyphs.size(); ++i) {
            std::shared_ptr<const geometry::FlatShape>& shape = shapes[glyphs[i].codepoint];
            if (!shape)
                shape = std::make_shared<const geometry::FlatShape>(
                    FilledArea(glyphPathOf(face, glyphs[i].codepoint))
                        .triangulate(QTransform::fromScale(emsPerPixel, emsPerPixel)));
            text.lines.back().glyphs.push_back(
                {shape,
                 glm::dvec2(positions[i].x_offset, positions[i].y_offset) * (emsPerPixel / 64),
                 positions[i].x_advance * (emsPerPixel / 64), glyphs[i].cluster,
                 directions[i] == HB_DIRECTION_RTL});
        }
    }
    return text;
}

} // namespace ember::io
