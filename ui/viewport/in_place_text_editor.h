#pragma once

#include "ui/session/session.h"
#include "ui/viewport/projector.h"

#include <QPlainTextEdit>

namespace ember::ui {

/// Edits an object's text in place, in the viewport. The widget itself is a single pixel: it
/// takes the keys, the clipboard and the input method, and the viewport paints its caret.
class InPlaceTextEditor : public QPlainTextEdit {
public:
    /// `changed` is called whenever the viewport should paint the caret again.
    InPlaceTextEditor(Session& session, QWidget& viewport, std::function<void()> changed);

    bool isActive() const { return !object_.empty(); }

    /// Starts with all the text selected. Returns false if the object has no text.
    bool begin(const model::ObjectId& id);

    /// Commits what was typed as one undo step.
    void finish();

    /// Moves the caret to a click, or finishes if the click is away from the text.
    void handleClick(const Projector& projector, QPointF point, bool extendsSelection);

    void paintCaret(QPainter& painter, const Projector& projector) const;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// One for each place that the caret can be, in pixels. One that is out of view is null.
    QList<QLineF> projectCarets(const Projector& projector) const;

    /// From a position in the widget's UTF-16 text to an index of `projectCarets`.
    qsizetype caretIndexOf(int position) const;

    Session& session_;
    model::ObjectId object_;
};

} // namespace ember::ui
