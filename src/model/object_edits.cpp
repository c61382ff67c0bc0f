#include "model/object_edits.h"

#include "core/text.h"
#include "model/key_edits.h"

#include <algorithm>
#include <set>

namespace ember {
namespace {

/// Generates unique names: "Sparks", "Sparks 2", "Sparks 3".
class FreshWords {
public:
    explicit FreshWords(char separator) : separator_(separator) {}

    void reserve(const std::string& word) { taken_.insert(word); }

    std::string take(const std::string& wanted) {
        const std::size_t last = wanted.find_last_not_of("0123456789");
        const bool numbered = last < wanted.size() - 1 && wanted[last] == separator_;
        const std::string stem = (numbered ? wanted.substr(0, last) : wanted) + separator_;

        std::string word = wanted;
        int& number = lastNumbers_.try_emplace(stem, 1).first->second;
        while (!taken_.insert(word).second)
            word = stem + std::to_string(++number);
        return word;
    }

private:
    char separator_;
    std::set<std::string> taken_;
    std::map<std::string, int> lastNumbers_;
};

bool hasAncestorIn(const Document& document, const Object& object, const std::set<ObjectId>& ids) {
    for (const Object* up = document.parentOf(object); up; up = document.parentOf(*up)) {
        if (ids.contains(up->id))
            return true;
    }
    return false;
}

bool accepts(const Property& reference, const Object* target) {
    return target && target->kind().hasRole(reference.role);
}

/// `before` is the document from before the targets were removed, which still has their names.
void clearDanglingReferences(Document& document, const ObjectId& id, const Document& before) {
    for (const Slot& slot : slotsOfType(document.at(id), ValueType::Reference)) {
        const ObjectId target = document.at(id).value(slot).as<std::string>();
        if (target.empty() || accepts(slot.property(), document.find(target)))
            continue;
        document.modify(id, [&](Object& object) {
            object.setValue(slot, "");
            const Object* lost = before.find(target);
            if (const std::optional<Slot> name = lostNameOf(object.kind(), slot))
                object.setValue(*name, lost ? lost->displayName() : target);
        });
    }
}

void moveTracks(Object& object, const Slot& from, const Slot& to) {
    const std::map<std::string, Channel> channels = object.channels();
    for (const auto& [path, channel] : channels) {
        if (channel.slot.isWithin(from)) {
            object.removeTrack(path);
            object.setTrack(*Slot::find(object.kind(), to.path() + path.substr(from.path().size())),
                            *channel.track);
        }
    }
}

} // namespace

std::vector<ObjectPtr> withDescendants(const Document& document, const ObjectIds& ids) {
    const std::set<ObjectId> chosen(ids.begin(), ids.end());
    std::vector<ObjectPtr> found;
    for (const ObjectPtr& object : document.objects()) {
        if (chosen.contains(object->id) || hasAncestorIn(document, *object, chosen))
            found.push_back(object);
    }
    return found;
}

ObjectIds topmost(const Document& document, const ObjectIds& ids) {
    const std::set<ObjectId> chosen(ids.begin(), ids.end());
    ObjectIds tops;
    std::copy_if(ids.begin(), ids.end(), std::back_inserter(tops), [&](const ObjectId& id) {
        return !hasAncestorIn(document, document.at(id), chosen);
    });
    return tops;
}

ObjectId addObject(Document& document, const Kind& kind, const Starter& starter) {
    auto object = std::make_shared<Object>(lowercase(starter.label), kind);
    object->identity.name = starter.label;
    object->settings = starter.settings;
    object->transform.position = starter.position;
    object->transform.rotation = starter.rotation;
    return insertCopies(document, {object}).front();
}

ObjectId addObject(Document& document, const Registry& kinds, Need need) {
    for (const Kind* kind : kinds.kinds()) {
        if (const Starter* starter = kind->starterFor(need))
            return addObject(document, *kind, *starter);
    }
    throw std::logic_error("no kind meets the need");
}

ObjectIds insertCopies(Document& document, const std::vector<ObjectPtr>& originals) {
    FreshWords ids('-');
    FreshWords names(' ');
    for (const ObjectPtr& object : document.objects()) {
        ids.reserve(object->id);
        names.reserve(object->displayName());
    }

    ObjectIds added;
    std::map<ObjectId, ObjectId> copyOf;
    for (const ObjectPtr& original : originals) {
        added.push_back(ids.take(original->id));
        copyOf[original->id] = added.back();
    }

    std::vector<ObjectPtr> objects = document.objects();
    for (const ObjectPtr& original : originals) {
        auto copy = std::make_shared<Object>(*original);
        copy->id = copyOf[original->id];
        if (!copy->identity.name.empty())
            copy->identity.name = names.take(copy->identity.name);
        for (const Slot& slot : slotsOfType(*copy, ValueType::Reference)) {
            const auto target = copyOf.find(copy->value(slot).as<std::string>());
            if (target != copyOf.end())
                copy->setValue(slot, target->second);
        }
        objects.push_back(std::move(copy));
    }
    document.setObjects(std::move(objects));

    for (const ObjectId& id : added)
        clearDanglingReferences(document, id, document);
    return topmost(document, added);
}

std::vector<Link> linksInto(const Document& document, const std::vector<ObjectPtr>& objects) {
    std::set<ObjectId> targets;
    for (const ObjectPtr& object : objects)
        targets.insert(object->id);

    std::vector<Link> links;
    const auto gather = [&](const Object& holder) {
        for (const Slot& slot : slotsOfType(holder, ValueType::Reference)) {
            const ObjectId target = holder.value(slot).as<std::string>();
            if (targets.contains(target) && !targets.contains(holder.id))
                links.push_back({holder.id, slot.path(), target});
        }
    };
    gather(document.scene());
    for (const ObjectPtr& object : document.objects())
        gather(*object);
    return links;
}

ObjectIds insertCopies(Document& document, const std::vector<ObjectPtr>& originals,
                       const std::vector<Link>& links) {
    const std::size_t firstCopy = document.objects().size();
    ObjectIds added = insertCopies(document, originals);
    for (const Link& link : links) {
        const Object* holder = document.find(link.holder);
        const Result<Slot> slot = holder ? Slot::find(holder->kind(), link.path) : Error{};
        if (!slot || !holder->has(*slot) || holder->value(*slot) != Value(""))
            continue;
        const auto original = std::ranges::find(originals, link.target, &Object::id);
        const ObjectId copy = document.objects()[firstCopy + (original - originals.begin())]->id;
        document.modify(link.holder, [&](Object& object) {
            object.setValue(*slot, copy);
            if (const std::optional<Slot> name = lostNameOf(object.kind(), *slot))
                object.setValue(*name, "");
        });
    }
    return added;
}

void removeObjects(Document& document, const ObjectIds& ids) {
    const Document before = document;
    const std::vector<ObjectPtr> doomed = withDescendants(document, ids);
    const std::set<ObjectPtr> removed(doomed.begin(), doomed.end());
    std::vector<ObjectPtr> objects = document.objects();
    std::erase_if(objects, [&](const ObjectPtr& object) { return removed.contains(object); });
    document.setObjects(objects);

    clearDanglingReferences(document, sceneId, before);
    for (const ObjectPtr& object : objects)
        clearDanglingReferences(document, object->id, before);
}

void reorder(Document& document, const ObjectIds& ids, const ObjectId& next) {
    const std::set<ObjectId> moved(ids.begin(), ids.end());
    const auto isMoved = [&](const ObjectPtr& object) { return moved.contains(object->id); };

    std::vector<ObjectPtr> objects = document.objects();
    const auto place =
        next.empty() ? objects.end() : objects.begin() + static_cast<long>(document.indexOf(next));
    std::stable_partition(objects.begin(), place, std::not_fn(isMoved));
    std::stable_partition(place, objects.end(), isMoved);
    document.setObjects(std::move(objects));
}

bool insertListEntry(Object& object, const Slot& list, std::size_t index) {
    Values entries = object.value(list).as<Values>();
    if (entries.size() == longestList)
        return false;

    index = std::min(index, entries.size());
    for (std::size_t i = entries.size(); i > index; --i)
        moveTracks(object, list.child(i - 1), list.child(i));
    entries.insert(entries.begin() + static_cast<long>(index), list.property().element().initial);
    object.setValue(list, entries);
    return true;
}

void raiseListEntry(Object& object, const Slot& list, std::size_t index) {
    Values entries = object.value(list).as<Values>();
    if (index == 0 || index >= entries.size())
        return;

    // The index after the last entry is temporary storage for one entry's tracks.
    moveTracks(object, list.child(index), list.child(entries.size()));
    moveTracks(object, list.child(index - 1), list.child(index));
    moveTracks(object, list.child(entries.size()), list.child(index - 1));
    std::swap(entries[index - 1], entries[index]);
    object.setValue(list, entries);
}

void removeListEntry(Object& object, const Slot& list, std::size_t index) {
    Values entries = object.value(list).as<Values>();
    if (index >= entries.size())
        return;

    removeTracks(object, list.child(index), 0);
    for (std::size_t i = index + 1; i < entries.size(); ++i)
        moveTracks(object, list.child(i), list.child(i - 1));
    entries.erase(entries.begin() + static_cast<long>(index));
    object.setValue(list, entries);
}

} // namespace ember
