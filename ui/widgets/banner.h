#pragma once

#include <QWidget>

#include <functional>

class QLabel;

namespace ember {

/// A notice that stays until it is answered, but stops no work. It is hidden at first.
class Banner : public QWidget {
public:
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
