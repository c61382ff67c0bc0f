#pragma once

#include <QDialog>

#include <functional>
#include <vector>

class QBoxLayout;

namespace ember::ui {

/// A small colour picker that opens beside the pointer, so that the scene stays visible.
class ColorDialog : public QDialog {
public:
    using ChangeCallback = std::function<void(const QColor&)>;

    ColorDialog(QWidget* parent, const QColor& start, ChangeCallback changed);

    QColor color() const;

private:
    void addPads(QBoxLayout& column);
    void addNumericFields(QBoxLayout& column);
    void addSwatches(QBoxLayout& column, const QColor& start);
    void setColor(const QColor& color);
    void notifyChanged();

    // Stored as HSV, because converting from RGB loses a grey's hue and black's saturation.
    float hue_ = 0;
    float saturation_ = 0;
    float value_ = 0;
    float opacity_ = 1;
    bool isUnset_ = false;

    ChangeCallback changed_;
    std::vector<std::function<void()>> refreshers_;
};

} // namespace ember::ui
