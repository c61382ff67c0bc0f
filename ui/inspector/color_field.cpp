#include "ui/inspector/fields.h"

#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QColorDialog>
#include <QPainter>
#include <QPainterPath>

namespace ember {
namespace {

QColor toQColor(const Color& color) {
    const glm::vec4 channels = color;
    return QColor::fromRgbF(channels.r, channels.g, channels.b, channels.a);
}

Color fromQColor(const QColor& color) {
    // Four places tell every 8-bit level apart and keep files readable.
    return glm::round(Color(color.redF(), color.greenF(), color.blueF(), color.alphaF()) * 1e4) /
           1e4;
}

/// The colour solid on the left, and with its alpha over a chequer on the right.
class Swatch : public QAbstractButton {
public:
    Swatch() {
        setFixedHeight(theme::rowHeight);
        setFocusPolicy(Qt::NoFocus);
    }

    void setColor(const QColor& color) {
        if (std::exchange(color_, color) != color)
            update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QImage chequer(2, 2, QImage::Format_RGB32);
        chequer.fill(theme::field);
        chequer.setPixelColor(0, 0, theme::dimText);
        chequer.setPixelColor(1, 1, theme::dimText);

        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QPainterPath outline;
        outline.addRoundedRect(rect(), 4, 4);
        if (color_.alpha() < 255)
            painter.fillPath(outline, chequer.scaled(12, 12));
        painter.fillPath(outline, color_);
        painter.setClipRect(0, 0, width() / 2, height());
        painter.fillPath(outline, theme::faded(color_, 1));
    }

private:
    QColor color_;
};

void pickColor(const Binding& binding, QWidget* parent) {
    QColorDialog dialog(parent);
    dialog.setOptions(QColorDialog::ShowAlphaChannel | QColorDialog::DontUseNativeDialog);
    dialog.setWindowTitle(QString::fromStdString(binding.slot().label()));

    // From a fully clear colour, picking a hue would show nothing.
    QColor start = toQColor(binding.value().as<Color>());
    dialog.setCurrentColor(start.alpha() == 0 ? theme::faded(start, 1) : start);
    QObject::connect(&dialog, &QColorDialog::currentColorChanged, &dialog,
                     [&](const QColor& color) { binding.preview(fromQColor(color)); });

    if (dialog.exec() == QDialog::Accepted && dialog.selectedColor().rgba() != start.rgba())
        binding.set(fromQColor(dialog.selectedColor()));
    else
        binding.session().cancel();
}

} // namespace

Field makeColorField(const Binding& binding) {
    auto* swatch = new Swatch;
    QObject::connect(swatch, &Swatch::clicked, swatch,
                     [=] { pickColor(binding, swatch->window()); });
    return {swatch, [=] { swatch->setColor(toQColor(binding.value().as<Color>())); }};
}

} // namespace ember
