#pragma once

#include "model/object.h"

#include <QString>

namespace ember::ui {

/// Which of an object's properties the inspector lists, in what order and under what label.

/// The kind's first section, the transform, the kind's other sections, and then the rest.
std::vector<const model::Property*> inspectorOrder(const model::Kind& kind);

/// False for a property that does nothing with the object's present settings.
bool isListed(const model::Object& object, const model::Property& property);

QString rowLabelOf(const model::Object& object, const model::Property& property);

/// Searches its section, label, file key, keywords, options and fields.
bool matchesSearch(const model::Property& property, const QString& query);

/// Whether it is a group that has a section to itself, so that its fields need no indent.
bool fillsItsSection(const model::Property& property);

/// Whether any field in one section of a group is changed, keyed or driven.
bool isPartInUse(const model::Object& object, const model::Property& group,
                 const std::string& part);

} // namespace ember::ui
