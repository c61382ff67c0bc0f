#pragma once

#include "sim/state.h"

namespace ember::sim {

/// How a kind is simulated and what it adds to a frame. A behaviour has no data of its own. What a
/// kind offers to other kinds is an optional interface; see `capabilities.h`.
class Behaviour {
public:
    virtual ~Behaviour() = default;

    /// Adds the parts of the frame that need no state.
    virtual void present(const EvalContext& /*context*/, FrameObject& /*frameObject*/) const {}

    /// Derives what the object's state will need at every step and frame. It must not depend on
    /// the document's seed or host.
    virtual std::unique_ptr<const CompiledSettings> compile(const model::Document& /*document*/,
                                                            const model::Object& /*object*/) const {
        return nullptr;
    }

    /// Whether the kind overwrites the instances that an earlier frame left in its frame object.
    /// Otherwise they are removed first.
    virtual bool reusesInstances() const { return false; }

    /// The state before the first step, or null for a kind that is a pure function of time.
    virtual std::unique_ptr<State> createState() const { return nullptr; }

    /// Whether it is a `PoseSimulator`. This is asked too often for `capabilityOf`, which is slow.
    virtual bool simulatesPose() const { return false; }

    /// How long before time 0 the object's simulation starts.
    virtual Ticks prewarmTime(const model::Object& /*object*/) const { return 0; }

    /// Whether a type of influence affects the object. This must not depend on keyable properties.
    virtual bool receives(const model::Object& /*object*/, InfluenceType /*influence*/) const {
        return false;
    }

    /// Objects that the state depends on although no reference names them, such as those with a
    /// tag.
    virtual std::vector<model::ObjectId> watchedObjects(const model::Document& /*document*/,
                                                        const model::Object& /*object*/) const {
        return {};
    }

    /// Appearance-only properties that the state nevertheless depends on, as object id and key.
    using ExtraDependencies = std::vector<std::pair<model::ObjectId, std::string>>;
    virtual ExtraDependencies extraDependencies(const model::Document& /*document*/,
                                                const model::Object& /*object*/) const {
        return {};
    }
};

inline const Behaviour& behaviourOf(const model::Object& object) {
    static const Behaviour inert;
    return object.kind().behaviour ? *object.kind().behaviour : inert;
}

/// Evaluates an object for a frame, without what its state would add. The second overload
/// replaces all but the identity of `frameObject`.
FrameObject presentWithoutState(const EvalContext& context);
void presentWithoutState(const StateContext& context, FrameObject& frameObject);

} // namespace ember::sim
