#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <optional>

class QPushButton;
class QScrollArea;

namespace ember {

/// Never reads its text as markup. `role` is a name that the style sheet knows.
QLabel* plainLabel(const QString& text, const char* role = "");

/// The same, wrapped to whatever width it is given.
QLabel* wrappingLabel(const QString& text, const char* role);

/// A button that takes no focus, so that Space still plays after a click on it.
QToolButton* iconButton(const QString& icon, const QString& help);
QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

QPushButton* textButton(const QString& text);

/// Whether a search for `words` finds `text`.
bool hasEveryWord(const QString& text, const QString& words);

/// Gives `owner` a layout with an even `margin`.
QHBoxLayout* rowLayout(QWidget* owner, int margin = 0);
QVBoxLayout* columnLayout(QWidget* owner, int margin = 0);

/// An artist's words as they must be written to show literally in a menu or on a button.
QString menuText(const std::string& text);

/// One of a property's options, as a menu shows it.
QString optionLabel(const std::string& option);

/// On one line, shortened to fit the box.
void writeElided(QPainter& painter, const QRectF& box, const QString& text,
                 int alignment = Qt::AlignLeft);

/// What an empty list says in its middle.
void paintEmptyHint(QWidget& area, const QString& text);

/// Says something for a few seconds, under and to the left of a point in a window.
void showBubble(QWidget& window, QPoint corner, const QString& text);

/// Shows an error in a box and waits for it to be read.
void showError(QWidget* parent, const QString& headline, const std::string& detail);

/// Asks until it gets a number in range, or is cancelled. Arithmetic is accepted.
std::optional<double> askNumber(QWidget& parent, const QString& title, const QString& question,
                                double suggested, double least, double most);

/// Swaps a scroll area's page, even from inside a click on the old one. That is silenced, so that
/// text still being typed there cannot land on whatever the new page edits.
void replacePage(QScrollArea& area, QWidget* page);

/// A key's shape, in the painter's pen and brush.
void drawDiamond(QPainter& painter, QPointF centre, double radius);

} // namespace ember
