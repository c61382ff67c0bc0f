#include "ui/widgets/number_field.h"

#include "algo/scripting/arithmetic.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QLocale>
#include <QMouseEvent>
#include <QPainter>
#include <QRegularExpression>

namespace ember::ui {
namespace {

QString withFramesAsSeconds(QString text, double framesPerSecond) {
    static const QRegularExpression frames(R"(([\d.,]+)\s*f(rames?)?\b)",
                                           QRegularExpression::CaseInsensitiveOption);
    return text.replace(frames, "(\\1/" + QString::number(framesPerSecond, 'g', 17) + ')');
}

} // namespace

QString formatFieldNumber(double number, int decimals) {
    const int digits =
        std::abs(number) < 100 ? 0 : static_cast<int>(std::log10(std::abs(number))) - 1;
    const double scale = std::pow(10, std::max(0, decimals - digits));
    return QString::number(std::round(number * scale) / scale + 0.0, 'f',
                           QLocale::FloatingPointShortest);
}

NumberField::NumberField(model::Property property, QWidget* parent)
    : QWidget(parent), property_(std::move(property)), editor_(new QLineEdit(this)) {
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::SizeHorCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    editor_->hide();
    editor_->installEventFilter(this);
}

void NumberField::setValue(double value, bool mixed) {
    if (value == value_ && mixed == mixed_)
        return;
    value_ = value;
    mixed_ = mixed;
    update();
}

void NumberField::setTint(const QColor& tint) {
    if (std::exchange(tint_, tint) != tint)
        update();
}

void NumberField::setDrivenValue(std::optional<double> driven) {
    if (std::exchange(driven_, driven) != driven)
        update();
}

QSize NumberField::sizeHint() const {
    return {64, theme::rowHeight};
}

QSize NumberField::minimumSizeHint() const {
    return {40, theme::rowHeight};
}

void NumberField::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const QColor plain = underMouse() ? theme::hover : theme::field;
    painter.setBrush(tint_.isValid() ? theme::mixColors(plain, tint_, 0.3) : plain);
    painter.drawRoundedRect(rect(), 4, 4);
    if (stripe_.isValid()) {
        painter.setBrush(stripe_);
        painter.drawRoundedRect(QRectF(0, 5, 2, height() - 10), 1, 1);
    }

    // If the text does not fit, the unit is dropped first and then the decimals.
    const auto widthOf = [&](const QString& text) { return fontMetrics().horizontalAdvance(text); };
    const int availableWidth = width() - 6;
    const double shown = isDragging() ? value_ : driven_.value_or(value_);
    QString number = formatFieldNumber(shown);
    for (int decimals = 2; decimals >= 0 && widthOf(number) > availableWidth; --decimals)
        number = formatFieldNumber(shown, decimals);
    QString unit = QString::fromStdString(property_.unit);
    if (!unit.isEmpty() && unit != "°")
        unit.prepend(' ');
    if (widthOf(number + unit) > availableWidth)
        unit.clear();

    if (shown == 0 && !property_.placeholder.empty())
        std::tie(number, unit) =
            std::pair(QString(), QString::fromStdString(property_.placeholder));

    const int left = std::max(3, (width() - widthOf(number + unit)) / 2);
    painter.setPen(mixed_ || !isEnabled() ? theme::dimText : theme::text);
    painter.drawText(rect().adjusted(left, 0, 0, 0), Qt::AlignVCenter, number);
    painter.setPen(theme::dimText);
    painter.drawText(rect().adjusted(left + widthOf(number), 0, 0, 0), Qt::AlignVCenter, unit);
}

void NumberField::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        lastX_ = event->position().x();
    else
        event->ignore();
}

void NumberField::mouseMoveEvent(QMouseEvent* event) {
    if (!lastX_)
        return;
    const double moved = event->position().x() - *lastX_;
    if (!keyboardGrab_.isActive()) {
        if (std::abs(moved) < dragThresholdPixels)
            return;
        dragValue_ = value_;
        keyboardGrab_.begin([this] {
            lastX_.reset();
            Q_EMIT cancelled();
        });
    }

    const double step = property_.dragStep * (event->modifiers() & Qt::ShiftModifier ? 0.1 : 1);
    lastX_ = event->position().x();
    dragValue_ = std::clamp(dragValue_ + moved * step, property_.minimum, property_.maximum);

    const double coarseness = event->modifiers() & Qt::ControlModifier ? 10 : 1;
    const double perUnit = std::pow(10, -std::floor(std::log10(step * coarseness)));
    Q_EMIT previewed(property_.clamped(std::round(dragValue_ * perUnit) / perUnit));
}

void NumberField::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !std::exchange(lastX_, std::nullopt))
        return;
    if (!keyboardGrab_.isActive()) {
        startTyping();
        return;
    }
    keyboardGrab_.end();
    Q_EMIT committed();
}

void NumberField::focusInEvent(QFocusEvent* event) {
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason)
        startTyping();
}

bool NumberField::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut &&
        static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        stopTyping();
    if (event->type() != QEvent::KeyPress)
        return false;

    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool tabs = key == Qt::Key_Tab || key == Qt::Key_Backtab;
    if (!tabs && key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Escape)
        return false;

    if (key == Qt::Key_Escape)
        editor_->setModified(false);
    setFocus(Qt::OtherFocusReason);
    if (tabs)
        focusNextPrevChild(key == Qt::Key_Tab);
    return true;
}

void NumberField::startTyping() {
    typing_ = true;
    editor_->setText(formatFieldNumber(value_, 6));
    editor_->setGeometry(rect());
    editor_->show();
    editor_->selectAll();
    editor_->setFocus();
}

void NumberField::stopTyping() {
    if (!std::exchange(typing_, false))
        return;
    editor_->hide();

    QString text = editor_->text().trimmed();
    if (const QString unit = QString::fromStdString(property_.unit); text.endsWith(unit))
        text.chop(unit.size());
    if (!editor_->isModified() || text.isEmpty())
        return;
    const std::optional<double> typed = scripting::evaluateArithmetic(
        (property_.unit == "s" && framesPerSecond_ > 0 ? withFramesAsSeconds(text, framesPerSecond_)
                                                       : text)
            .toStdString());
    if (!typed)
        return showNotice(tr("Not changed: “%1” is not a number.").arg(text));
    if (*typed > property_.maximum || *typed < property_.minimum) {
        const QString limit = formatFieldNumber(property_.clamped(*typed), 6);
        showNotice(*typed > property_.maximum ? tr("The maximum is %1.").arg(limit)
                                              : tr("The minimum is %1.").arg(limit));
    }
    Q_EMIT previewed(property_.clamped(*typed));
    Q_EMIT committed();
}

/// The toast is parented to the window, because an edit may destroy this field.
void NumberField::showNotice(const QString& text) {
    showToast(*window(), mapTo(window(), rect().bottomRight()), text);
}

} // namespace ember::ui
