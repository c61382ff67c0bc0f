#include "sim/frame_layout.h"

#include "sim/capabilities.h"

namespace ember::sim {

FrameLayout::FrameLayout(std::span<const CompiledObject> objects,
                         const std::set<model::ObjectId>* shown)
    : places_(objects.size()) {
    for (const CompiledObject& each : objects) {
        if (shown && !shown->contains(each.object.id))
            continue;
        places_[each.index] = entries_.size();
        if (!each.hasState)
            statelessPlaces_.push_back(entries_.size());
        entries_.push_back({each.index, 0, 0});
        identities_.push_back({each.object.id, each.object.kind().key, nullptr});
    }
    for (Entry& entry : entries_) {
        entry.firstPlayed = identities_.size();
        if (const CompiledObject& each = objects[entry.object]; each.player)
            each.player->addPlayedIdentities(each.object, identities_);
        entry.playedCount = identities_.size() - entry.firstPlayed;
    }
}

std::vector<FrameObject> FrameLayout::blankObjects() const {
    std::vector<FrameObject> objects(identities_.size());
    for (std::size_t i = 0; i < objects.size(); ++i)
        objects[i].identity() = identities_[i];
    return objects;
}

} // namespace ember::sim
