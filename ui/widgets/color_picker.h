#pragma once

#include "algo/image/color.h"

#include <QBrush>

#include <functional>
#include <optional>

class QWidget;

namespace ember::ui {

QColor toQColor(const image::Color& color);

/// The checkerboard drawn behind translucent colours.
QBrush checkerboardBrush();

/// Opens the colour dialog and calls `preview` with each colour tried. Returns nothing if the
/// dialog is cancelled or the colour is unchanged.
std::optional<image::Color> pickColor(QWidget* parent, const QString& title,
                                      const image::Color& current,
                                      const std::function<void(const image::Color&)>& preview);

} // namespace ember::ui
