#pragma once

#include "ui/inspector/binding.h"

#include <QWidget>

namespace ember {

/// The control for one value.
struct Field {
    QWidget* widget;
    std::function<void()> refresh; ///< Shows the value as it is now.
    QWidget* button = nullptr;     ///< Stands at the end of its row, in place of a key's diamond.
};

/// Picks the control by the property's type. Lists and groups get rows of their own instead.
Field makeField(const Binding& binding);

Field makeNumberField(const Binding& binding);
Field makeVectorField(const Binding& binding);
Field makeRangeField(const Binding& binding);
Field makeOrientationField(const Binding& binding);
Field makeColorField(const Binding& binding);
Field makeChoiceField(const Binding& binding);
Field makeReferenceField(const Binding& binding);
Field makeFileField(const Binding& binding);

/// Not valid for a value that is not animated.
QColor colorOf(KeyState state);

} // namespace ember
