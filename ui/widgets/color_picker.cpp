#include "ui/widgets/color_picker.h"

#include "ui/theme/theme.h"
#include "ui/widgets/color_dialog.h"

namespace ember {
namespace {

Color fromQColor(const QColor& color) {
    // Four decimal places distinguish every 8-bit level and keep files readable.
    return glm::round(Color(color.redF(), color.greenF(), color.blueF(), color.alphaF()) * 1e4) /
           1e4;
}

} // namespace

QColor toQColor(const Color& color) {
    const glm::vec4 channels = color;
    return QColor::fromRgbF(channels.r, channels.g, channels.b, channels.a);
}

QBrush chequerBrush() {
    QImage chequer(2, 2, QImage::Format_RGB32);
    chequer.fill(theme::field);
    chequer.setPixelColor(0, 0, theme::dimText);
    chequer.setPixelColor(1, 1, theme::dimText);
    return chequer.scaled(12, 12);
}

std::optional<Color> pickColor(QWidget* parent, const QString& title, const Color& current,
                               const std::function<void(const Color&)>& preview) {
    ColorDialog dialog(parent, toQColor(current),
                       [&](const QColor& color) { preview(fromQColor(color)); });
    dialog.setWindowTitle(title);
    if (dialog.exec() == QDialog::Accepted && dialog.color().rgba() != toQColor(current).rgba())
        return fromQColor(dialog.color());
    return std::nullopt;
}

} // namespace ember
