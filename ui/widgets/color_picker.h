#pragma once

#include "algo/image/color.h"

#include <QBrush>

#include <functional>
#include <optional>

class QWidget;

namespace ember {

QColor toQColor(const Color& color);

/// What shows through a colour that is not opaque.
QBrush chequerBrush();

/// Asks for a colour, calling `preview` with each one tried. Nothing if it is left as it was.
std::optional<Color> pickColor(QWidget* parent, const QString& title, const Color& current,
                               const std::function<void(const Color&)>& preview);

} // namespace ember
