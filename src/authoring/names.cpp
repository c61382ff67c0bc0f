#include "authoring/names.h"

#include "core/text.h"
#include "model/markers.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ember::authoring {
namespace {

using VisitText = std::function<void(const model::PropertyPath&, const std::string&)>;

bool holdsNamesOrCode(const model::Property& property) {
    return property.nameCategory != model::NameCategory::None || property.isCode ||
           std::any_of(property.fields.begin(), property.fields.end(), holdsNamesOrCode);
}

void visitTextsIn(const model::Object& object, const model::PropertyPath& propertyPath,
                  const model::Value& value, const VisitText& visit) {
    const model::Property& property = propertyPath.property();
    if (property.fields.empty()) {
        if (!value.as<std::string>().empty())
            visit(propertyPath, value.as<std::string>());
        return;
    }
    for (std::size_t i = 0; i < value.as<model::Values>().size(); ++i) {
        if (holdsNamesOrCode(property.child(i)) && object.appliesIn(value, property.child(i)))
            visitTextsIn(object, propertyPath.child(i), value.as<model::Values>()[i], visit);
    }
}

/// Visits the names and scripts that are not empty and have an effect.
void visitTexts(const model::Object& object, const VisitText& visit) {
    for (const model::Property& property : object.kind().properties) {
        if (holdsNamesOrCode(property) && object.applies(property))
            visitTextsIn(object, model::PropertyPath(property),
                         object.value(model::PropertyPath(property)), visit);
    }
}

/// The object that declares the names for a property. For an attachment, a pin or a start event,
/// that is another object.
const model::Object* nameOwnerOf(const model::Document& document, const model::Object& object,
                                 const model::PropertyPath& propertyPath) {
    if (propertyPath.path() == "cue")
        return document.findReferenced(object.transform.startEventSender);
    const Result<model::PropertyPath> holder = model::PropertyPath::find(
        object.kind(), propertyPath.path().substr(0, propertyPath.path().rfind('.')) + ".to");
    return holder && holder->property().type == model::ValueType::Reference
               ? document.findReferenced(object.value(*holder).as<std::string>())
               : &object;
}

std::set<std::string> namesInScene(const AuthoringRegistry& registry,
                                   const model::Document& document, model::NameCategory category) {
    std::set<std::string> names;
    for (const model::ObjectPtr& object : document.objects()) {
        const std::vector<std::string> declared =
            category == model::NameCategory::Tag
                ? object->identity.tags
                : registry.of(*object).declaredNames(document, *object, category);
        names.insert(declared.begin(), declared.end());
    }
    return names;
}

std::string missingNameMessage(model::NameCategory category, const std::string& name) {
    if (category == model::NameCategory::Event)
        return "nothing sends the event " + inQuotes(name);
    if (category == model::NameCategory::Tag)
        return "nothing has the tag " + inQuotes(name);
    if (category == model::NameCategory::Marker)
        return "the timeline has no marker named " + inQuotes(name);
    constexpr std::array nouns{"state", "variable", "joint", "clip", "morph"};
    return fmt::format(
        "there is no {} named {}",
        nouns.at(static_cast<int>(category) - static_cast<int>(model::NameCategory::State)),
        inQuotes(name));
}

} // namespace

std::vector<std::string> availableNamesFor(const AuthoringRegistry& registry,
                                           const model::Document& document,
                                           const model::Object& object,
                                           const model::PropertyPath& propertyPath) {
    const model::NameCategory category = propertyPath.property().nameCategory;
    std::set<std::string> names;
    if (category == model::NameCategory::Marker) {
        for (const model::Marker& marker : document.settings().markers)
            names.insert(marker.name);
        for (const model::Object* owner : model::enclosingObjectsOf(document, object)) {
            for (const model::Parameter& parameter : model::parametersOf(*owner))
                names.insert(parameter.type == model::Parameter::Type::Trigger ? parameter.name
                                                                               : "");
        }
    } else if (propertyPath.root().part == model::ObjectPart::Settings &&
               (category == model::NameCategory::Tag || category == model::NameCategory::Event)) {
        names = namesInScene(registry, document, category);
    } else if (const model::Object* nameOwner = nameOwnerOf(document, object, propertyPath)) {
        const std::vector<std::string> declared =
            nameOwner == &object
                ? registry.of(object).nameChoices(document, object, propertyPath)
                : registry.of(*nameOwner).declaredNames(document, *nameOwner, category);
        names.insert(declared.begin(), declared.end());
    }
    names.erase("");
    return {names.begin(), names.end()};
}

