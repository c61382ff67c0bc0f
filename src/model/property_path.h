#pragma once

#include "core/result.h"
#include "model/kind.h"
#include "model/track.h"

namespace ember::model {

/// The address of a value in an object, parsed from a path such as "rate", "position.x" or
/// "bursts.0.count".
class PropertyPath {
public:
    /// On failure, the error's message names the part of the path that is wrong.
    static Result<PropertyPath> find(const Kind& kind, std::string_view path);

    explicit PropertyPath(const Property& property)
        : path_(property.key), root_(&property), leaf_(root_) {}

    const std::string& path() const { return path_; }

    /// The editor's label: "Position X", "Bursts 1 count".
    std::string label() const;

    /// The label with list entries called by their titles: "Seek weight", "Joint head rotation X".
    /// `rootValue` is the value of `root()`.
    std::string labelWithTitles(const Value& rootValue) const;

    /// The kind's property that the path starts with.
    const Property& root() const { return *root_; }

    /// The property that the path ends in, ignoring any component.
    const Property& property() const { return *leaf_; }

    /// Which component the path names, if any.
    std::optional<int> component() const { return component_; }

    /// Entry `index` of a list or a group, or that component of anything else.
    PropertyPath child(std::size_t index) const;

    /// The same place in another entry of a list. This path must lie within `entry`.
    PropertyPath inOtherEntry(const PropertyPath& entry, const PropertyPath& other) const;

    /// This path without its component, if it has one.
    PropertyPath withoutComponent() const;

    /// The paths that get a track when this path is keyed. Empty if it cannot be keyed.
    std::vector<PropertyPath> channels() const;

    /// Nothing if a track cannot drive this path.
    std::optional<TrackType> trackType() const;

    /// `owner` is the struct that `root()` lives in. Only a list entry can be missing.
    bool existsIn(const void* owner) const;
    Value read(const void* owner) const;
    void write(void* owner, const Value& value) const;

    /// Like `read` and `write`, but on the value of `root()`.
    Value readFromRoot(const Value& rootValue) const;
    void writeToRoot(Value& rootValue, const Value& value) const;

    /// These convert between a property's value and a key's. `fromKey` clamps to the property's
    /// range.
    glm::dvec4 toKey(const Value& value) const;
    Value fromKey(const glm::dvec4& key) const;

    /// Whether this path is `other` or lies inside it.
    bool isWithin(const PropertyPath& other) const;
    bool overlaps(const PropertyPath& other) const {
        return isWithin(other) || other.isWithin(*this);
    }

    /// Whether this path comes before `other` in the inspector. Both must belong to one kind.
    bool precedes(const PropertyPath& other) const;

private:
    std::string buildLabel(const Value* value) const;
    PropertyPath componentPath(int index) const;

    std::string path_;
    const Property* root_;
    const Property* leaf_;
    std::vector<std::size_t> indices_;
    std::optional<int> component_;
};

/// Whether the text of one path is that of another, or of something inside it.
bool isPathWithin(std::string_view inner, std::string_view outer);

} // namespace ember::model
