#pragma once

#include <QDialog>

#include <functional>
#include <vector>

class QBoxLayout;

namespace ember {

/// A small picker that opens beside the pointer, so that the scene stays in view as it changes.
class ColorDialog : public QDialog {
public:
    using Changed = std::function<void(const QColor&)>;

    ColorDialog(QWidget* parent, const QColor& start, Changed changed);

    QColor color() const;

private:
    void addPads(QBoxLayout& column);
    void addNumbers(QBoxLayout& column);
    void addSwatches(QBoxLayout& column, const QColor& start);
    void take(const QColor& color);
    void announce();

    // Kept apart, since a grey has no hue and black has no saturation to give back.
    float hue_ = 0;
    float saturation_ = 0;
    float value_ = 0;
    float opacity_ = 1;

    Changed changed_;
    std::vector<std::function<void()>> refreshers_;
};

} // namespace ember
