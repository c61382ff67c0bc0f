#pragma once

#include "model/property_path.h"

#include <map>

namespace ember::model {

/// Identifies an object within its scene. Renaming the object does not change its id.
using ObjectId = std::string;

/// Tags the floor, sun or gravity that a preset is shown with, as opposed to the effect itself.
inline const std::string stageTag = "stage";

/// An object's name, place in the hierarchy, visibility and tags.
struct Identity {
    std::string name;
    ObjectId parent;
    bool visible = true;
    std::vector<std::string> tags;
    bool isolated = false; ///< The object and its descendants affect nothing outside.
};

/// A constraint that blends an object towards another object, or towards one of its joints.
struct Attachment {
    ObjectId holder;
    std::string joint{};
    double weight = 1;
    glm::dvec3 offset{0};
    glm::dvec3 rotation{0};
    std::string startEvent{};
};

/// Applies scale, shear, rotation and orientation, in that order and about the pivot; then
/// position.
struct LocalTransform {
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    glm::dquat orientation = geometry::identityRotation;
    glm::dvec3 scale{1};
    glm::dvec3 pivot{0};
    glm::dvec3 shear{0};
};

/// Which of the two forms of rotation the editor shows and edits. It does not change the pose.
enum class RotationMode { Euler, Quaternion };

/// A fixed transform between an object and its parent. Reparenting sets it, so that keys can stay
/// as they are and still give the same motion in the world.
struct ParentOffset {
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    glm::dvec3 scale{1};
    glm::dvec3 shear{0};

    bool operator==(const ParentOffset&) const = default;
};

/// A local transform with its constraints. `sim/pose.h` evaluates it.
struct Transform : LocalTransform {
    RotationMode rotationMode = RotationMode::Euler;
    ParentOffset parentOffset;
    ObjectId followPath;
    double followProgress = 0;
    bool followOrient = true;
    double followBank = 0;
    ObjectId lookAt;
    double lookAtWeight = 1;
    double squash = 0;
    std::vector<Attachment> attachments;
    ObjectId startEventSender;
    std::string startEvent;
};

/// A track and the property that it drives.
struct Channel {
    PropertyPath propertyPath;
    TrackPtr track;
};

/// One object of a scene. It is immutable once a document holds it; an edit changes a copy.
class Object {
public:
    Object(ObjectId objectId, const Kind& kind)
        : id(std::move(objectId)), settings(kind.defaults), kind_(&kind) {}

    ObjectId id;
    Identity identity;
    Transform transform;
    std::any settings; ///< The kind's settings struct.

    /// Lua expressions by the path that files use; see `named_paths.h`. They act once
    /// `sim::resolveDocument` has turned them into values and tracks, and may be invalid until
    /// then.
    std::map<std::string, std::string> drivers;

    const Kind& kind() const { return *kind_; }
    const std::string& displayName() const { return identity.name.empty() ? id : identity.name; }

    bool hasTag(std::string_view tag) const;

    /// These access the stored values, ignoring any tracks.
    bool has(const PropertyPath& propertyPath) const {
        return propertyPath.existsIn(partAddress(propertyPath.root().part));
    }
    Value value(const PropertyPath& propertyPath) const {
        return propertyPath.read(partAddress(propertyPath.root().part));
    }
    void setValue(const PropertyPath& propertyPath, const Value& value);

    template <class Settings>
    const Settings& stored() const {
        return std::any_cast<const Settings&>(settings);
    }
    template <class Settings>
    Settings& stored() {
        return std::any_cast<Settings&>(settings);
    }

    /// Whether one of the kind's properties has any effect with the current values.
    bool applies(const Property& property) const;

    /// Whether a field has any effect in a group that has the given value.
    bool appliesIn(const Value& group, const Property& field) const {
        return field.appliesIn(group, partAddress(ObjectPart::Settings));
    }

    /// Ordered by path, so that a colour's track is applied before those of its components.
    const std::map<std::string, Channel>& channels() const { return channels_; }
    const Track* track(const std::string& path) const;
    void setTrack(const PropertyPath& propertyPath, Track track);
    void removeTrack(const std::string& path);

    /// Whether every track is an unmodified curve on one axis of the position, rotation, scale,
    /// pivot or shear. This is the most common case, and it has a fast path.
    bool hasOnlyTransformCurves() const { return keyedAxes_.size() == channels_.size(); }

