#include "ui/inspector/property_row.h"

#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace ember {
namespace {

constexpr int labelWidth = 96;

} // namespace

class PropertyRow::Diamond : public QAbstractButton {
public:
    Diamond() {
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::NoFocus);
        setToolTip(tr("Key here (I), or remove the key (Alt+I)"));
    }

    void setState(KeyState state) {
        if (std::exchange(state_, state) != state)
            update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QColor idle =
            underMouse() ? theme::text : theme::mixed(theme::dimText, theme::panel, 0.3);
        const QColor color = state_ == KeyState::Still ? idle : colorOf(state_);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(color, 1.3));
        painter.setBrush(state_ == KeyState::Keyed ? color : QBrush());
        drawDiamond(painter, QRectF(rect()).center(), 4.5);
    }

private:
    KeyState state_ = KeyState::Still;
};

PropertyRow::PropertyRow(Binding binding, const QString& label, int depth, QWidget* button)
    : binding_(std::move(binding)), field_(makeField(binding_)) {
    setObjectName("row:" + QString::fromStdString(binding_.slot().path()));
    setToolTip(QString::fromStdString(binding_.property().help));

    QLabel* caption = plainLabel(label, "fieldLabel");
    caption->setFixedWidth(labelWidth);
    caption->setIndent(theme::gap * (1 + 2 * depth));

    if (!button)
        button = field_.button;
    if (!button && binding_.property().keyable) {
        button = diamond_ = new Diamond;
        diamond_->setObjectName("key:" + QString::fromStdString(binding_.slot().path()));
        connect(diamond_, &Diamond::clicked, this, [this] {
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

    QHBoxLayout* layout = rowLayout(this);
    layout->setSpacing(0);
    layout->addWidget(caption);
    layout->addWidget(field_.widget, 1);
    layout->addWidget(button);
}

void PropertyRow::refresh() {
    field_.refresh();
    if (diamond_)
        diamond_->setState(binding_.keyState());
}

void PropertyRow::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const Binding bound = binding_;
    if (bound.property().keyable) {
        const KeyState state = bound.keyState();
        menu->addAction(tr("Insert key\tI"), [=] { bound.insertKey(); });
        menu->addAction(tr("Remove key\tAlt+I"), [=] { bound.removeKey(); })
            ->setEnabled(state >= KeyState::Keyed);
        menu->addAction(tr("Clear all keys"), [=] { bound.clearKeys(); })
            ->setEnabled(state != KeyState::Still);
        menu->addSeparator();
    }
    menu->addAction(tr("Reset to default\tBackspace"), [=] { bound.reset(); });
    menu->popup(event->globalPos());
}

} // namespace ember
