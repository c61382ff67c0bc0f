#include "authoring/names.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ember {
namespace {

using VisitText = std::function<void(const Slot&, const std::string&)>;

bool holdsNamesOrCode(const Property& property) {
    return property.names != Named::Nothing || property.isCode ||
           std::any_of(property.fields.begin(), property.fields.end(), holdsNamesOrCode);
}

void visitTextsIn(const Object& object, const Slot& slot, const Value& value,
                  const VisitText& visit) {
    const Property& property = slot.property();
    if (property.fields.empty()) {
        if (!value.as<std::string>().empty())
            visit(slot, value.as<std::string>());
        return;
    }
    for (std::size_t i = 0; i < value.as<Values>().size(); ++i) {
        if (holdsNamesOrCode(property.child(i)) && object.appliesIn(value, property.child(i)))
            visitTextsIn(object, slot.child(i), value.as<Values>()[i], visit);
    }
}

/// Visits the names and scripts that are not empty and have an effect.
void visitTexts(const Object& object, const VisitText& visit) {
    for (const Property& property : object.kind().properties) {
        if (holdsNamesOrCode(property) && object.applies(property))
            visitTextsIn(object, Slot(property), object.value(Slot(property)), visit);
    }
}

/// The object that declares the names for a property. For an attachment, a pin or a start event,
/// that is another object.
const Object* speakerOf(const Document& document, const Object& object, const Slot& slot) {
    if (slot.path() == "cue")
        return document.follow(object.transform.cuedBy);
    const Result<Slot> holder =
        Slot::find(object.kind(), slot.path().substr(0, slot.path().rfind('.')) + ".to");
    return holder && holder->property().type == ValueType::Reference
               ? document.follow(object.value(*holder).as<std::string>())
               : &object;
}

std::set<std::string> namesInScene(const AuthoringRegistry& registry, const Document& document,
                                   Named sort) {
    std::set<std::string> names;
    for (const ObjectPtr& object : document.objects()) {
        const std::vector<std::string> own =
            sort == Named::Tag ? object->identity.tags
                               : registry.of(*object).vocabulary(document, *object, sort);
        names.insert(own.begin(), own.end());
    }
    return names;
}

std::string missing(Named sort, const std::string& name) {
    if (sort == Named::Event)
        return "nothing sends the event " + inQuotes(name);
    if (sort == Named::Tag)
        return "nothing has the tag " + inQuotes(name);
    if (sort == Named::Marker)
        return "the timeline has no marker named " + inQuotes(name);
    constexpr std::array nouns{"state", "variable", "joint", "clip", "morph"};
    return fmt::format("there is no {} named {}",
                       nouns.at(static_cast<int>(sort) - static_cast<int>(Named::State)),
                       inQuotes(name));
}

} // namespace

std::vector<std::string> namesFor(const AuthoringRegistry& registry, const Document& document,
                                  const Object& object, const Slot& slot) {
    const Named sort = slot.property().names;
    std::set<std::string> names;
    if (sort == Named::Marker) {
        for (const Marker& marker : document.settings().markers)
            names.insert(marker.name);
    } else if (slot.root().part == Part::Settings && (sort == Named::Tag || sort == Named::Event)) {
        names = namesInScene(registry, document, sort);
    } else if (const Object* speaker = speakerOf(document, object, slot)) {
        const std::vector<std::string> own =
            speaker == &object ? registry.of(object).choices(document, object, slot)
                               : registry.of(*speaker).vocabulary(document, *speaker, sort);
        names.insert(own.begin(), own.end());
    }
    names.erase("");
    return {names.begin(), names.end()};
}

Diagnostics doubtsAboutTexts(const AuthoringRegistry& registry, const Document& document,
                             const Object& object) {
    Diagnostics doubts;
    std::map<Named, std::vector<std::string>> known;
    visitTexts(object, [&](const Slot& slot, const std::string& text) {
        const Property& property = slot.property();
        if (property.isCode) {
            if (const std::optional<ScriptError> error = property.check(text))
                doubts.push_back({slot.path(), error->describe()});
            for (const std::string& event : literalsIn(text, "heard")) {
                if (!namesInScene(registry, document, Named::Event).contains(event))
                    doubts.push_back({slot.path(), missing(Named::Event, event)});
            }
            return;
        }
        if (property.declares || property.suggests)
            return;
        const bool isOwn =
            slot.root().part == Part::Settings && speakerOf(document, object, slot) == &object;
        if (!isOwn || !known.contains(property.names))
            known[property.names] = namesFor(registry, document, object, slot);
        const std::vector<std::string>& names = known[property.names];
        if (!std::binary_search(names.begin(), names.end(), text))
            doubts.push_back(
                {slot.path(), missing(property.names, text) + suggestion(text, names)});
        if (!isOwn)
            known.clear();
    });

    for (auto& failure : failedExpressions(object, 0))
        doubts.push_back(std::move(failure));
    return doubts;
}

void renameEverywhere(const AuthoringRegistry& registry, Document& document, const ObjectId& id,
                      const Slot& declaration, const std::string& name) {
    const Named sort = declaration.property().names;
    const Value old = document.at(id).value(declaration);
    const auto isUser = [&](const Object& object) {
        const std::vector<Slot> references = slotsOfType(object, ValueType::Reference);
        return object.id == id ||
               std::any_of(references.begin(), references.end(),
                           [&](const Slot& slot) { return object.value(slot) == Value(id); });
    };

    document.modify(id, [&](Object& object) { object.setValue(declaration, name); });
    const std::vector<std::string> left =
        namesFor(registry, document, document.at(id), declaration);
    if (old == Value("") || std::binary_search(left.begin(), left.end(), old.as<std::string>()))
        return;
    for (const ObjectPtr& user : std::vector(document.objects())) {
        for (const Slot& slot :
             isUser(*user) ? slotsOfType(*user, ValueType::Text) : std::vector<Slot>()) {
            if (slot.property().names == sort && user->value(slot) == old)
                document.modify(user->id, [&](Object& object) { object.setValue(slot, name); });
        }
    }
}

} // namespace ember
