#include "model/named_paths.h"

#include "core/text.h"
#include "model/parameters.h"
#include "model/validation.h"

#include <fmt/format.h>

namespace ember::model {
namespace {

/// `name` is a parameter's name, with a component after it if it is a colour's.
Result<PropertyPath> findParameterPath(const Object& object, std::string_view name) {
    if (const Parameter* parameter = findParameter(object, name))
        return valuePathOf(object, *parameter);
    if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos) {
        if (const Parameter* parameter = findParameter(object, name.substr(0, dot)))
            return PropertyPath::find(object.kind(), valuePathOf(object, *parameter).path() +
                                                         std::string(name.substr(dot)));
    }

    std::vector<std::string> names;
    for (const Parameter& parameter : parametersOf(object))
        names.push_back(parameter.name);
    return Error{{},
                 {},
                 fmt::format("there is no parameter named {}{}", inQuotes(name),
                             names.empty() ? "" : didYouMeanOrList(name, names))};
}

} // namespace

Result<PropertyPath> findNamedPath(const Object& object, std::string_view path) {
    const Property* parameters = parametersPropertyOf(object.kind());
    if (parameters && path.starts_with(parameters->key + '.'))
        return findParameterPath(object, path.substr(parameters->key.size() + 1));

    Result<PropertyPath> propertyPath = PropertyPath::find(object.kind(), path);
    if (propertyPath && !object.has(*propertyPath))
        return Error{{}, {}, inQuotes(propertyPath->root().key) + " has no such entry"};
    return propertyPath;
}

std::string namedPathOf(const Object& object, const PropertyPath& propertyPath) {
    if (!propertyPath.root().isMap)
        return propertyPath.path();
    for (const Parameter& parameter : parametersOf(object)) {
        if (const PropertyPath value = valuePathOf(object, parameter); propertyPath.isWithin(value))
            return propertyPath.root().key + '.' + parameter.name +
                   propertyPath.path().substr(value.path().size());
    }
    return propertyPath.path();
}

Result<PropertyAddress> findAddress(const Document& document, std::string_view address) {
    std::optional<Error> nearest;
    for (const auto& [object, path] : splitAddress(document, address)) {
        const Result<PropertyPath> propertyPath = findNamedPath(*object, path);
        if (propertyPath)
            return PropertyAddress{object->id, *propertyPath};
        nearest = propertyPath.error();
    }
    if (nearest)
        return *nearest;

    const ObjectId id(address.substr(0, address.find('.')));
    return Error{
        {},
        {},
        document.findReferenced(id)
            ? fmt::format("{} is an object; add a dot and one of its properties", inQuotes(id))
            : unknownObjectMessage(document, id)};
}

std::string addressOf(const Object& object, const PropertyPath& propertyPath) {
    return (object.id == sceneId ? "scene" : object.id) + '.' + namedPathOf(object, propertyPath);
}

std::vector<std::pair<const Object*, std::string_view>> splitAddress(const Document& document,
                                                                     std::string_view address) {
    std::vector<std::pair<const Object*, std::string_view>> readings;
    for (std::size_t dot = address.find('.'); dot != std::string::npos;
         dot = address.find('.', dot + 1)) {
        const ObjectId id(address.substr(0, dot));
        if (id == "scene")
            readings.emplace_back(&document.scene(), address.substr(dot + 1));
        if (const Object* object = document.findReferenced(id))
            readings.emplace_back(object, address.substr(dot + 1));
    }
    return readings;
}

} // namespace ember::model
