#include "ui/widgets/color_picker.h"

#include "ui/theme/theme.h"
#include "ui/widgets/color_dialog.h"

namespace ember::ui {
namespace {

image::Color fromQColor(const QColor& color) {
    // Four decimal places distinguish every 8-bit level and keep files readable.
    return glm::round(image::Color(color.redF(), color.greenF(), color.blueF(), color.alphaF()) *
                      1e4) /
           1e4;
}

} // namespace

QColor toQColor(const image::Color& color) {
    const glm::vec4 channels = color;
    return QColor::fromRgbF(channels.r, channels.g, channels.b, channels.a);
}

QBrush checkerboardBrush() {
    QImage checkerboard(2, 2, QImage::Format_RGB32);
    checkerboard.fill(theme::field);
    checkerboard.setPixelColor(0, 0, theme::dimText);
    checkerboard.setPixelColor(1, 1, theme::dimText);
    return checkerboard.scaled(12, 12);
}

std::optional<image::Color> pickColor(QWidget* parent, const QString& title,
                                      const image::Color& current,
                                      const std::function<void(const image::Color&)>& preview) {
    ColorDialog dialog(parent, toQColor(current),
                       [&](const QColor& color) { preview(fromQColor(color)); });
    dialog.setWindowTitle(title);
    if (dialog.exec() == QDialog::Accepted && dialog.color().rgba() != toQColor(current).rgba())
        return fromQColor(dialog.color());
    return std::nullopt;
}

} // namespace ember::ui
