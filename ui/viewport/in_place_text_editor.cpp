#include "ui/viewport/in_place_text_editor.h"

#include "authoring/tools.h"
#include "kinds/all_authoring.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

namespace ember::ui {
namespace {

model::PropertyPath textPathOf(const model::Object& object) {
    return *model::PropertyPath::find(object.kind(),
                                      kinds::toolOf<authoring::TextEditor>(object)->textPath());
}

} // namespace

InPlaceTextEditor::InPlaceTextEditor(Session& session, QWidget& viewport,
                                     std::function<void()> changed)
    : QPlainTextEdit(&viewport), session_(session) {
    setFixedSize(1, 1);
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    hide();

    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (!isActive())
            return;
        const model::Object& object = session_.document().at(object_);
        session_.previewValues(
            {{object_, textPathOf(object), toPlainText().replace('\n', "\\n").toStdString()}});
    });
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, changed);
    connect(this, &QPlainTextEdit::selectionChanged, this, std::move(changed));
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::SelectionChanged)
            finish();
    });
}

bool InPlaceTextEditor::begin(const model::ObjectId& id) {
    const model::Object& object = session_.document().at(id);
    if (!kinds::toolOf<authoring::TextEditor>(object))
        return false;
    setPlainText(QString::fromStdString(object.value(textPathOf(object)).as<std::string>())
                     .replace("\\n", "\n"));
    session_.select({id});
    object_ = id;
    selectAll();
    show();
    setFocus();

    // A click in the viewport then moves the caret, and leaves the focus here.
    parentWidget()->setFocusPolicy(Qt::NoFocus);
    QCoreApplication::instance()->installEventFilter(this);
    Q_EMIT session_.statusMessage(
        tr("Type the text. Enter starts a new line, and Esc or a click elsewhere finishes."));
    return true;
}

void InPlaceTextEditor::finish() {
    if (std::exchange(object_, {}).empty())
        return;
    QCoreApplication::instance()->removeEventFilter(this);
    parentWidget()->setFocusPolicy(Qt::ClickFocus);
    if (hasFocus())
        parentWidget()->setFocus();
    hide();
    session_.commit(tr("Edit text"));
    Q_EMIT session_.statusMessage({});
    clear();
}

void InPlaceTextEditor::handleClick(const Projector& projector, QPointF point,
                                    bool extendsSelection) {
    const QList<QLineF> carets = projectCarets(projector);
    const auto nearest = std::ranges::min_element(
        carets, {}, [&](const QLineF& caret) { return distanceBetween(point, caret.center()); });
    if (nearest == carets.end() ||
        distanceBetween(point, nearest->center()) > 0.7 * nearest->length())
        return finish();

    const std::u32string before =
        toPlainText().toStdU32String().substr(0, nearest - carets.begin());
    QTextCursor cursor = textCursor();
    cursor.setPosition(static_cast<int>(QString::fromStdU32String(before).size()),
                       extendsSelection ? QTextCursor::KeepAnchor : QTextCursor::MoveAnchor);
    setTextCursor(cursor);
}

void InPlaceTextEditor::paintCaret(QPainter& painter, const Projector& projector) const {
    const QList<QLineF> carets = isActive() ? projectCarets(projector) : QList<QLineF>();
    const std::u32string characters = toPlainText().toStdU32String();
    if (carets.size() != std::ssize(characters) + 1)
        return;

    QPainterPath selection;
    selection.setFillRule(Qt::WindingFill);
    for (qsizetype i = caretIndexOf(textCursor().selectionStart());
         i < caretIndexOf(textCursor().selectionEnd()); ++i) {
        if (characters[i] != '\n' && !carets[i].isNull() && !carets[i + 1].isNull())
            selection.addPolygon(QPolygonF(
                {carets[i].p1(), carets[i].p2(), carets[i + 1].p2(), carets[i + 1].p1()}));
    }
    painter.fillPath(selection, theme::withOpacity(theme::accent, 0.3));
    painter.setPen(QPen(theme::accent, 2));
    painter.drawLine(carets[caretIndexOf(textCursor().position())]);
}

bool InPlaceTextEditor::event(QEvent* event) {
    const bool isHandled = QPlainTextEdit::event(event);
    if (event->type() != QEvent::ShortcutOverride || event->isAccepted())
        return isHandled;

    // A command such as Save acts on the finished text. No other key reaches a command.
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->modifiers().testFlag(Qt::ControlModifier) && key->key() < Qt::Key_Escape)
        finish();
    else
        event->accept();
    return isHandled;
}

void InPlaceTextEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        finish();
    else
        QPlainTextEdit::keyPressEvent(event);
}

void InPlaceTextEditor::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    finish();
}

/// Buttons and menus do not take the focus, so a press on any of them is caught here.
bool InPlaceTextEditor::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress && watched->isWidgetType() && watched != parent())
        finish();
    return QPlainTextEdit::eventFilter(watched, event);
}

QList<QLineF> InPlaceTextEditor::projectCarets(const Projector& projector) const {
    const model::DocumentPtr document = session_.posedDocument();
    const model::Object& object = document->at(object_);
    const glm::dmat4 world = sim::worldPose(*document, object, session_.time()).matrix;
    QList<QLineF> lines;
    for (const geometry::Polyline& caret :
         kinds::toolOf<authoring::TextEditor>(object)->carets({*document, object, session_.time()}))
        lines.append(projector.project(caret, world).value(0));
    return lines;
}

qsizetype InPlaceTextEditor::caretIndexOf(int position) const {
    return toPlainText().left(position).toUcs4().size();
}

} // namespace ember::ui
