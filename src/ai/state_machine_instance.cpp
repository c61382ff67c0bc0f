#include "ai/state_machine_instance.h"

namespace ember::ai {

std::optional<Target> findActionTarget(const StateMachine::Action& action,
                                       const StateMachineInstance& instance,
                                       const glm::vec3& position, const TargetLookup& lookup,
                                       const model::Document& document) {
    if (!action.target.empty() || !action.tag.empty())
        return lookup.findNearest(action.target, action.tag, position);
    const std::optional<PerceivedObject>& perceived = instance.lastPerceived;
    const model::Object* owner = perceived ? document.findReferenced(perceived->owner) : nullptr;
    return perceived && owner ? std::optional(Target{{0, perceived->position}, owner})
                              : std::nullopt;
}

} // namespace ember::ai
