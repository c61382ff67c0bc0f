#include "ui/widgets/code_editor.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QFontDatabase>
#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QTimer>

namespace ember::ui {
namespace {

constexpr int codeGutterWidth = 24;
constexpr int autoApplyMilliseconds = 300;
constexpr int minCodeLines = 3;
constexpr int maxCodeLines = 22;
constexpr QColor errorColor{0xf0, 0x6a, 0x5f};

class LuaHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        static const QRegularExpression tokens(
            R"((--.*)|("[^"]*"?|'[^']*'?)|\b(\d[\d.]*)|\b(and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while)\b)");
        constexpr std::array colors{theme::dimText, theme::animated, theme::keyed, theme::accent};
        for (const QRegularExpressionMatch& match : tokens.globalMatch(line))
            setFormat(static_cast<int>(match.capturedStart()),
                      static_cast<int>(match.capturedLength()),
                      colors.at(match.lastCapturedIndex() - 1));
    }
};

} // namespace

CodeEditor::CodeEditor(std::function<void(const std::string&)> apply, Validator validator)
    : apply_(std::move(apply)), validator_(validator), text_(new QPlainTextEdit),
      gutter_(new QWidget), message_(wrappingLabel({}, "warning")) {
    text_->setStyleSheet(
        QString("QPlainTextEdit { background: %1; border: none; font-family: \"%2\", monospace; }")
            .arg(theme::sunken.name(),
                 QFontDatabase::systemFont(QFontDatabase::FixedFont).family()));
    text_->setFocusPolicy(Qt::ClickFocus);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    text_->setTabStopDistance(codeGutterWidth);
    text_->setToolTip(tr("Ctrl+Enter applies the code. Esc reverts it."));
    if (validator == scripting::checkScript) {
        new LuaHighlighter(text_->document());
    } else {
        auto* debounce = new QTimer(this);
        debounce->setSingleShot(true);
        debounce->setInterval(autoApplyMilliseconds);
        connect(text_, &QPlainTextEdit::textChanged, debounce, qOverload<>(&QTimer::start));
        connect(debounce, &QTimer::timeout, this, [this] {
            if (errorLine_ == 0)
                applyIfChanged();
        });
    }
    gutter_->setFixedWidth(codeGutterWidth);

    auto* editorRow = new QWidget;
    QBoxLayout* editorLayout = rowLayout(editorRow);
    editorLayout->setSpacing(0);
    editorLayout->addWidget(gutter_);
    editorLayout->addWidget(text_, 1);
    QBoxLayout* layout = columnLayout(this);
    layout->addWidget(editorRow);
    layout->addWidget(message_);

    text_->installEventFilter(this);
    gutter_->installEventFilter(this);
    connect(text_, &QPlainTextEdit::textChanged, this, &CodeEditor::showError);
    connect(text_, &QPlainTextEdit::updateRequest, gutter_, [this] { gutter_->update(); });
}

CodeEditor::~CodeEditor() {
    text_->removeEventFilter(this);
    text_->disconnect(this);
}

void CodeEditor::setCode(const std::string& code,
                         const std::optional<scripting::ScriptError>& runError) {
    const bool isNew = std::exchange(applied_, code) != code;
    const bool isNewError = std::exchange(runError_, runError) != runError;
    if (isNew && text_->toPlainText().toStdString() != code)
        text_->setPlainText(QString::fromStdString(code));
    if (isNew || isNewError)
        showError();
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::Paint)
        paintLineNumbers();
    if (watched == text_ && event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(this, &CodeEditor::fitHeightToText, Qt::QueuedConnection);
    if (watched == text_ && event->type() == QEvent::FocusOut)
        applyIfChanged();
    if (watched == text_ && event->type() == QEvent::KeyPress)
        return handleKey(*static_cast<QKeyEvent*>(event));
    return false;
}

bool CodeEditor::handleKey(const QKeyEvent& key) {
    if (key.key() == Qt::Key_Escape) {
        text_->setPlainText(QString::fromStdString(applied_.value_or("")));
        text_->clearFocus();
        return true;
    }
    const bool applies = key.modifiers() & Qt::ControlModifier &&
                         (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter);
    if (applies)
        applyIfChanged();
    return applies;
}

/// A replaced page has its signals blocked, and must not apply its text to the new page's target.
void CodeEditor::applyIfChanged() {
    if (const std::string code = text_->toPlainText().toStdString();
        code != applied_ && !signalsBlocked())
        apply_(code);
}

void CodeEditor::showError() {
    const std::string code = text_->toPlainText().toStdString();
    const std::optional<scripting::ScriptError> error =
        code == applied_ && runError_ ? runError_ : validator_(code);
    errorLine_ = error ? std::min(error->line, text_->blockCount()) : 0;
    message_->setText(error ? QString::fromStdString(error->describe()) : QString());
    message_->setVisible(error.has_value());

    QTextEdit::ExtraSelection mark{
        QTextCursor(text_->document()->findBlockByNumber(errorLine_ - 1)), {}};
    mark.format.setBackground(theme::withOpacity(errorColor, 0.25));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    QList<QTextEdit::ExtraSelection> marks(errorLine_ > 0 ? 1 : 0, mark);
    if (error && error->column > 0) {
        mark.cursor.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor, error->column - 1);
        mark.cursor.movePosition(QTextCursor::Right, QTextCursor::KeepAnchor);
        mark.format = {};
        mark.format.setBackground(errorColor);
        marks.append(mark);
    }
    text_->setExtraSelections(marks);
    fitHeightToText();
}

/// A wrapped line counts once for each row that it takes.
void CodeEditor::fitHeightToText() {
    int lineCount = 0;
    for (QTextBlock block = text_->document()->begin(); block.isValid() && lineCount < maxCodeLines;
         block = block.next()) {
        text_->document()->documentLayout()->blockBoundingRect(block); // Lays it out.
        lineCount += std::max(block.lineCount(), 1);
    }
    text_->setFixedHeight(std::clamp(lineCount + 2, minCodeLines, maxCodeLines) *
                              text_->fontMetrics().lineSpacing() +
                          2 * theme::gap);
    gutter_->update();
}

void CodeEditor::paintLineNumbers() {
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), theme::sunken);
    for (QTextBlock block = text_->cursorForPosition({0, 0}).block(); block.isValid();
         block = block.next()) {
        const QRect line = text_->cursorRect(QTextCursor(block));
        if (line.top() > gutter_->height())
            return;
        painter.setPen(block.blockNumber() + 1 == errorLine_
                           ? errorColor
                           : theme::withOpacity(theme::dimText, 0.7));
        painter.drawText(0, line.top(), codeGutterWidth - 2, line.height(),
                         Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(block.blockNumber() + 1));
    }
}

} // namespace ember::ui
