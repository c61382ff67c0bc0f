#include "sim/provider_group.h"

#include "core/borrow.h"
#include "core/hash.h"

#include <atomic>

namespace ember::sim {

ProviderGroup::ProviderGroup(const model::Document& document, model::ObjectIds ids)
    : document_(&document), ids_(std::move(ids)), constant_(constantInfluencesOf(document, ids_)) {
    Hasher hasher;
    for (const model::ObjectId& id : ids_) {
        capabilities_.push_back(capabilityOf<InfluenceProvider>(document.at(id)));
        inputs_.add(document, id, DependencyScope::Everything);
        hasMutualForce_ = hasMutualForce_ || provides(document.at(id), InfluenceType::MutualForce);
        hasher.text(id).value(id.size());
    }
    for (const auto& [id, scope] : inputs_.objects)
        hasher.text(id).value(scope);
    for (const auto& [id, key] : inputs_.extraDependencies)
        hasher.text(id).value(id.size()).text(key);
    hash_ = hasher.result();
}

void ProviderGroup::addInfluences(const model::Document& document, Interval interval,
                                  const MutualForceAdder& addMutualForce,
                                  Influences& influences) const {
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        const model::Object& provider = document.at(ids_[i]);
        capabilities_[i]->addInfluences(document, provider, interval, influences);
        if (hasMutualForce_ && capabilityOf<MutualForceProvider>(provider))
            addMutualForce(provider, influences);
    }
}

std::shared_ptr<const Influences> ProviderGroup::sharedInfluences(const model::Document& document,
                                                                  Interval interval) const {
    if (constant_)
        return borrow(*constant_);
    const bool isOwn = &document == document_;
    if (hasMutualForce_ || document.simulatedPoses() || !(isOwn || document.host()))
        return nullptr;

    const auto evaluate = [&] {
        static std::atomic<std::uint64_t> lastKey = 0;
        Influences influences;
        addInfluences(document, interval, {}, influences);
        // A key selects from one cache of colliders, for whose lock many playbacks would contend.
        influences.sharingKey = isOwn ? ++lastKey : 0;
        return influences;
    };
    return (isOwn ? cache_ : document.host()->influenceCache())
        .get(*this, interval, std::cref(evaluate));
}

ProviderGroups::ProviderGroups(const model::Document& document) : document_(document) {
    for (const model::ObjectPtr& object : document.objects()) {
        if (providesAnything(*object))
            sources_.emplace_back(document, *object);
    }
    std::ranges::sort(sources_, {}, [](const InfluenceSource& source) -> const model::ObjectId& {
        return source.object().id;
    });
}

const ProviderGroupPtr& ProviderGroups::of(const model::Object& receiver) {
    const InfluenceSet received = influencesReceivedBy(receiver);
    std::string flags(sources_.size(), 0);
    for (std::size_t i = 0; i < sources_.size(); ++i)
        flags[i] = sources_[i].actsOn(receiver, received) ? 1 : 0;

    ProviderGroupPtr& group = groups_[flags];
    if (!group) {
        model::ObjectIds ids;
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            if (flags[i] != 0)
                ids.push_back(sources_[i].object().id);
        }
        group = {std::make_shared<const ProviderGroup>(document_, std::move(ids))};
    }
    return group;
}

} // namespace ember::sim
