#include "model/object.h"

#include "core/text.h"

#include <algorithm>
#include <utility>

namespace ember::model {
namespace {

void collectPropertyPaths(const PropertyPath& propertyPath, const Value& value, ValueType type,
                          std::vector<PropertyPath>& found) {
    const Property& property = propertyPath.property();
    if (property.type == type) {
        found.push_back(propertyPath);
        return;
    }
    const auto& entries = value.as<Values>();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (containsValueType(property.child(i), type))
            collectPropertyPaths(propertyPath.child(i), entries[i], type, found);
    }
}

Ticks firstTrackDifference(const Object& a, const Object& b,
                           const std::function<bool(const PropertyPath&)>& isCompared) {
    for (const auto& [path, channel] : b.channels()) {
        if (isCompared(channel.propertyPath) && !a.track(path))
            return distantPast;
    }

    Ticks first = distantFuture;
    for (const auto& [path, channel] : a.channels()) {
        const Track* other = b.track(path);
        if (isCompared(channel.propertyPath))
            first = std::min(first, other ? firstDifference(*channel.track, *other) : distantPast);
    }
    return first;
}

} // namespace

void Object::setValue(const PropertyPath& propertyPath, const Value& value) {
    propertyPath.write(partAddress(propertyPath.root().part), value);
    if (const std::optional<PropertyPath> name = deletedNamePathOf(kind(), propertyPath);
        name && value != Value(""))
        setValue(*name, "");
}

bool Object::hasTag(std::string_view tag) const {
    return std::find(identity.tags.begin(), identity.tags.end(), tag) != identity.tags.end();
}

bool Object::applies(const Property& property) const {
    return property.appliesTo(partAddress(property.part));
}

const Track* Object::track(const std::string& path) const {
    const auto found = channels_.find(path);
    return found == channels_.end() ? nullptr : found->second.track.get();
}

void Object::setTrack(const PropertyPath& propertyPath, Track track) {
    channels_.insert_or_assign(
        propertyPath.path(),
        Channel{propertyPath, std::make_shared<const Track>(std::move(track))});
    rebuildKeyedAxes();
}

void Object::removeTrack(const std::string& path) {
    channels_.erase(path);
    rebuildKeyedAxes();
}

void Object::rebuildKeyedAxes() {
    static const std::map<std::string, glm::dvec3 LocalTransform::*> vectors{
        {"position", &LocalTransform::position},
        {"rotation", &LocalTransform::rotation},
        {"scale", &LocalTransform::scale},
        {"pivot", &LocalTransform::pivot},
        {"shear", &LocalTransform::shear}};
    keyedAxes_.clear();
    for (const auto& [path, channel] : channels_) {
        const Property& root = channel.propertyPath.root();
        const auto vector = vectors.find(root.key);
        if (vector == vectors.end() || !channel.propertyPath.component() ||
            !channel.track->unmodifiedCurve())
            return;
        keyedAxes_.push_back({*channel.track->unmodifiedCurve(), &root, vector->second,
                              *channel.propertyPath.component()});
    }
}

Transform Object::transformAt(Ticks time) const {
    if (!hasOnlyTransformCurves())
        return animated(transform, ObjectPart::Transform, time);

    Transform result = transform;
    static_cast<LocalTransform&>(result) = localTransformAt(time);
    return result;
}

LocalTransform Object::localTransformAt(Ticks time) const {
    LocalTransform result = static_cast<const LocalTransform&>(transform);
    for (const KeyedAxis& each : keyedAxes_)
        (result.*each.vector)[each.axis] = each.property->clamped(each.curve.valueAt(time));
    return result;
}

void Object::prefetch(Ticks time) const {
    for (const KeyedAxis& each : keyedAxes_)
        each.curve.prefetch(time);
}

bool Object::visibleAt(Ticks time) const {
    return hasOnlyTransformCurves() ? identity.visible
                                    : animated(identity, ObjectPart::Identity, time).visible;
}

bool Object::hasTrackIn(ObjectPart part) const {
    return std::any_of(channels_.begin(), channels_.end(), [part](const auto& entry) {
        return entry.second.propertyPath.root().part == part;
    });
}

Value Object::valueAt(const PropertyPath& propertyPath, Ticks time) const {
    return sampleValue(propertyPath, time, &Track::keyedValueAt);
}

Value Object::evaluatedValueAt(const PropertyPath& propertyPath, Ticks time) const {
    return sampleValue(propertyPath, time, &Track::valueAt);
}

Value Object::sampleValue(const PropertyPath& propertyPath, Ticks time,
                          TrackSampler sampler) const {
    const Property& root = propertyPath.root();
    Value rootValue = root.get(partAddress(root.part));
    for (const auto& [path, channel] : channels_) {
        if (channel.propertyPath.overlaps(propertyPath))
            channel.propertyPath.writeToRoot(rootValue, channel.propertyPath.fromKey(std::invoke(
                                                            sampler, *channel.track, time)));
    }
    return propertyPath.readFromRoot(rootValue);
}

