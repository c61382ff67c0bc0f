#pragma once

#include "model/slot.h"

#include <map>

namespace ember {

/// Names an object within its scene. Renaming an object leaves it alone.
using ObjectId = std::string;

/// Marks the floor, the sun or the gravity that a preset is shown with, as against its effect.
inline const std::string stageTag = "stage";

struct Identity {
    std::string name;
    ObjectId parent;
    bool visible = true;
    std::vector<std::string> tags;
    bool isolated = false; ///< It and what is under it act on nothing outside.
};

/// Draws an object from wherever it would be to a place on another, or on one of its joints.
struct Attachment {
    ObjectId to;
    std::string joint{};
    double weight = 1;
    glm::dvec3 offset{0};
    glm::dvec3 rotation{0};
    std::string cue{};
};

/// Scale, shear, rotation and orientation, in that order and about the pivot; then position.
struct LocalTransform {
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    glm::dquat orientation = noRotation;
    glm::dvec3 scale{1};
    glm::dvec3 pivot{0};
    glm::dvec3 shear{0};
};

/// A fixed transform between an object and its parent. Reparenting sets it, so that keys can stay
/// as they are and still give the same motion in the world.
struct ParentOffset {
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    glm::dvec3 scale{1};
    glm::dvec3 shear{0};

    bool operator==(const ParentOffset&) const = default;
};

/// The same with its constraints. `sim/pose.h` works it out.
struct Transform : LocalTransform {
    ParentOffset parentOffset;
    ObjectId follow;
    double followProgress = 0;
    bool followOrient = true;
    double followBank = 0;
    ObjectId lookAt;
    double lookAtWeight = 1;
    double squash = 0;
    std::vector<Attachment> attachments;
    ObjectId cuedBy;
    std::string cue;
};

/// A track and the slot that it drives.
struct Channel {
    Slot slot;
    TrackPtr track;
};

/// One thing in a scene. A document holds it constant; an edit changes a copy.
class Object {
public:
    Object(ObjectId objectId, const Kind& kind)
        : id(std::move(objectId)), settings(kind.defaults), kind_(&kind) {}

    ObjectId id;
    Identity identity;
    Transform transform;
    std::any settings; ///< The kind's struct.

    const Kind& kind() const { return *kind_; }
    const std::string& displayName() const { return identity.name.empty() ? id : identity.name; }

    bool hasTag(std::string_view tag) const;

    /// Values as stored, whatever the tracks say.
    bool has(const Slot& slot) const { return slot.existsIn(owner(slot.root().part)); }
    Value value(const Slot& slot) const { return slot.read(owner(slot.root().part)); }
    void setValue(const Slot& slot, const Value& value);

    template <class Settings>
    const Settings& stored() const {
        return std::any_cast<const Settings&>(settings);
    }
    template <class Settings>
    Settings& stored() {
        return std::any_cast<Settings&>(settings);
    }

    /// Whether a line of the kind's table has any effect with the present values.
    bool applies(const Property& property) const;

    /// The same for a field of a group that has the given value.
    bool appliesIn(const Value& group, const Property& field) const {
        return field.appliesIn(group, owner(Part::Settings));
    }

    /// By path, so that a colour is applied before any one of its components.
    const std::map<std::string, Channel>& channels() const { return channels_; }
    const Track* track(const std::string& path) const;
    void setTrack(const Slot& slot, Track track);
    void removeTrack(const std::string& path);

    /// Whether every track is a bare curve on an axis of its position, rotation, scale, pivot or
    /// shear. That is the commonest case, and the quickest.
    bool isPlainlyKeyed() const { return axes_.size() == channels_.size(); }

    /// Whether any track drives `part`.
    bool isKeyed(Part part) const;

    /// Whether any track drives a member of the kind's struct, or a part of that member.
    template <class Settings, class Member>
    bool isKeyed(Member Settings::*member) const {
        return !channels_.empty() && drives(&(stored<Settings>().*member), Part::Settings);
    }

    template <class Member>
    bool isKeyed(Member Transform::*member) const {
        return !channels_.empty() && drives(&(transform.*member), Part::Transform);
    }

    /// The values that act in the scene: with the tracks and their modifiers applied.
    Transform transformAt(Ticks time) const;
    bool visibleAt(Ticks time) const;

    /// All of `transformAt` that can change, if it is plainly keyed.
    LocalTransform plainLocalAt(Ticks time) const;

    /// Asks the memory for the keys that `transformAt` is likely to read.
    void prefetch(Ticks time) const;

    template <class Settings>
    Settings settingsAt(Ticks time) const {
        return animated(stored<Settings>(), Part::Settings, time);
    }

    /// Brings a copy of the settings to another time, which is quicker than making a new one.
    template <class Settings>
    void moveSettingsTo(Ticks time, Settings& copy) const {
        applyTracks(&copy, Part::Settings, time);
    }

    /// The values that an artist edits: with the tracks applied, but not their modifiers.
    /// The frozen copy has no tracks.
    Value valueAt(const Slot& slot, Ticks time) const;
    Object frozenAt(Ticks time) const;

    bool operator==(const Object& other) const;

private:
    struct KeyedAxis {
        Curve curve;
        const Property* property;
        glm::dvec3 LocalTransform::*vector;
        int axis;
    };

    void listKeyedAxes();
    bool drives(const void* member, Part part) const;
    const void* owner(Part part) const;
    void* owner(Part part);
    using Reading = glm::dvec4 (Track::*)(Ticks) const;
    void applyTracks(void* target, Part part, Ticks time, Reading reading = &Track::valueAt) const;

    template <class Struct>
    Struct animated(Struct values, Part part, Ticks time) const {
        applyTracks(&values, part, time);
        return values;
    }

    const Kind* kind_;
    std::map<std::string, Channel> channels_;
    std::vector<KeyedAxis> axes_; ///< The same, if it is plainly keyed.
};

using ObjectPtr = std::shared_ptr<const Object>;

/// The icon of the starter that is named like the value of the kind's first own property, as a
/// shape's are; or else of its first starter.
const std::string& iconOf(const Object& object);

/// What the editor calls one of its slots, or a path that may name none.
std::string labelIn(const Object& object, const Slot& slot);
std::string labelIn(const Object& object, const std::string& path);

/// Every slot of `object` that holds a value of `type`, in lists and groups too.
std::vector<Slot> slotsOfType(const Object& object, ValueType type);

/// Where a reference leaves the name of its object if that is deleted, until it is given another.
std::optional<Slot> lostNameOf(const Kind& kind, const Slot& reference);

} // namespace ember
