#pragma once

#include "model/property.h"
#include "ui/widgets/keyboard_grab.h"

#include <QLineEdit>

namespace ember::ui {

/// A numeric field: drag to change the value, or click to type a number or an expression.
class NumberField : public QWidget {
    Q_OBJECT

public:
    /// Takes its unit, range and drag speed from `property`.
    explicit NumberField(model::Property property, QWidget* parent = nullptr);

    double value() const { return value_; }
    bool isDragging() const { return keyboardGrab_.isActive(); }

    /// `mixed` says that the objects being edited do not all have this value.
    void setValue(double value, bool mixed = false);
    void setTint(const QColor& tint);

    /// The value after its driver. It is shown instead, except while the value is being edited.
    void setDrivenValue(std::optional<double> driven);

    /// Lets a field in seconds take frames, as in "12f".
    void setFrameRate(double framesPerSecond) { framesPerSecond_ = framesPerSecond; }

    void setStripe(const QColor& stripe) { stripe_ = stripe; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    void previewed(double value);
    void committed();
    void cancelled();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void startTyping();
    void stopTyping();
    void showNotice(const QString& text);

    model::Property property_;
    double value_ = 0;
    bool mixed_ = false;
    std::optional<double> driven_;
    double framesPerSecond_ = 0;
    QColor tint_;
    QColor stripe_;

    QLineEdit* editor_;
    bool typing_ = false;
    KeyboardGrab keyboardGrab_;
    std::optional<double> lastX_; ///< Set while the mouse button is down.
    double dragValue_ = 0;
};

/// Formats with no trailing zeros and at most `decimals` places; large numbers get fewer.
QString formatFieldNumber(double number, int decimals = 3);

} // namespace ember::ui
