#include "ui/inspector/property_listing.h"

#include "authoring/rotation_mode.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/search.h"

namespace ember::ui {
namespace {

QString searchTextOf(const model::Property& property) {
    QStringList words;
    for (const std::string& text :
         {property.section, property.label, property.key, property.keywords})
        words.append(QString::fromStdString(text));
    for (const std::string& option : property.options)
        words << QString::fromStdString(option) << optionLabel(property, option);
    for (const model::Property& field : property.isMap ? model::Properties() : property.fields)
        words.append(searchTextOf(field));
    return words.join(' ');
}

bool isInUse(const model::Object& object, const model::Property& property) {
    const model::PropertyPath propertyPath(property);
    return object.value(propertyPath) != property.defaultValue || object.isKeyed(propertyPath);
}

} // namespace

std::vector<const model::Property*> inspectorOrder(const model::Kind& kind) {
    std::vector<const model::Property*> ordered;
    for (const model::Property& property : kind.properties)
        ordered.push_back(&property);

    const auto firstOwn =
        std::ranges::find(kind.properties, model::ObjectPart::Settings, &model::Property::part);
    std::ranges::stable_sort(ordered, {}, [&](const model::Property* property) {
        const bool isFirst =
            property->part == model::ObjectPart::Settings && property->section == firstOwn->section;
        return std::tuple(!isFirst, !property->isMap, property->secondary,
                          property->part == model::ObjectPart::Identity);
    });
    return ordered;
}

bool isListed(const model::Object& object, const model::Property& property) {
    if (property.isGraphEdited || !object.applies(property))
        return false;
    // A value that was set is always listed, so that it can be found and reset.
    const bool isIdle =
        authoring::isInactiveRotation(object, property) ||
        (property.part == model::ObjectPart::Transform && !object.kind().hasTransform);
    return !isIdle || isInUse(object, property);
}

QString rowLabelOf(const model::Object& object, const model::Property& property) {
    if (authoring::isInactiveRotation(object, property))
        return property.type == model::ValueType::Quaternion ? QObject::tr("Quaternion offset")
                                                             : QObject::tr("Euler offset");
    const bool isQuaternionRotation = property.part == model::ObjectPart::Transform &&
                                      property.type == model::ValueType::Quaternion;
    return isQuaternionRotation ? QObject::tr("Rotation") : QString::fromStdString(property.label);
}

bool matchesSearch(const model::Property& property, const QString& query) {
    return matchesSearch(searchTextOf(property), query);
}

} // namespace ember::ui
