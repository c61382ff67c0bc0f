#include "ui/widgets/slider_popup.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/number_field.h"

#include <QKeyEvent>
#include <QScreen>
#include <QSlider>

namespace ember::ui {
namespace {

class SliderPopup : public QFrame {
public:
    SliderPopup(QWidget& window, Session& session, QString label)
        : QFrame(&window, Qt::Popup), session_(session), label_(std::move(label)) {
        setObjectName("sliderPopup");
        setAttribute(Qt::WA_DeleteOnClose);
        setAttribute(Qt::WA_NoMouseReplay);
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape)
            session_.cancel();
        if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return ||
            event->key() == Qt::Key_Enter)
            close();
    }

    void closeEvent(QCloseEvent* /*event*/) override { session_.commit(label_); }

private:
    Session& session_;
    QString label_;
};

} // namespace

void showSliderPopup(QWidget& window, Session& session, const QString& label,
                     const model::Property& format, double start,
                     const std::function<void(double)>& preview) {
    auto* popup = new SliderPopup(window, session, label);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("popupSlider");
    slider->setFixedWidth(200);
    slider->setRange(static_cast<int>(format.minimum), static_cast<int>(format.maximum));
    slider->setValue(static_cast<int>(start));
    auto* field = new NumberField(format);
    field->setObjectName("popupNumber");
    field->setFixedWidth(84);
    field->setValue(start);

    QObject::connect(slider, &QSlider::valueChanged, field, [=](int value) {
        field->setValue(value);
        preview(value);
    });
    QObject::connect(field, &NumberField::previewed, slider,
                     [=](double value) { slider->setValue(static_cast<int>(std::lround(value))); });
    QObject::connect(slider, &QSlider::sliderReleased, popup, &QWidget::close);
    QObject::connect(field, &NumberField::committed, popup, &QWidget::close);

    QBoxLayout* layout = rowLayout(popup, 2 * theme::gap);
    layout->addWidget(plainLabel(label));
    layout->addWidget(slider);
    layout->addWidget(field);
    const QRect screen = window.screen()->availableGeometry();
    const QSize size = popup->sizeHint();
    const QPoint corner = QCursor::pos() - QPoint(size.width(), size.height()) / 2;
    popup->move(std::max(screen.left(), std::min(corner.x(), screen.right() - size.width())),
                std::max(screen.top(), std::min(corner.y(), screen.bottom() - size.height())));
    popup->show();
    slider->setFocus();
    preview(start);
}

model::Property sliderFormat(const char* unit, double minimum, double maximum) {
    model::Property format;
    format.type = model::ValueType::Integer;
    format.unit = unit;
    format.minimum = minimum;
    format.maximum = maximum;
    format.dragStep = (maximum - minimum) / 200;
    return format;
}

} // namespace ember::ui
