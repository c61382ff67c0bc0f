#include "ui/widgets/small_widgets.h"

#include "algo/arithmetic.h"
#include "ui/theme/theme.h"

#include <QInputDialog>
#include <QMessageBox>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>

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

std::optional<double> askNumber(QWidget& parent, const QString& title, const QString& question,
                                double suggested, double least, double most) {
    QString text = QString::number(suggested);
    for (QString prompt = question;; prompt = QObject::tr("%1\nIt must be a number from %2 to %3.")
                                                  .arg(question)
                                                  .arg(least)
                                                  .arg(most)) {
        bool accepted = false;
        text = QInputDialog::getText(&parent, title, prompt, QLineEdit::Normal, text, &accepted);
        if (!accepted)
            return std::nullopt;
        if (const auto number = evaluateArithmetic(text.toStdString());
            number && *number >= least && *number <= most)
            return number;
    }
}

void replacePage(QScrollArea& area, QWidget* page) {
    const int scrolled = area.verticalScrollBar()->value();
    if (area.widget()) {
        for (QWidget* child : area.widget()->findChildren<QWidget*>())
            child->blockSignals(true);
        area.takeWidget()->deleteLater();
    }
    area.setWidget(page);
    area.verticalScrollBar()->setValue(scrolled);
}

void drawDiamond(QPainter& painter, QPointF centre, double radius) {
    const std::array corners{centre + QPointF(0, -radius), centre + QPointF(radius, 0),
                             centre + QPointF(0, radius), centre + QPointF(-radius, 0)};
    painter.drawConvexPolygon(corners.data(), corners.size());
}

} // namespace ember
