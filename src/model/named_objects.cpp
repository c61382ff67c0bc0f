#include "model/named_objects.h"

#include "algo/scripting/script_literals.h"
#include "model/named_paths.h"

#include <algorithm>

namespace ember::model {

const Property* sourcePropertyOf(const Kind& kind) {
    const auto found = std::ranges::find(kind.properties, MediaType::Scene, &Property::media);
    return found == kind.properties.end() ? nullptr : &*found;
}

std::string sourceOf(const Object& object) {
    const Property* source = sourcePropertyOf(object.kind());
    return source ? object.value(PropertyPath(*source)).as<std::string>() : "";
}

const Object* findSourceRoot(const Document& document, const Object& object) {
    if (const DocumentPtr scene = findSourceScene(document, object))
        return &scene->scene();
    const Object* group = document.findReferenced(sourceOf(object));
    return group && group->kind().findTemplate(TemplateRole::Group) ? group : nullptr;
}

DocumentPtr findSourceScene(const Document& document, const Object& object) {
    const auto asset = document.assets().find({MediaType::Scene, sourceOf(object)});
    return asset == document.assets().end() ? nullptr : asset->second.scene;
}

DriverArgument driverArgumentOf(std::string_view function) {
    if (function == "prop")
        return DriverArgument::Address;
    if (function == "travelled" || function == "distance")
        return DriverArgument::Object;
    return function == "param" ? DriverArgument::Parameter : DriverArgument::None;
}

void changeDriverArguments(
    Object& object, const std::function<std::string(DriverArgument, const std::string&)>& change) {
    for (auto& [path, code] : object.drivers) {
        const std::string original = code;
        std::vector<scripting::LiteralArgument> arguments =
            scripting::findLiteralArguments(original);
        std::ranges::reverse(arguments);
        for (const scripting::LiteralArgument& argument : arguments) {
            if (const std::string text =
                    change(driverArgumentOf(argument.function), argument.text());
                text != argument.text())
                code.replace(argument.written.data() - original.data(), argument.written.size(),
                             scripting::escapeString(text));
        }
    }
}

void renameNamedObjects(Object& object, const std::map<ObjectId, ObjectId>& newIds) {
    if (const auto source = newIds.find(sourceOf(object)); source != newIds.end())
        object.setValue(PropertyPath(*sourcePropertyOf(object.kind())), source->second);

    changeDriverArguments(object, [&](DriverArgument type, const std::string& text) {
        if (type == DriverArgument::Object && newIds.contains(text))
            return newIds.at(text);
        for (std::size_t dot = text.find('.');
             type == DriverArgument::Address && dot != std::string::npos;
             dot = text.find('.', dot + 1)) {
            if (const auto renamed = newIds.find(text.substr(0, dot)); renamed != newIds.end())
                return renamed->second + text.substr(dot);
        }
        return text;
    });
}

std::set<ObjectId> withDependencies(const Document& document, ObjectIds ids) {
    std::set<ObjectId> found;
    while (!ids.empty()) {
        const Object* object = document.findReferenced(ids.back());
        ids.pop_back();
        if (!object || !found.insert(object->id).second)
            continue;
        for (const PropertyPath& reference : propertyPathsOfType(*object, ValueType::Reference))
            ids.push_back(object->value(reference).as<std::string>());
        std::ranges::move(objectsReadByDrivers(document, *object), std::back_inserter(ids));
    }
    return found;
}

ObjectIds objectsReadByDrivers(const Document& document, const Object& object) {
    ObjectIds ids;
    for (const auto& [path, code] : object.drivers) {
        for (const scripting::LiteralArgument& argument : scripting::findLiteralArguments(code)) {
            const DriverArgument type = driverArgumentOf(argument.function);
            const std::string text = argument.text();
            if (type == DriverArgument::Object && document.findReferenced(text))
                ids.push_back(text);
            if (type != DriverArgument::Address)
                continue;
            for (const auto& [owner, rest] : splitAddress(document, text))
                ids.push_back(owner->id);
        }
    }
    std::erase(ids, sceneId);
    return ids;
}

} // namespace ember::model
