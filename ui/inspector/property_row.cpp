#include "ui/inspector/property_row.h"

#include "ui/drivers/driver_menu.h"
#include "ui/inspector/parameter_rows.h"
#include "ui/inspector/value_menu.h"
#include "ui/session/command_registry.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>
#include <QTimer>

namespace ember::ui {
namespace {

constexpr int labelWidth = 96;

} // namespace

class PropertyRow::KeyButton : public QAbstractButton {
public:
    KeyButton() {
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::NoFocus);
        setToolTip(tr("Key here, or remove the key. Right-click for more."));
    }

    void setState(KeyState state, const QColor& tint) {
        const bool isNewTint = std::exchange(tint_, tint) != tint;
        if (std::exchange(state_, state) != state || isNewTint)
            update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QColor idle =
            underMouse() ? theme::text : theme::mixColors(theme::dimText, theme::panel, 0.3);
        const QColor color = tint_.isValid() ? tint_ : idle;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(color, 1.3));
        painter.setBrush(state_ == KeyState::Keyed ? color : QBrush());
        drawDiamond(painter, QRectF(rect()).center(), 4.5);
    }

private:
    KeyState state_ = KeyState::Static;
    QColor tint_;
};

PropertyRow::PropertyRow(PropertyBinding binding, const QString& label, int depth, QWidget* button)
    : binding_(std::move(binding)), field_(makeField(binding_)) {
    setObjectName("row:" + fieldNameOf(binding_));
    setToolTip(tr("<p>%1</p><p>In files and commands: <code>%2</code></p>")
                   .arg(QString::fromStdString(binding_.property().help).toHtmlEscaped(),
                        fieldNameOf(binding_).toHtmlEscaped()));

    QLabel* caption = plainLabel(label, "fieldLabel");
    caption->setFixedWidth(labelWidth);
    caption->setWordWrap(true);
    caption->setIndent(theme::gap * (1 + 2 * depth));

    if (!button)
        button = field_.button;
    if (!button && binding_.property().keyable) {
        button = keyButton_ = new KeyButton;
        keyButton_->setObjectName("key:" + fieldNameOf(binding_));
        connect(keyButton_, &KeyButton::clicked, this, [this] {
            if (binding_.keyState() == KeyState::Keyed)
                binding_.removeKey();
            else
                binding_.insertKey();
        });
    }
    if (!button)
        button = new QWidget;
    const int buttons = button->layout() ? button->layout()->count() : 1;
    button->setFixedSize(buttons * theme::rowHeight, theme::rowHeight);

    // A script needs the whole width, so it goes under its caption.
    if (binding_.property().isCode) {
        delete button;
        QVBoxLayout* column = columnLayout(this);
        column->addWidget(caption);
        column->addWidget(field_.widget);
        return;
    }

    QHBoxLayout* layout = rowLayout(this);
    layout->setSpacing(0);
    if (binding_.property().isInline)
        caption->setFixedSize(caption->indent(), 0);
    field_.widget->setDisabled(binding_.property().isReadOnly);
    layout->addWidget(caption);
    layout->addWidget(field_.widget, 1);
    layout->addWidget(button);
}

void PropertyRow::refresh() {
    field_.refresh();
    if (keyButton_)
        keyButton_->setState(binding_.keyState(), binding_.tint());
    if (const bool isDriven = binding_.drivenValue().has_value();
        std::exchange(isDriven_, isDriven) != isDriven)
        update();
}

void PropertyRow::flash() {
    isHighlighted_ = true;
    update();
    QTimer::singleShot(2000, this, [this] {
        isHighlighted_ = false;
        update();
    });
}

void PropertyRow::paintEvent(QPaintEvent* /*event*/) {
    if (isDriven_)
        QPainter(this).fillRect(0, 3, 2, height() - 6, theme::driven);
    if (isHighlighted_)
        QPainter(this).fillRect(rect(), theme::withOpacity(theme::accent, 0.35));
}

PropertyBinding PropertyRow::bindingAt(QPoint point) const {
    const QWidget* field = childAt(point);
    for (std::size_t axis = 0;
         field && binding_.property().type == model::ValueType::Vector && axis < 3; ++axis) {
        if (field->objectName() == fieldNameOf(binding_.child(axis)))
            return binding_.child(axis);
    }
    return binding_;
}

void PropertyRow::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const PropertyBinding bound = binding_;
    if (bound.property().keyable) {
        const KeyState state = bound.keyState();
        menu->addAction(withShortcutText(tr("Insert key"), *this, tr("Key the hovered field")),
                        [=] { bound.insertKey(); });
        menu->addAction(withShortcutText(tr("Remove key"), *this, tr("Unkey the hovered field")),
                        [=] { bound.removeKey(); })
            ->setEnabled(state >= KeyState::Keyed);
        menu->addAction(tr("Clear all keys"), [=] { bound.clearKeys(); })
            ->setEnabled(state != KeyState::Static);
        menu->addSeparator();
    }
    addValueTransferActions(*menu, bound);
    addDriverActions(*menu, bindingAt(event->pos()));
    addParameterActions(*menu, bound);
    menu->addAction(withShortcutText(tr("Reset to default"), *this, tr("Reset the hovered field")),
                    [=] { bound.reset(); });
    menu->popup(event->globalPos());
}

} // namespace ember::ui
