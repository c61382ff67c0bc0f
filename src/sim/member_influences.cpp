#include "sim/member_influences.h"

namespace ember::sim {

MemberInfluences::MemberInfluences(const ProviderGroup& providers, const model::Document& document,
                                   Interval interval,
                                   const ProviderGroup::MutualForceAdder& addMutualForce)
    : influences_(providers.sharedInfluences(document, interval)),
      isEmpty_(providers.ids().empty()) {
    if (!influences_)
        providers.addInfluences(document, interval, addMutualForce, edit());
}

Influences& MemberInfluences::edit() {
    if (!own_) {
        auto copy = influences_ ? std::make_shared<Influences>(*influences_)
                                : std::make_shared<Influences>();
        copy->sharingKey = 0;
        own_ = copy.get();
        influences_ = std::move(copy);
        isEmpty_ = false;
    }
    return *own_;
}

void MemberInfluences::addFromHost(const model::Document& document, Interval interval,
                                   InfluenceSet received) {
    std::shared_ptr<const Influences> outer =
        document.host() ? document.host()->influencesOver(interval) : nullptr;
    if (!outer)
        return;

    const auto receives = [&](InfluenceType type) {
        return received[static_cast<std::size_t>(type)];
    };
    if (isEmpty_ && receives(InfluenceType::Force) &&
        (outer->colliders.empty() || receives(InfluenceType::Collider)) &&
        (outer->waters.empty() || receives(InfluenceType::Water))) {
        influences_ = std::move(outer);
        isEmpty_ = false;
        return;
    }

    Influences& own = edit();
    if (receives(InfluenceType::Force))
        own.addForcesOf(*outer);
    if (receives(InfluenceType::Collider))
        own.colliders.insert(own.colliders.end(), outer->colliders.begin(), outer->colliders.end());
    if (receives(InfluenceType::Water))
        own.waters.insert(own.waters.end(), outer->waters.begin(), outer->waters.end());
}

} // namespace ember::sim
