#include "model/object_edits.h"

#include "core/text.h"
#include "model/key_edits.h"
#include "model/named_objects.h"
#include "model/named_paths.h"

#include <algorithm>
#include <set>

namespace ember::model {
namespace {

/// Generates unique names: "Sparks", "Sparks 2", "Sparks 3".
class UniqueNameGenerator {
public:
    explicit UniqueNameGenerator(char separator) : separator_(separator) {}

    void reserve(const std::string& name) { taken_.insert(name); }

    std::string makeUnique(const std::string& desired) {
        const std::size_t last = desired.find_last_not_of("0123456789");
        const bool numbered = last < desired.size() - 1 && desired[last] == separator_;
        const std::string stem = (numbered ? desired.substr(0, last) : desired) + separator_;

        std::string name = desired;
        int& number = lastNumbers_.try_emplace(stem, 1).first->second;
        while (!taken_.insert(name).second)
            name = stem + std::to_string(++number);
        return name;
    }

private:
    char separator_;
    std::set<std::string> taken_;
    std::map<std::string, int> lastNumbers_;
};

bool hasAncestorIn(const Document& document, const Object& object, const std::set<ObjectId>& ids) {
    for (const Object* ancestor = document.parentOf(object); ancestor;
         ancestor = document.parentOf(*ancestor)) {
        if (ids.contains(ancestor->id))
            return true;
    }
    return false;
}

bool acceptsReferenceTarget(const Property& reference, const Object* target) {
    return target && target->kind().hasRole(reference.role);
}

/// `before` is the document from before the targets were removed, which still has their names.
void clearDanglingReferences(Document& document, const ObjectId& id, const Document& before) {
    for (const PropertyPath& propertyPath :
         propertyPathsOfType(document.at(id), ValueType::Reference)) {
        const ObjectId target = document.at(id).value(propertyPath).as<std::string>();
        if (target.empty() ||
            acceptsReferenceTarget(propertyPath.property(), document.find(target)))
            continue;
        document.modify(id, [&](Object& object) {
            object.setValue(propertyPath, "");
            const Object* deleted = before.find(target);
            if (const std::optional<PropertyPath> name =
                    deletedNamePathOf(object.kind(), propertyPath))
                object.setValue(*name, deleted ? deleted->displayName() : target);
        });
    }
}

/// Removes the tracks and drivers of a list entry.
void clearEntryAnimation(Object& object, const PropertyPath& entry) {
    removeTracks(object, entry, 0);
    // A parameter's drivers are stored by its name, and not by its index.
    if (!entry.root().isMap)
        removeDrivers(object, entry);
}

/// Replaces the tracks and drivers of the entry `to` by those that `from` has in `source`.
void copyEntryAnimation(const Object& source, const PropertyPath& from, Object& object,
                        const PropertyPath& to) {
    clearEntryAnimation(object, to);
    for (const auto& [path, channel] : source.channels()) {
        if (channel.propertyPath.isWithin(from))
            object.setTrack(channel.propertyPath.inOtherEntry(from, to), *channel.track);
    }
    for (const auto& [path, code] : source.drivers) {
        if (!from.root().isMap && isPathWithin(path, from.path()))
            object.drivers[to.path() + path.substr(from.path().size())] = code;
    }
}

} // namespace

std::vector<ObjectPtr> withDescendants(const Document& document, const ObjectIds& ids) {
    const std::set<ObjectId> selected(ids.begin(), ids.end());
    std::vector<ObjectPtr> found;
    for (const ObjectPtr& object : document.objects()) {
        if (selected.contains(object->id) || hasAncestorIn(document, *object, selected))
            found.push_back(object);
    }
    return found;
}

ObjectIds topmostObjects(const Document& document, const ObjectIds& ids) {
    const std::set<ObjectId> selected(ids.begin(), ids.end());
    ObjectIds roots;
    std::copy_if(ids.begin(), ids.end(), std::back_inserter(roots), [&](const ObjectId& id) {
        return !hasAncestorIn(document, document.at(id), selected);
    });
    return roots;
}

ObjectId addObject(Document& document, const Kind& kind, const ObjectTemplate& objectTemplate) {
    auto object = std::make_shared<Object>(lowercase(objectTemplate.label), kind);
    object->identity.name = objectTemplate.label;
    object->settings = objectTemplate.settings;
    object->transform.position = objectTemplate.position;
    object->transform.rotation = objectTemplate.rotation;
    return insertCopies(document, {object}).front();
}

ObjectId addObject(Document& document, const KindRegistry& kinds, TemplateRole role) {
    for (const Kind* kind : kinds.kinds()) {
        if (const ObjectTemplate* objectTemplate = kind->findTemplate(role))
            return addObject(document, *kind, *objectTemplate);
    }
    throw std::logic_error("no template has the role");
}

ObjectIds insertCopies(Document& document, const std::vector<ObjectPtr>& originals) {
    UniqueNameGenerator ids('-');
    UniqueNameGenerator names(' ');
    for (const ObjectPtr& object : document.objects()) {
        ids.reserve(object->id);
        names.reserve(object->displayName());
    }

    ObjectIds added;
    std::map<ObjectId, ObjectId> copyOf;
    for (const ObjectPtr& original : originals) {
        added.push_back(ids.makeUnique(original->id));
        copyOf[original->id] = added.back();
    }

    std::vector<ObjectPtr> objects = document.objects();
    for (const ObjectPtr& original : originals) {
        auto copy = std::make_shared<Object>(*original);
        copy->id = copyOf[original->id];
        if (!copy->identity.name.empty())
            copy->identity.name = names.makeUnique(copy->identity.name);
        for (const PropertyPath& propertyPath : propertyPathsOfType(*copy, ValueType::Reference)) {
            const auto target = copyOf.find(copy->value(propertyPath).as<std::string>());
            if (target != copyOf.end())
                copy->setValue(propertyPath, target->second);
        }
        renameNamedObjects(*copy, copyOf);
        objects.push_back(std::move(copy));
    }
    document.setObjects(std::move(objects));

    for (const ObjectId& id : added)
        clearDanglingReferences(document, id, document);
    return topmostObjects(document, added);
}

std::vector<ObjectReference> findReferencesInto(const Document& document,
                                                const std::vector<ObjectPtr>& objects) {
    std::set<ObjectId> targets;
    for (const ObjectPtr& object : objects)
        targets.insert(object->id);

    std::vector<ObjectReference> links;
    const auto gather = [&](const Object& referrer) {
        for (const PropertyPath& propertyPath :
             propertyPathsOfType(referrer, ValueType::Reference)) {
            const ObjectId target = referrer.value(propertyPath).as<std::string>();
            if (targets.contains(target) && !targets.contains(referrer.id))
                links.push_back({referrer.id, propertyPath.path(), target});
        }
    };
    gather(document.scene());
    for (const ObjectPtr& object : document.objects())
        gather(*object);
    return links;
}

ObjectIds insertCopies(Document& document, const std::vector<ObjectPtr>& originals,
                       const std::vector<ObjectReference>& links) {
    const std::size_t firstCopy = document.objects().size();
    ObjectIds added = insertCopies(document, originals);
    for (const ObjectReference& link : links) {
        const Object* referrer = document.find(link.referrer);
        const Result<PropertyPath> propertyPath =
            referrer ? PropertyPath::find(referrer->kind(), link.path) : Error{};
        if (!propertyPath || !referrer->has(*propertyPath) ||
            referrer->value(*propertyPath) != Value(""))
            continue;
        const auto original = std::ranges::find(originals, link.target, &Object::id);
        const ObjectId copy = document.objects()[firstCopy + (original - originals.begin())]->id;
        document.modify(link.referrer, [&](Object& object) {
            object.setValue(*propertyPath, copy);
            if (const std::optional<PropertyPath> name =
                    deletedNamePathOf(object.kind(), *propertyPath))
                object.setValue(*name, "");
        });
    }
    return added;
}

void removeObjects(Document& document, const ObjectIds& ids) {
    const Document before = document;
    const std::vector<ObjectPtr> toRemove = withDescendants(document, ids);
    const std::set<ObjectPtr> removed(toRemove.begin(), toRemove.end());
    std::vector<ObjectPtr> objects = document.objects();
    std::erase_if(objects, [&](const ObjectPtr& object) { return removed.contains(object); });
    document.setObjects(objects);

    clearDanglingReferences(document, sceneId, before);
    for (const ObjectPtr& object : objects)
        clearDanglingReferences(document, object->id, before);
}

void reorderObjects(Document& document, const ObjectIds& ids, const ObjectId& next) {
    const std::set<ObjectId> moved(ids.begin(), ids.end());
    const auto isMoved = [&](const ObjectPtr& object) { return moved.contains(object->id); };

    std::vector<ObjectPtr> objects = document.objects();
    const auto insertionPoint =
        next.empty() ? objects.end()
                     : objects.begin() + static_cast<std::ptrdiff_t>(document.indexOf(next));
    std::stable_partition(objects.begin(), insertionPoint, std::not_fn(isMoved));
    std::stable_partition(insertionPoint, objects.end(), isMoved);
    document.setObjects(std::move(objects));
}

void insertListEntry(Object& object, const PropertyPath& list, std::size_t index) {
    Values entries = object.value(list).as<Values>();
    index = std::min(index, entries.size());
    const Object before = object;
    for (std::size_t i = entries.size(); i > index; --i)
        copyEntryAnimation(before, list.child(i - 1), object, list.child(i));
    if (index < entries.size())
        clearEntryAnimation(object, list.child(index));
    entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(index),
                   list.property().element().defaultValue);
    object.setValue(list, entries);
}

