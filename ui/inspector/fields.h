#pragma once

#include "ui/inspector/binding.h"

#include <QWidget>

namespace ember {

class NumberField;

/// The control for one value.
struct Field {
    QWidget* widget;
    std::function<void()> refresh; ///< Shows the value as it is now.
    QWidget* button = nullptr;     ///< Stands at the end of its row, in place of a key's diamond.
};

/// Picks the control by the property's type. Lists and groups get rows of their own instead.
Field makeField(const Binding& binding);

/// A number whose drags and typing end as one edit through `binding`.
NumberField* boundNumber(const Binding& binding, const Property& format,
                         std::function<void(double)> preview);

Field sideBySide(const std::vector<Field>& parts);

Field makeNumberField(const Binding& binding);

/// A count with an Infinite tick box, which stores 0.
Field makeCountField(const Binding& binding);

Field makeVectorField(const Binding& binding);
Field makeRangeField(const Binding& binding);
Field makeOrientationField(const Binding& binding);
Field makeColorField(const Binding& binding);
Field makeChoiceField(const Binding& binding);
Field makeReferenceField(const Binding& binding);
Field makeFileField(const Binding& binding);

/// A line of text, with a menu of the names that it could be.
Field makeNameField(const Binding& binding, Field text);
Field makeCodeField(const Binding& binding);

/// Not valid for a value that is not animated.
QColor colorOf(KeyState state);

} // namespace ember
