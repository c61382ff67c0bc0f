#include "ui/widgets/color_picker.h"

#include "ui/theme/theme.h"

#include <QColorDialog>

namespace ember {
namespace {

Color fromQColor(const QColor& color) {
    // Four places tell every 8-bit level apart and keep files readable.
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
    QColorDialog dialog(parent);
    dialog.setOptions(QColorDialog::ShowAlphaChannel | QColorDialog::DontUseNativeDialog);
    dialog.setWindowTitle(title);
    dialog.setCurrentColor(toQColor(current));
    QObject::connect(&dialog, &QColorDialog::currentColorChanged, &dialog,
                     [&](const QColor& color) { preview(fromQColor(color)); });
    if (dialog.exec() == QDialog::Accepted &&
        dialog.selectedColor().rgba() != toQColor(current).rgba())
        return fromQColor(dialog.selectedColor());
    return std::nullopt;
}

} // namespace ember
