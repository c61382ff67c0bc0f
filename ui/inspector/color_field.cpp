#include "ui/inspector/fields.h"

#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/common_widgets.h"

#include <QAbstractButton>
#include <QPainter>
#include <QPainterPath>

namespace ember::ui {
namespace {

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
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QPainterPath outline;
        outline.addRoundedRect(rect(), 4, 4);
        if (color_.alpha() < 255)
            painter.fillPath(outline, checkerboardBrush());
        painter.fillPath(outline, color_);
        painter.setClipRect(0, 0, width() / 2, height());
        painter.fillPath(outline, theme::withOpacity(color_, 1));
    }

private:
    QColor color_;
};

void chooseColor(const PropertyBinding& binding, QWidget* parent) {
    const image::Color start = binding.value().as<image::Color>();
    if (const std::optional<image::Color> picked =
            pickColor(parent, QString::fromStdString(binding.propertyPath().label()), start,
                      [&](const image::Color& color) { binding.preview(color); }))
        binding.set(*picked);
    else
        binding.session().cancel();
}

} // namespace

Field makeColorField(const PropertyBinding& binding) {
    auto* swatch = new Swatch;
    QObject::connect(swatch, &Swatch::clicked, swatch,
                     [=] { chooseColor(binding, swatch->window()); });
    QToolButton* dropper =
        iconButton("eyedropper", QObject::tr("Pick it from the footage in the viewport"));
    dropper->setObjectName(QString::fromStdString("pick:" + binding.propertyPath().path()));
    Session& session = binding.session();
    QObject::connect(dropper, &QToolButton::clicked, dropper, [=, &session] {
        Q_EMIT session.colorPickRequested([=](const image::Color& picked) {
            binding.set(image::Color(glm::dvec3(picked), binding.value().as<image::Color>().a));
        });
    });

    auto* both = new QWidget;
    QBoxLayout* layout = rowLayout(both);
    layout->addWidget(swatch, 1);
    layout->addWidget(dropper);
    const auto offerDropper = [=, &session] { dropper->setVisible(session.frame().hasLayers()); };
    QObject::connect(&session, &Session::frameChanged, dropper, offerDropper);
    offerDropper();
    return {both, [=] { swatch->setColor(toQColor(binding.value().as<image::Color>())); }};
}

} // namespace ember::ui
