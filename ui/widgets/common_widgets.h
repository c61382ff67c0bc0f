#pragma once

#include "model/property.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <optional>

class QPushButton;
class QScrollArea;

namespace ember::ui {

/// A label that never interprets its text as markup. `role` is an object name in the style sheet.
QLabel* plainLabel(const QString& text, const char* role = "");

/// A plain label that wraps to the width that it is given.
QLabel* wrappingLabel(const QString& text, const char* role);

/// A button that takes no focus, so that Space still plays after a click on it.
QToolButton* iconButton(const QString& icon, const QString& help);
QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

QPushButton* textButton(const QString& text);

/// Gives `owner` a layout with the same `margin` on every side.
QHBoxLayout* rowLayout(QWidget* owner, int margin = 0);
QVBoxLayout* columnLayout(QWidget* owner, int margin = 0);

/// Gives a message from the engine a capital letter and a full stop.
QString toSentence(const QString& phrase);

/// Escapes user text so that it appears literally in a menu or on a button.
QString escapeMenuText(const std::string& text);

/// The menu label for one of a choice property's options.
QString optionLabel(const std::string& option);
QString optionLabel(const model::Property& property, const std::string& option);

/// Draws `text` on one line, elided to fit `box`.
void drawElidedText(QPainter& painter, const QRectF& box, const QString& text,
                    int alignment = Qt::AlignLeft);

/// Paints placeholder text in the middle of an empty list.
void paintEmptyHint(QWidget& area, const QString& text);

/// Shows a message for a few seconds, below and to the left of `corner`, in window coordinates.
void showToast(QWidget& window, QPoint corner, const QString& text);

/// Shows an error in a modal message box.
void showError(QWidget* parent, const QString& headline, const std::string& detail);

/// Prompts until the user enters a number in range or cancels. Arithmetic is accepted.
std::optional<double> promptForNumber(QWidget& parent, const QString& title,
                                      const QString& question, double suggested, double minimum,
                                      double maximum);

/// Replaces a scroll area's page; safe to call from a click handler on the old page. The old page's
/// signals are blocked, so that text still being typed there is not applied to the new page's
/// target.
void replacePage(QScrollArea& area, QWidget* page);

/// Draws a keyframe diamond with the painter's current pen and brush.
void drawDiamond(QPainter& painter, QPointF centre, double radius);

} // namespace ember::ui
