#include "ui/widgets/small_widgets.h"

#include "ui/theme/theme.h"

#include <QMessageBox>
#include <QPainter>

namespace ember {
namespace {

template <class Layout>
Layout* spacedLayout(QWidget* owner, int margin) {
    auto* layout = new Layout(owner);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(theme::gap);
    return layout;
}

QToolButton* quietButton() {
    auto* button = new QToolButton;
    button->setFocusPolicy(Qt::NoFocus);
    button->setIconSize({theme::iconSize, theme::iconSize});
    return button;
}

} // namespace

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setObjectName(role);
    return label;
}

QToolButton* iconButton(const QString& icon, const QString& help) {
    QToolButton* button = quietButton();
    button->setIcon(theme::icon(icon));
    button->setToolTip(help);
    button->setAccessibleName(help);
    return button;
}

QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style) {
    QToolButton* button = quietButton();
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setObjectName(action->objectName());
    return button;
}

QHBoxLayout* rowLayout(QWidget* owner, int margin) {
    return spacedLayout<QHBoxLayout>(owner, margin);
}

QVBoxLayout* columnLayout(QWidget* owner, int margin) {
    return spacedLayout<QVBoxLayout>(owner, margin);
}

QString menuText(const std::string& text) {
    return QString::fromStdString(text).replace('&', "&&").replace('\t', ' ');
}

void showError(QWidget* parent, const QString& headline, const std::string& detail) {
    QMessageBox box(parent);
    box.setWindowTitle("Emberline");
    box.setTextFormat(Qt::PlainText);
    box.setText(headline + "\n\n" + QString::fromStdString(detail));
    box.exec();
}

void drawDiamond(QPainter& painter, QPointF centre, double radius) {
    const std::array corners{centre + QPointF(0, -radius), centre + QPointF(radius, 0),
                             centre + QPointF(0, radius), centre + QPointF(-radius, 0)};
    painter.drawConvexPolygon(corners.data(), corners.size());
}

} // namespace ember
