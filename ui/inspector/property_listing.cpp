#include "ui/inspector/property_listing.h"

#include "authoring/rotation_mode.h"
#include "model/named_paths.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/search.h"

namespace ember::ui {
namespace {

QString searchTextOf(const model::Property& property) {
    QStringList words;
    for (const std::string& text :
         {property.section, property.label, property.key, property.keywords})
        words.append(QString::fromStdString(text));
    for (const std::string& option :
         property.type == model::ValueType::File ? std::vector<std::string>() : property.options)
        words << QString::fromStdString(option) << optionLabel(property, option);
    for (const model::Property& field : property.isMap ? model::Properties() : property.fields)
        words.append(searchTextOf(field));
    return words.join(' ');
}

bool isInUse(const model::Object& object, const model::PropertyPath& propertyPath) {
    return object.value(propertyPath) != propertyPath.property().defaultValue ||
           object.isKeyed(propertyPath);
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
    return !isIdle || isInUse(object, model::PropertyPath(property));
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

bool fillsItsSection(const model::Property& property) {
    return property.type == model::ValueType::Group && property.label == property.section;
}

bool isPartInUse(const model::Object& object, const model::Property& group,
                 const std::string& part) {
    for (std::size_t i = 0; i < group.fields.size(); ++i) {
        const model::PropertyPath field = model::PropertyPath(group).child(i);
        if (group.fields[i].section == part &&
            (isInUse(object, field) || model::findDriverOn(object, field)))
            return true;
    }
    return false;
}

} // namespace ember::ui