void moveListEntryUp(Object& object, const PropertyPath& list, std::size_t index) {
    Values entries = object.value(list).as<Values>();
    if (index == 0 || index >= entries.size())
        return;

    const Object before = object;
    copyEntryAnimation(before, list.child(index), object, list.child(index - 1));
    copyEntryAnimation(before, list.child(index - 1), object, list.child(index));
    std::swap(entries[index - 1], entries[index]);
    object.setValue(list, entries);
}

void removeListEntry(Object& object, const PropertyPath& list, std::size_t index) {
    Values entries = object.value(list).as<Values>();
    if (index >= entries.size())
        return;

    const Object before = object;
    for (std::size_t i = index + 1; i < entries.size(); ++i)
        copyEntryAnimation(before, list.child(i), object, list.child(i - 1));
    clearEntryAnimation(object, list.child(entries.size() - 1));
    entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(index));
    object.setValue(list, entries);
}

void removeDrivers(Object& object, const PropertyPath& propertyPath) {
    const std::string path = namedPathOf(object, propertyPath);
    std::erase_if(object.drivers,
                  [&](const auto& driver) { return isPathWithin(driver.first, path); });
}

void setConstantVisibility(Object& object, bool isVisible) {
    const PropertyPath visible = *PropertyPath::find(object.kind(), "visible");
    removeTracks(object, visible, 0);
    removeDrivers(object, visible);
    object.identity.visible = isVisible;
}

std::optional<std::string> findDriverOn(const Object& object, const PropertyPath& propertyPath) {
    if (object.drivers.empty())
        return std::nullopt;
    const std::string path = namedPathOf(object, propertyPath);
    if (object.drivers.contains(path))
        return path;
    for (const auto& [driven, code] : object.drivers) {
        if (isPathWithin(driven, path) || isPathWithin(path, driven))
            return driven;
    }
    return std::nullopt;
}

} // namespace ember::model