    /// Whether any track drives `part`.
    bool isKeyed(ObjectPart part) const { return !channels_.empty() && hasTrackIn(part); }

    /// Whether any track drives the property or a part of it.
    bool isKeyed(const PropertyPath& propertyPath) const;

    /// Whether any track drives a member of the kind's settings, or a part of that member.
    template <class Settings, class Member>
    bool isKeyed(Member Settings::*member) const {
        return !channels_.empty() &&
               hasTrackOn(&(stored<Settings>().*member), ObjectPart::Settings);
    }

    template <class Member>
    bool isKeyed(Member Transform::*member) const {
        return !channels_.empty() && hasTrackOn(&(transform.*member), ObjectPart::Transform);
    }

    /// These return the values that act in the scene, with tracks and their modifiers applied.
    Transform transformAt(Ticks time) const;
    bool visibleAt(Ticks time) const;
    Value evaluatedValueAt(const PropertyPath& propertyPath, Ticks time) const;

    /// The fast path of `transformAt`. It requires `hasOnlyTransformCurves()`.
    LocalTransform localTransformAt(Ticks time) const;

    /// Prefetches the keys that `transformAt` is likely to read.
    void prefetch(Ticks time) const;

    template <class Settings>
    Settings settingsAt(Ticks time) const {
        return animated(stored<Settings>(), ObjectPart::Settings, time);
    }

    /// Updates a copy of the settings to another time, which is faster than making a new copy.
    template <class Settings>
    void reevaluateSettings(Ticks time, Settings& copy) const {
        applyTracks(&copy, ObjectPart::Settings, time);
    }

    /// These return the values that an artist edits, with tracks applied but not their modifiers.
    /// The snapshot has no tracks.
    Value valueAt(const PropertyPath& propertyPath, Ticks time) const;
    Object snapshotAt(Ticks time) const;

    bool operator==(const Object& other) const;

private:
    struct KeyedAxis {
        curves::Curve curve;
        const Property* property;
        glm::dvec3 LocalTransform::*vector;
        int axis;
    };

    void rebuildKeyedAxes();
    bool hasTrackOn(const void* member, ObjectPart part) const;
    bool hasTrackIn(ObjectPart part) const;
    const void* partAddress(ObjectPart part) const;
    void* partAddress(ObjectPart part);
    using TrackSampler = glm::dvec4 (Track::*)(Ticks) const;
    void applyTracks(void* target, ObjectPart part, Ticks time,
                     TrackSampler sampler = &Track::valueAt) const;
    Value sampleValue(const PropertyPath& propertyPath, Ticks time, TrackSampler sampler) const;

    template <class Struct>
    Struct animated(Struct values, ObjectPart part, Ticks time) const {
        applyTracks(&values, part, time);
        return values;
    }

    const Kind* kind_;
    std::map<std::string, Channel> channels_;
    std::vector<KeyedAxis> keyedAxes_; ///< Mirrors `channels_` if `hasOnlyTransformCurves()`.
};

using ObjectPtr = std::shared_ptr<const Object>;

/// The icon of the template whose icon name equals the value of the kind's first own property, as
/// for a shape; or else the icon of the kind's first template.
const std::string& iconOf(const Object& object);

/// The editor's label for one of the object's properties. A string path need not be valid.
std::string propertyLabelOf(const Object& object, const PropertyPath& propertyPath);
std::string propertyLabelOf(const Object& object, const std::string& path);

/// The path of every value of `type` in `object`, including those in lists and groups.
std::vector<PropertyPath> propertyPathsOfType(const Object& object, ValueType type);

/// The text property that keeps the name of a reference's deleted target until the reference is set
/// again. Nothing if the reference has no such property.
std::optional<PropertyPath> deletedNamePathOf(const Kind& kind, const PropertyPath& reference);

/// A time before which two objects of one kind agree on every property that passes `isCompared`;
/// `distantFuture` if they always do.
using PropertyFilter = std::function<bool(const Property& property)>;
Ticks firstDifference(const Object& a, const Object& b, const PropertyFilter& isCompared);

/// The same, for one value that both objects have.
Ticks firstDifference(const Object& a, const Object& b, const PropertyPath& propertyPath);

} // namespace ember::model
