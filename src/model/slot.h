#pragma once

#include "core/result.h"
#include "model/kind.h"
#include "model/track.h"

namespace ember {

/// A place in an object that holds a value, found from a path such as "rate", "position.x" or
/// "bursts.0.count".
class Slot {
public:
    /// The error's cause names the part of the path that is wrong.
    static Result<Slot> find(const Kind& kind, std::string_view path);

    explicit Slot(const Property& property) : path_(property.key), root_(&property), leaf_(root_) {}

    const std::string& path() const { return path_; }

    /// "Position X", "Bursts 1 count".
    std::string label() const;

    /// The same, given the value of `root()`, with list entries called by their titles: "Seek
    /// weight", "Joint head rotation X".
    std::string labelWithin(const Value& whole) const;

    /// The line of the kind's table that the path starts with.
    const Property& root() const { return *root_; }

    /// The property that the path ends in, or ends in a component of.
    const Property& property() const { return *leaf_; }

    /// Which component the path names, if any.
    std::optional<int> component() const { return component_; }

    /// Entry `index` of a list or a group, or that component of anything else.
    Slot child(std::size_t index) const;

    /// The same, less any component.
    Slot whole() const;

    /// The slots that keying this one makes tracks for. None if it cannot be keyed.
    std::vector<Slot> channels() const;

    /// Nothing if a track cannot drive this slot.
    std::optional<TrackType> trackType() const;

    /// `owner` is the struct that `root()` lives in. Only a list entry can be missing.
    bool existsIn(const void* owner) const;
    Value read(const void* owner) const;
    void write(void* owner, const Value& value) const;

    /// The same, given the value of `root()`.
    Value readWithin(const Value& whole) const;
    void writeWithin(Value& whole, const Value& value) const;

    /// Between a slot's value and a key's. `fromKey` keeps the value within the property's range.
    glm::dvec4 toKey(const Value& value) const;
    Value fromKey(const glm::dvec4& key) const;

    /// Whether this slot is `other` or lies inside it.
    bool isWithin(const Slot& other) const;

    /// For slots of one kind: whether this comes first in the inspector.
    bool precedes(const Slot& other) const;

private:
    std::string labelFrom(const Value* value) const;
    Slot componentSlot(int index) const;

    std::string path_;
    const Property* root_;
    const Property* leaf_;
    std::vector<std::size_t> indices_;
    std::optional<int> component_;
};

} // namespace ember
