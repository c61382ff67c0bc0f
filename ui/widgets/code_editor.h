#pragma once

#include "algo/scripting/script.h"

#include <QLabel>
#include <QPlainTextEdit>

namespace ember {

/// A Lua editor that marks the line of a syntax error, or of the error from the last run.
class CodeEditor : public QWidget {
public:
    /// `apply` is called on Ctrl+Enter and when the editor loses focus. Code with a custom
    /// `validator` is not Lua, and is also applied whenever typing pauses while the code is valid.
    using Check = std::optional<ScriptError> (*)(const std::string&);
    explicit CodeEditor(std::function<void(const std::string&)> apply, Check check = checkScript);
    ~CodeEditor() override;

    /// Keeps unapplied typing, unless `code` differs from the previous call's.
    void showCode(const std::string& code, const std::optional<ScriptError>& runError);

    /// The 1-based line of the marked error, or 0 if there is none.
    int errorLine() const { return errorLine_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takeKey(const QKeyEvent& key);
    void applyIfChanged();
    void showError();
    void paintNumbers();

    std::function<void(const std::string&)> apply_;
    Check check_;
    QPlainTextEdit* text_;
    QWidget* numbers_;
    QLabel* message_;
    std::optional<std::string> applied_;
    std::optional<ScriptError> runError_;
    int errorLine_ = 0;
};

} // namespace ember
