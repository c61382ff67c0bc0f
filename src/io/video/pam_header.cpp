#include "io/video/pam_header.h"

#include "model/scene_settings.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace ember::io {

Result<glm::ivec2> readPamSize(const std::string& header) {
    static const QRegularExpression sides("WIDTH ([1-9][0-9]*)\nHEIGHT ([1-9][0-9]*)\n");
    const QRegularExpressionMatch match = sides.match(QString::fromStdString(header));
    if (!match.hasMatch())
        return Error{{}, {}, "it has no size"};
    const glm::dvec2 size(match.captured(1).toDouble(), match.captured(2).toDouble());
    if (std::max(size.x, size.y) > model::maxImageSide)
        return Error{{}, {}, fmt::format("it is more than {} pixels across", model::maxImageSide)};
    return glm::ivec2(size);
}

} // namespace ember::io
