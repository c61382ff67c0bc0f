#pragma once

#include "kinds/characters/character.h"
#include "sim/eval_context.h"
#include "sim/pose.h"

namespace ember::characters {

template <class Entry>
std::optional<std::size_t> findJointEntry(const std::vector<Entry>& entries,
                                          const std::string& joint) {
    const auto found = std::ranges::find(entries, joint, &Entry::joint);
    return found == entries.end() ? std::nullopt
                                  : std::optional<std::size_t>(found - entries.begin());
}

/// The index of a joint's entry, which is added if it is missing. Empty if the list is then too
/// long, in which case validation refuses the edit and gives the reason.
template <class Entry>
std::optional<std::size_t> findOrAddJointEntry(std::vector<Entry>& entries,
                                               const std::string& joint) {
    if (!findJointEntry(entries, joint))
        entries.push_back({joint});
    return entries.size() > model::maxListLength ? std::nullopt : findJointEntry(entries, joint);
}

/// A world position in the space of an IK target's `point`.
inline glm::dvec3 toIkTargetSpace(const sim::EvalContext& context, const Character::IkTarget& entry,
                                  const glm::dvec3& position) {
    const model::Object* target = context.document.findReferenced(entry.target);
    const auto toSpace = geometry::tryInverse(
        sim::rigidPose(context.document, target ? *target : context.object, context.time).matrix);
    return geometry::transformPoint(toSpace.value_or(glm::dmat4(1)), position);
}

} // namespace ember::characters