Object Object::snapshotAt(Ticks time) const {
    Object snapshot(id, *kind_);
    snapshot.identity = identity;
    snapshot.transform = transform;
    snapshot.settings = settings;
    for (const ObjectPart part :
         {ObjectPart::Identity, ObjectPart::Transform, ObjectPart::Settings})
        applyTracks(snapshot.partAddress(part), part, time, &Track::keyedValueAt);
    return snapshot;
}

bool Object::operator==(const Object& other) const {
    const auto sameValue = [&](const Property& property) {
        return property.get(partAddress(property.part)) ==
               property.get(other.partAddress(property.part));
    };
    const auto sameTrack = [](const auto& a, const auto& b) {
        return a.first == b.first &&
               (a.second.track == b.second.track || *a.second.track == *b.second.track);
    };
    return id == other.id && kind_ == other.kind_ && drivers == other.drivers &&
           std::all_of(kind_->properties.begin(), kind_->properties.end(), sameValue) &&
           std::equal(channels_.begin(), channels_.end(), other.channels_.begin(),
                      other.channels_.end(), sameTrack);
}

const void* Object::partAddress(ObjectPart part) const {
    if (part == ObjectPart::Identity)
        return &identity;
    if (part == ObjectPart::Transform)
        return &transform;
    return kind_->settingsAddress(settings);
}

void* Object::partAddress(ObjectPart part) {
    return const_cast<void*>(std::as_const(*this).partAddress(part));
}

/// A property's channels are adjacent, so each property is read and written once.
void Object::applyTracks(void* target, ObjectPart part, Ticks time, TrackSampler sampler) const {
    if (part != ObjectPart::Transform && hasOnlyTransformCurves())
        return;
    for (auto entry = channels_.begin(); entry != channels_.end();) {
        const Property& root = entry->second.propertyPath.root();
        if (root.part != part) {
            ++entry;
            continue;
        }
        Value rootValue = root.get(target);
        for (; entry != channels_.end() && &entry->second.propertyPath.root() == &root; ++entry) {
            const auto& [propertyPath, track] = entry->second;
            propertyPath.writeToRoot(rootValue,
                                     propertyPath.fromKey(std::invoke(sampler, *track, time)));
        }
        root.set(target, rootValue);
    }
}

std::optional<PropertyPath> deletedNamePathOf(const Kind& kind, const PropertyPath& reference) {
    const std::string& key = reference.property().deletedNameKey;
    if (key.empty())
        return std::nullopt;
    return *PropertyPath::find(kind,
                               reference.path().substr(0, reference.path().rfind('.') + 1) + key);
}

const std::string& iconOf(const Object& object) {
    const std::vector<ObjectTemplate>& templates = object.kind().templates;
    const Properties& all = object.kind().properties;
    const Property* firstKindProperty =
        all.size() > commonProperties().size() ? &all[commonProperties().size()] : nullptr;
    const auto named =
        std::find_if(templates.begin(), templates.end(), [&](const ObjectTemplate& objectTemplate) {
            return firstKindProperty &&
                   object.value(PropertyPath(*firstKindProperty)) == Value(objectTemplate.icon);
        });
    return (named == templates.end() ? templates.front() : *named).icon;
}

std::string propertyLabelOf(const Object& object, const PropertyPath& propertyPath) {
    return propertyPath.root().type == ValueType::List
               ? propertyPath.labelWithTitles(object.value(PropertyPath(propertyPath.root())))
               : propertyPath.label();
}

std::string propertyLabelOf(const Object& object, const std::string& path) {
    const Result<PropertyPath> propertyPath = PropertyPath::find(object.kind(), path);
    return propertyPath ? propertyLabelOf(object, *propertyPath) : labelFor(path);
}

std::vector<PropertyPath> propertyPathsOfType(const Object& object, ValueType type) {
    std::vector<PropertyPath> found;
    for (const Property& property : object.kind().properties) {
        if (containsValueType(property, type)) {
            const PropertyPath propertyPath(property);
            collectPropertyPaths(propertyPath, object.value(propertyPath), type, found);
        }
    }
    return found;
}

bool Object::isKeyed(const PropertyPath& propertyPath) const {
    return std::ranges::any_of(channels_, [&](const auto& entry) {
        return entry.second.propertyPath.isWithin(propertyPath);
    });
}

bool Object::hasTrackOn(const void* member, ObjectPart part) const {
    return std::ranges::any_of(channels_, [&](const auto& entry) {
        const Property& property = entry.second.propertyPath.root();
        return property.part == part && property.address(partAddress(part)) == member;
    });
}

Ticks firstDifference(const Object& a, const Object& b, const PropertyFilter& isCompared) {
    if (&a == &b)
        return distantFuture;
    for (const Property& property : a.kind().properties) {
        const PropertyPath propertyPath(property);
        if (isCompared(property) && a.value(propertyPath) != b.value(propertyPath))
            return distantPast;
    }
    return firstTrackDifference(
        a, b, [&](const PropertyPath& channel) { return isCompared(channel.root()); });
}

Ticks firstDifference(const Object& a, const Object& b, const PropertyPath& propertyPath) {
    if (&a == &b)
        return distantFuture;
    if (a.value(propertyPath) != b.value(propertyPath))
        return distantPast;
    return firstTrackDifference(
        a, b, [&](const PropertyPath& channel) { return channel.overlaps(propertyPath); });
}

} // namespace ember::model
