#pragma once

#include "algo/image/color.h"

#include <QBrush>

#include <functional>
#include <optional>

class QWidget;

namespace ember {

QColor toQColor(const Color& color);

/// The checkerboard drawn behind translucent colours.
QBrush chequerBrush();

/// Opens the colour dialog and calls `preview` with each colour tried. Returns nothing if the
/// dialog is cancelled or the colour is unchanged.
std::optional<Color> pickColor(QWidget* parent, const QString& title, const Color& current,
                               const std::function<void(const Color&)>& preview);

} // namespace ember
