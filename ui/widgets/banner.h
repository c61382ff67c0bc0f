#pragma once

#include <QWidget>

#include <functional>

class QLabel;

namespace ember::ui {

/// A non-modal notice that stays until one of its buttons is clicked. It starts hidden.
class Banner : public QWidget {
public:
    /// A button's text and callback.
    struct Choice {
        QString text;
        std::function<void()> run;
    };

    explicit Banner(QWidget* parent);

    void prompt(const QString& text, const std::vector<Choice>& choices);

private:
    QLabel* label_;
    std::vector<QWidget*> buttons_;
};

} // namespace ember::ui
