#include "ui/inspector/property_listing.h"

#include "authoring/rotation_mode.h"
#include "ui/widgets/search.h"
#include "ui/widgets/small_widgets.h"

namespace ember {
namespace {

QString searchTextOf(const Property& property) {
    QStringList words;
    for (const std::string& text :
         {property.section, property.label, property.key, property.keywords})
        words.append(QString::fromStdString(text));
    for (const std::string& option : property.options)
        words << QString::fromStdString(option) << optionLabel(property, option);
    for (const Property& field : property.fields)
        words.append(searchTextOf(field));
    return words.join(' ');
}

bool isInUse(const Object& object, const Property& property) {
    const Slot slot(property);
    return object.value(slot) != property.initial || object.isKeyed(slot);
}

} // namespace

std::vector<const Property*> inspectorOrder(const Kind& kind) {
    std::vector<const Property*> ordered;
    for (const Property& property : kind.properties)
        ordered.push_back(&property);

    const auto firstOwn = std::ranges::find(kind.properties, Part::Settings, &Property::part);
    std::ranges::stable_sort(ordered, {}, [&](const Property* property) {
        const bool isFirst =
            property->part == Part::Settings && property->section == firstOwn->section;
        return std::tuple(!isFirst, property->secondary, property->part == Part::Identity);
    });
    return ordered;
}

bool isListed(const Object& object, const Property& property) {
    if (property.isDrawn || !object.applies(property))
        return false;
    // A value that was set is always listed, so that it can be found and reset.
    const bool isIdle = isOtherRotation(object, property) ||
                        (property.part == Part::Transform && !object.kind().hasPlace);
    return !isIdle || isInUse(object, property);
}

QString rowLabelOf(const Object& object, const Property& property) {
    if (isOtherRotation(object, property))
        return property.type == ValueType::Quaternion ? QObject::tr("Quaternion offset")
                                                      : QObject::tr("Euler offset");
    const bool isQuaternionRotation =
        property.part == Part::Transform && property.type == ValueType::Quaternion;
    return isQuaternionRotation ? QObject::tr("Rotation") : QString::fromStdString(property.label);
}

bool matchesSearch(const Property& property, const QString& query) {
    return matchesSearch(searchTextOf(property), query);
}

} // namespace ember
