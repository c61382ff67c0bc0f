#include "model/object.h"

#include <algorithm>
#include <utility>

namespace ember {
namespace {

void collectSlots(const Slot& slot, const Value& value, ValueType type, std::vector<Slot>& found) {
    const Property& property = slot.property();
    if (property.type == type) {
        found.push_back(slot);
        return;
    }
    const auto& entries = value.as<Values>();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (contains(property.child(i), type))
            collectSlots(slot.child(i), entries[i], type, found);
    }
}

} // namespace

void Object::setValue(const Slot& slot, const Value& value) {
    slot.write(owner(slot.root().part), value);
}

bool Object::applies(const Property& property) const {
    return property.appliesTo(owner(property.part));
}

const Track* Object::track(const std::string& path) const {
    const auto found = channels_.find(path);
    return found == channels_.end() ? nullptr : found->second.track.get();
}

void Object::setTrack(const Slot& slot, Track track) {
    channels_.insert_or_assign(slot.path(),
                               Channel{slot, std::make_shared<const Track>(std::move(track))});
}

bool Object::isKeyed(Part part) const {
    return std::any_of(channels_.begin(), channels_.end(),
                       [part](const auto& entry) { return entry.second.slot.root().part == part; });
}

Value Object::valueAt(const Slot& slot, Ticks time) const {
    const auto overlaps = [&](const auto& entry) {
        return entry.second.slot.isWithin(slot) || slot.isWithin(entry.second.slot);
    };
    return std::any_of(channels_.begin(), channels_.end(), overlaps) ? frozenAt(time).value(slot)
                                                                     : value(slot);
}

Object Object::frozenAt(Ticks time) const {
    Object frozen(id, *kind_);
    frozen.identity = identity;
    frozen.transform = transform;
    frozen.settings = settings;
    for (const auto& [path, channel] : channels_)
        frozen.setValue(channel.slot, channel.slot.fromKey(channel.track->keyedValueAt(time)));
    return frozen;
}

bool Object::operator==(const Object& other) const {
    const auto sameValue = [&](const Property& property) {
        return property.get(owner(property.part)) == property.get(other.owner(property.part));
    };
    const auto sameTrack = [](const auto& a, const auto& b) {
        return a.first == b.first &&
               (a.second.track == b.second.track || *a.second.track == *b.second.track);
    };
    return id == other.id && kind_ == other.kind_ &&
           std::all_of(kind_->properties.begin(), kind_->properties.end(), sameValue) &&
           std::equal(channels_.begin(), channels_.end(), other.channels_.begin(),
                      other.channels_.end(), sameTrack);
}

const void* Object::owner(Part part) const {
    if (part == Part::Identity)
        return &identity;
    if (part == Part::Transform)
        return &transform;
    return kind_->addressOf(settings);
}

void* Object::owner(Part part) {
    return const_cast<void*>(std::as_const(*this).owner(part));
}

void Object::applyTracks(void* target, Part part, Ticks time) const {
    for (const auto& [path, channel] : channels_) {
        if (channel.slot.root().part == part)
            channel.slot.write(target, channel.slot.fromKey(channel.track->valueAt(time)));
    }
}

const std::string& iconOf(const Object& object) {
    const std::vector<Starter>& starters = object.kind().starters;
    const Properties& all = object.kind().properties;
    const Property* form =
        all.size() > commonProperties().size() ? &all[commonProperties().size()] : nullptr;
    const auto named = std::find_if(starters.begin(), starters.end(), [&](const Starter& starter) {
        return form && object.value(Slot(*form)) == Value(starter.icon);
    });
    return (named == starters.end() ? starters.front() : *named).icon;
}

std::vector<Slot> slotsOfType(const Object& object, ValueType type) {
    std::vector<Slot> found;
    for (const Property& property : object.kind().properties) {
        if (contains(property, type)) {
            const Slot slot(property);
            collectSlots(slot, object.value(slot), type, found);
        }
    }
    return found;
}

} // namespace ember
