#pragma once

#include "core/result.h"

#include <QByteArray>

#include <set>

namespace ember::io {

/// An SVG document with only its shapes, groups, styles and gradients.
struct SanitizedSvg {
    QByteArray xml;
    std::set<std::string> omissions; ///< What would have been visible and is left out: "text".
};

/// Removes scripts, animation and everything that could refer to another file. An error has the
/// line and column.
Result<SanitizedSvg> sanitizeSvg(const std::string& bytes);

} // namespace ember::io
