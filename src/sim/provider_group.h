#pragma once

#include "model/object_edits.h"
#include "sim/capabilities.h"
#include "sim/island_inputs.h"

namespace ember::sim {

/// The influence providers that act on an object. Objects with the same providers share one group,
/// so that a scene costs their sum and not their product.
class ProviderGroup {
public:
    /// Adds the force of a `MutualForceProvider`, which depends on the receivers' states.
    using MutualForceAdder = std::function<void(const model::Object& provider, Influences&)>;

    /// `document` must outlive any call to `sharedInfluences`.
    ProviderGroup(const model::Document& document, model::ObjectIds ids);

    /// Sorted.
    const model::ObjectIds& ids() const { return ids_; }
    const IslandInputs& inputs() const { return inputs_; }
    bool hasMutualForce() const { return hasMutualForce_; }

    void addInfluences(const model::Document& document, Interval interval,
                       const MutualForceAdder& addMutualForce, Influences& influences) const;

    /// The same, evaluated once for all the islands that ask in turn. Null if they depend on
    /// states, or if the document has no host and is not the one that the group was made for.
    std::shared_ptr<const Influences> sharedInfluences(const model::Document& document,
                                                       Interval interval) const;

    bool operator==(const ProviderGroup& other) const { return hash_ == other.hash_; }

private:
    const model::Document* document_;
    model::ObjectIds ids_;
    std::vector<const InfluenceProvider*> capabilities_; ///< One for each id.
    IslandInputs inputs_;
    bool hasMutualForce_ = false;
    std::optional<Influences> constant_;
    std::uint64_t hash_; ///< Of the ids and the inputs.

    mutable InfluenceCache cache_; ///< For `document_`.
};

/// Compares by value.
struct ProviderGroupPtr : std::shared_ptr<const ProviderGroup> {
    bool operator==(const ProviderGroupPtr& other) const { return **this == *other; }
};

/// Finds the provider group of each object in a document.
class ProviderGroups {
public:
    explicit ProviderGroups(const model::Document& document);

    const ProviderGroupPtr& of(const model::Object& receiver);

private:
    const model::Document& document_;
    std::vector<InfluenceSource> sources_;           ///< Sorted by id.
    std::map<std::string, ProviderGroupPtr> groups_; ///< By a flag for each source.
};

} // namespace ember::sim