model::Diagnostics diagnoseNamesAndScripts(const AuthoringRegistry& registry,
                                           const model::Document& document,
                                           const model::Object& object) {
    model::Diagnostics diagnostics;
    std::map<model::NameCategory, std::vector<std::string>> known;
    visitTexts(object, [&](const model::PropertyPath& propertyPath, const std::string& text) {
        const model::Property& property = propertyPath.property();
        if (property.isCode) {
            if (const std::optional<scripting::ScriptError> error = property.checkCode(text))
                diagnostics.push_back({propertyPath.path(), error->describe()});
            for (const std::string& event : scripting::findStringLiterals(text, "heard")) {
                if (!namesInScene(registry, document, model::NameCategory::Event).contains(event))
                    diagnostics.push_back({propertyPath.path(),
                                           missingNameMessage(model::NameCategory::Event, event)});
            }
            return;
        }
        if (property.declaresName || property.allowsAnyName)
            return;
        const bool isLocal = propertyPath.root().part == model::ObjectPart::Settings &&
                             nameOwnerOf(document, object, propertyPath) == &object;
        if (!isLocal || !known.contains(property.nameCategory))
            known[property.nameCategory] =
                availableNamesFor(registry, document, object, propertyPath);
        const std::vector<std::string>& names = known[property.nameCategory];
        const bool isMatched = property.nameCategory == model::NameCategory::Marker &&
                               !model::markerTimesFor(document, object, text).empty();
        if (!isMatched && !std::binary_search(names.begin(), names.end(), text))
            diagnostics.push_back(
                {propertyPath.path(),
                 missingNameMessage(property.nameCategory, text) + didYouMean(text, names)});
        if (!isLocal)
            known.clear();
    });

    for (auto& failure : model::findFailedExpressions(object, 0))
        diagnostics.push_back(std::move(failure));
    return diagnostics;
}

void renameEverywhere(const AuthoringRegistry& registry, model::Document& document,
                      const model::ObjectId& id, const model::PropertyPath& declaration,
                      const std::string& name) {
    const model::NameCategory category = declaration.property().nameCategory;
    const model::Value old = document.at(id).value(declaration);
    const auto usesNames = [&](const model::Object& object) {
        const std::vector<model::PropertyPath> references =
            model::propertyPathsOfType(object, model::ValueType::Reference);
        return object.id == id ||
               std::any_of(references.begin(), references.end(),
                           [&](const model::PropertyPath& propertyPath) {
                               return object.value(propertyPath) == model::Value(id);
                           });
    };

    document.modify(id, [&](model::Object& object) { object.setValue(declaration, name); });
    const std::vector<std::string> remaining =
        availableNamesFor(registry, document, document.at(id), declaration);
    if (old == model::Value("") ||
        std::binary_search(remaining.begin(), remaining.end(), old.as<std::string>()))
        return;
    for (const model::ObjectPtr& user : std::vector(document.objects())) {
        for (const model::PropertyPath& propertyPath :
             usesNames(*user) ? model::propertyPathsOfType(*user, model::ValueType::Text)
                              : std::vector<model::PropertyPath>()) {
            if (propertyPath.property().nameCategory == category &&
                user->value(propertyPath) == old)
                document.modify(
                    user->id, [&](model::Object& object) { object.setValue(propertyPath, name); });
        }
    }
}

} // namespace ember::authoring
