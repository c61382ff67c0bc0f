#pragma once

#include "sim/compiled_object.h"
#include "sim/provider_group.h"

namespace ember::sim {

/// The influences on one member of an island over a step. It shares them with other objects until
/// they are edited.
class MemberInfluences {
public:
    /// Those of the member's providers.
    MemberInfluences(const ProviderGroup& providers, const model::Document& document,
                     Interval interval, const ProviderGroup::MutualForceAdder& addMutualForce);

    const Influences& get() const { return *influences_; }
    Influences& edit();

    /// A copy for another member that has the same providers.
    MemberInfluences share() {
        own_ = nullptr;
        return *this;
    }

    /// Adds what the member receives from around its scene.
    void addFromHost(const model::Document& document, Interval interval, InfluenceSet received);

private:
    std::shared_ptr<const Influences> influences_;
    Influences* own_ = nullptr; ///< Null while they are shared.
    bool isEmpty_;
};

} // namespace ember::sim
