#pragma once

#include "algo/scripting/script.h"

#include <QLabel>
#include <QPlainTextEdit>

namespace ember {

/// Edits Lua, and marks the line of an error: in what is being typed, or in its last run.
class CodeEditor : public QWidget {
public:
    /// `apply` is called on Ctrl+Enter, and when the editor loses the keyboard.
    /// Code with a `check` of its own is not Lua, and is also applied in any pause while it is
    /// sound.
    using Check = std::optional<ScriptError> (*)(const std::string&);
    explicit CodeEditor(std::function<void(const std::string&)> apply, Check check = checkScript);
    ~CodeEditor() override;

    /// It leaves alone what is being typed.
    void showCode(const std::string& code, const std::optional<ScriptError>& runError);

    /// From 1; 0 if none is marked.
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
