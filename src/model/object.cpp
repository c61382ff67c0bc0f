#include "model/object.h"

#include "core/text.h"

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
    if (const std::optional<Slot> name = lostNameOf(kind(), slot); name && value != Value(""))
        setValue(*name, "");
}

bool Object::hasTag(std::string_view tag) const {
    return std::find(identity.tags.begin(), identity.tags.end(), tag) != identity.tags.end();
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
    listKeyedAxes();
}

void Object::removeTrack(const std::string& path) {
    channels_.erase(path);
    listKeyedAxes();
}

void Object::listKeyedAxes() {
    static const std::map<std::string, glm::dvec3 LocalTransform::*> vectors{
        {"position", &LocalTransform::position},
        {"rotation", &LocalTransform::rotation},
        {"scale", &LocalTransform::scale},
        {"pivot", &LocalTransform::pivot},
        {"shear", &LocalTransform::shear}};
    axes_.clear();
    for (const auto& [path, channel] : channels_) {
        const Property& root = channel.slot.root();
        const auto vector = vectors.find(root.key);
        if (vector == vectors.end() || !channel.slot.component() || !channel.track->plainCurve())
            return;
        axes_.push_back(
            {*channel.track->plainCurve(), &root, vector->second, *channel.slot.component()});
    }
}

Transform Object::transformAt(Ticks time) const {
    if (!isPlainlyKeyed())
        return animated(transform, Part::Transform, time);

    Transform moved = transform;
    static_cast<LocalTransform&>(moved) = plainLocalAt(time);
    return moved;
}

LocalTransform Object::plainLocalAt(Ticks time) const {
    LocalTransform moved = static_cast<const LocalTransform&>(transform);
    for (const KeyedAxis& each : axes_)
        (moved.*each.vector)[each.axis] = each.property->limited(each.curve.valueAt(time));
    return moved;
}

void Object::prefetch(Ticks time) const {
    for (const KeyedAxis& each : axes_)
        each.curve.prefetch(time);
}

bool Object::visibleAt(Ticks time) const {
    return isPlainlyKeyed() ? identity.visible : animated(identity, Part::Identity, time).visible;
}

bool Object::isKeyed(Part part) const {
    return std::any_of(channels_.begin(), channels_.end(),
                       [part](const auto& entry) { return entry.second.slot.root().part == part; });
}

Value Object::valueAt(const Slot& slot, Ticks time) const {
    const Property& root = slot.root();
    Value whole = root.get(owner(root.part));
    for (const auto& [path, channel] : channels_) {
        if (channel.slot.isWithin(slot) || slot.isWithin(channel.slot))
            channel.slot.writeWithin(whole,
                                     channel.slot.fromKey(channel.track->keyedValueAt(time)));
    }
    return slot.readWithin(whole);
}

Object Object::frozenAt(Ticks time) const {
    Object frozen(id, *kind_);
    frozen.identity = identity;
    frozen.transform = transform;
    frozen.settings = settings;
    for (const Part part : {Part::Identity, Part::Transform, Part::Settings})
        applyTracks(frozen.owner(part), part, time, &Track::keyedValueAt);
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

/// A property's channels are adjacent, so each property is read and written once.
void Object::applyTracks(void* target, Part part, Ticks time, Reading reading) const {
    if (part != Part::Transform && isPlainlyKeyed())
        return;
    for (auto entry = channels_.begin(); entry != channels_.end();) {
        const Property& root = entry->second.slot.root();
        if (root.part != part) {
            ++entry;
            continue;
        }
        Value whole = root.get(target);
        for (; entry != channels_.end() && &entry->second.slot.root() == &root; ++entry) {
            const auto& [slot, track] = entry->second;
            slot.writeWithin(whole, slot.fromKey(std::invoke(reading, *track, time)));
        }
        root.set(target, whole);
    }
}

std::optional<Slot> lostNameOf(const Kind& kind, const Slot& reference) {
    const std::string& key = reference.property().leavesNameIn;
    if (key.empty())
        return std::nullopt;
    return *Slot::find(kind, reference.path().substr(0, reference.path().rfind('.') + 1) + key);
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

std::string labelIn(const Object& object, const Slot& slot) {
    return slot.root().type == ValueType::List ? slot.labelWithin(object.value(Slot(slot.root())))
                                               : slot.label();
}

std::string labelIn(const Object& object, const std::string& path) {
    const Result<Slot> slot = Slot::find(object.kind(), path);
    return slot ? labelIn(object, *slot) : labelFor(path);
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

bool Object::isKeyed(const Slot& slot) const {
    return std::ranges::any_of(channels_,
                               [&](const auto& entry) { return entry.second.slot.isWithin(slot); });
}

bool Object::drives(const void* member, Part part) const {
    return std::ranges::any_of(channels_, [&](const auto& entry) {
        const Property& property = entry.second.slot.root();
        return property.part == part && property.address(owner(part)) == member;
    });
}

} // namespace ember
