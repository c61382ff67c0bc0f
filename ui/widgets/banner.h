#pragma once

#include <QWidget>

#include <functional>

class QLabel;

namespace ember {

/// A non-modal notice that stays until one of its buttons is clicked. It starts hidden.
class Banner : public QWidget {
public:
    /// A button's text and callback.
    struct Answer {
        QString text;
        std::function<void()> run;
    };

    explicit Banner(QWidget* parent);

    void ask(const QString& text, const std::vector<Answer>& answers);

private:
    QLabel* label_;
    std::vector<QWidget*> buttons_;
};

} // namespace ember
