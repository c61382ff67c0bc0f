#include "ui/widgets/common_widgets.h"

#include "algo/scripting/arithmetic.h"
#include "core/text.h"
#include "ui/theme/theme.h"

#include <QInputDialog>
#include <QMessageBox>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace ember::ui {
namespace {

template <class Layout>
Layout* makeSpacedLayout(QWidget* owner, int margin) {
    auto* layout = new Layout(owner);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(theme::gap);
    return layout;
}

QToolButton* makeNoFocusButton() {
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

QLabel* wrappingLabel(const QString& text, const char* role) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

QToolButton* iconButton(const QString& icon, const QString& help) {
    QToolButton* button = makeNoFocusButton();
    if (!icon.isEmpty())
        button->setIcon(theme::icon(icon));
    button->setToolTip(help);
    button->setAccessibleName(help);
    return button;
}

QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style) {
    QToolButton* button = makeNoFocusButton();
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setObjectName(action->objectName());
    return button;
}

QPushButton* textButton(const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(text);
    button->setFocusPolicy(Qt::NoFocus);
    button->setAutoDefault(false);
    return button;
}

QHBoxLayout* rowLayout(QWidget* owner, int margin) {
    return makeSpacedLayout<QHBoxLayout>(owner, margin);
}

QVBoxLayout* columnLayout(QWidget* owner, int margin) {
    return makeSpacedLayout<QVBoxLayout>(owner, margin);
}

QString toSentence(const QString& phrase) {
    return phrase.left(1).toUpper() + phrase.mid(1) + '.';
}

QString escapeMenuText(const std::string& text) {
    return QString::fromStdString(text).replace('&', "&&").replace('\t', ' ');
}

QString optionLabel(const std::string& option) {
    constexpr std::array spellings{std::pair("-", " "),
                                   std::pair("Color", "Colour"),
                                   std::pair(" euler", " Euler"),
                                   std::pair("Rk4", "RK4"),
                                   std::pair("Srgb", "sRGB"),
                                   std::pair("Bezier", "Bézier"),
                                   std::pair("Catmull rom", "Catmull-Rom"),
                                   std::pair("B spline", "B-spline")};
    QString label = option.empty() ? QObject::tr("None") : QString::fromStdString(labelFor(option));
    for (const auto& [plain, proper] : spellings)
        label.replace(plain, proper);
    return label;
}

QString optionLabel(const model::Property& property, const std::string& option) {
    const auto found = property.optionLabels.find(option);
    return found == property.optionLabels.end() ? optionLabel(option)
                                                : QString::fromStdString(found->second);
}

void drawElidedText(QPainter& painter, const QRectF& box, const QString& text, int alignment) {
    painter.drawText(
        box, alignment | Qt::AlignVCenter | Qt::TextSingleLine,
        painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(box.width())));
}

void paintEmptyHint(QWidget& area, const QString& text) {
    QPainter painter(&area);
    painter.setPen(theme::dimText);
    painter.drawText(area.rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
}

void showToast(QWidget& window, QPoint corner, const QString& text) {
    delete window.findChild<QLabel*>("toast", Qt::FindDirectChildrenOnly);
    QLabel* toast = plainLabel(text, "toast");
    toast->setParent(&window);
    toast->setAttribute(Qt::WA_TransparentForMouseEvents);
    toast->adjustSize();
    toast->move(std::max(corner.x() - toast->width(), 0),
                std::min(corner.y() + theme::gap, window.height() - toast->height()));
    toast->show();
    QTimer::singleShot(std::chrono::seconds(4), toast, &QObject::deleteLater);
}

void showError(QWidget* parent, const QString& headline, const std::string& detail) {
    QMessageBox box(parent);
    box.setWindowTitle("Emberline");
    box.setTextFormat(Qt::PlainText);
    box.setText(headline + "\n\n" + QString::fromStdString(detail));
    box.exec();
}

std::optional<double> promptForNumber(QWidget& parent, const QString& title,
                                      const QString& question, double suggested, double minimum,
                                      double maximum) {
    QString text = QString::number(suggested);
    for (QString prompt = question;; prompt = QObject::tr("%1\nIt must be a number from %2 to %3.")
                                                  .arg(question)
                                                  .arg(minimum)
                                                  .arg(maximum)) {
        bool accepted = false;
        text = QInputDialog::getText(&parent, title, prompt, QLineEdit::Normal, text, &accepted);
        if (!accepted)
            return std::nullopt;
        if (const auto number = scripting::evaluateArithmetic(text.toStdString());
            number && *number >= minimum && *number <= maximum)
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

} // namespace ember::ui
