#pragma once

#include "algo/scripting/script.h"

#include <QLabel>
#include <QPlainTextEdit>

namespace ember::ui {

/// A Lua editor that marks the line of a syntax error, or of the error from the last run.
class CodeEditor : public QWidget {
public:
    /// `apply` is called on Ctrl+Enter and when the editor loses focus. Code with a custom
    /// `validator` is not Lua, and is also applied whenever typing pauses while the code is valid.
    using Validator = std::optional<scripting::ScriptError> (*)(const std::string&);
    explicit CodeEditor(std::function<void(const std::string&)> apply,
                        Validator validator = scripting::checkScript);
    ~CodeEditor() override;

    /// Keeps unapplied typing, unless `code` differs from the previous call's.
    void setCode(const std::string& code, const std::optional<scripting::ScriptError>& runError);

    /// The 1-based line of the marked error, or 0 if there is none.
    int errorLine() const { return errorLine_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool handleKey(const QKeyEvent& key);
    void applyIfChanged();
    void showError();
    void fitHeightToText();
    void paintLineNumbers();

    std::function<void(const std::string&)> apply_;
    Validator validator_;
    QPlainTextEdit* text_;
    QWidget* gutter_;
    QLabel* message_;
    std::optional<std::string> applied_;
    std::optional<scripting::ScriptError> runError_;
    int errorLine_ = 0;
};

} // namespace ember::ui
