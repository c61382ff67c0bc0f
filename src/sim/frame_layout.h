#pragma once

#include "sim/compiled_object.h"
#include "sim/frame.h"

#include <set>

namespace ember::sim {

/// The objects that a scene's frames list, which are the same at all times: those of the document
/// in its order, and then those that they play.
class FrameLayout {
public:
    /// One of the document's objects.
    struct Entry {
        std::size_t object;      ///< Its index in the document.
        std::size_t firstPlayed; ///< The place in the frame of the objects that it plays.
        std::size_t playedCount;
    };

    /// Lists only the objects in `shown`, unless that is null.
    explicit FrameLayout(std::span<const CompiledObject> objects,
                         const std::set<model::ObjectId>* shown = nullptr);

    /// In the frame's order.
    std::span<const Entry> entries() const { return entries_; }
    std::span<const ObjectIdentity> identities() const { return identities_; }

    /// Those of the objects that no island steps.
    std::span<const std::size_t> statelessPlaces() const { return statelessPlaces_; }

    /// An object's place in the frame; nothing if it is not listed.
    std::optional<std::size_t> placeOf(const CompiledObject& object) const {
        return places_[object.index];
    }

    /// Frame objects that have only their identities.
    std::vector<FrameObject> blankObjects() const;

private:
    std::vector<Entry> entries_;
    std::vector<std::optional<std::size_t>> places_;
    std::vector<std::size_t> statelessPlaces_;
    std::vector<ObjectIdentity> identities_;
};

} // namespace ember::sim
