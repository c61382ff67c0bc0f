#pragma once

#include "ui/inspector/fields.h"

namespace ember::ui {

/// A label, a field and, if the property can be keyed, a key diamond.
class PropertyRow : public QWidget {
    Q_OBJECT

public:
    /// `depth` indents the label. `button`, if given, takes the diamond's place.
    PropertyRow(PropertyBinding binding, const QString& label, int depth,
                QWidget* button = nullptr);

    const PropertyBinding& binding() const { return binding_; }
    void refresh();

    /// The binding of the vector's axis under `point`, or else the row's.
    PropertyBinding bindingAt(QPoint point) const;

    /// Highlights the row briefly.
    void flash();

protected:
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    class KeyButton;

    PropertyBinding binding_;
    Field field_;
    KeyButton* keyButton_ = nullptr;
    bool isHighlighted_ = false;
    bool isDriven_ = false;
};

} // namespace ember::ui
