#pragma once

#include "ui/inspector/property_binding.h"

#include <QWidget>

namespace ember::ui {

class NumberField;

/// The control for one value.
struct Field {
    QWidget* widget;
    std::function<void()> refresh; ///< Shows the value as it is now.
    QWidget* button = nullptr;     ///< Replaces the key diamond at the end of the row.
};

/// Picks the control by the property's type. Lists and groups get rows of their own instead.
Field makeField(const PropertyBinding& binding);

/// A number whose drags and typing end as one edit through `binding`.
NumberField* boundNumber(const PropertyBinding& binding, const model::Property& format,
                         std::function<void(double)> preview);

Field sideBySide(const std::vector<Field>& parts);

Field makeNumberField(const PropertyBinding& binding);

/// A count with an Infinite tick box, which stores 0.
Field makeCountField(const PropertyBinding& binding);

Field makeVectorField(const PropertyBinding& binding);
Field makeRangeField(const PropertyBinding& binding);
Field makeOrientationField(const PropertyBinding& binding);
Field makeColorField(const PropertyBinding& binding);
Field makeChoiceField(const PropertyBinding& binding);
Field makeReferenceField(const PropertyBinding& binding);
Field makeFileField(const PropertyBinding& binding);

/// A line of text, with a menu of the names that it could be.
Field makeNameField(const PropertyBinding& binding, Field text);
Field makeCodeField(const PropertyBinding& binding);

/// The object name of a field's widget: its property's path, as files write it.
QString fieldNameOf(const PropertyBinding& binding);

} // namespace ember::ui
