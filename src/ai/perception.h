#pragma once

#include "ai/senses.h"
#include "ai/targets.h"
#include "algo/agents/vision.h"

namespace ember::ai {

/// Where an agent is looking, and at what.
struct Attention {
    glm::vec3 gaze{0};                ///< Zero while the agent looks straight ahead.
    std::uint64_t targetIdentity = 0; ///< A `Target::identity`, or 0.

    agents::Viewpoint viewpointAt(const glm::dvec3& position, const glm::dvec3& heading) const {
        return {position, geometry::normalizeOr(gaze, heading)};
    }
};

/// The targets that an agent perceives, nearest first.
using Percepts = std::vector<Target>;

/// The nearest percept that belongs to any of `subjects`.
std::optional<Target> nearestPerceptOf(const Percepts& percepts, const TargetObjects& subjects);

/// The objects that match the senses' interests, for a kind's `watchedObjects`.
TargetObjects interestsOf(const model::Document& document, const Senses& senses);

collision::Occluders buildOccluders(const std::vector<sim::Collider>& colliders);

/// Evaluates the senses of one object's agents over one step. Thread-safe.
class Perception {
public:
    /// At most this many of each object's bodies are perceived, nearest first.
    static constexpr std::size_t maxPerceptsPerObject = 12;

    /// The agents look for `subjects` and for the senses' own interests.
    Perception(const sim::Step& step, const Senses& senses, TargetObjects subjects);

    /// `self` is the id of the perceiving agent, which does not see itself.
    Percepts perceive(const agents::Viewpoint& viewpoint, std::uint64_t self) const;

    /// Chooses what to look at, and turns the gaze towards it for `seconds`.
    void updateAttention(Attention& attention, const agents::Viewpoint& viewpoint,
                         const glm::dvec3& heading, const Percepts& percepts, double seconds) const;

    /// Adds the view cone, the lines to the seen and watched targets, and the agent's own view.
    void addOverlay(const agents::Viewpoint& viewpoint, std::uint64_t self,
                    const Attention& attention, sim::DebugOverlay& overlay) const;

private:
    Percepts findInViewCone(const agents::Viewpoint& viewpoint, std::uint64_t self) const;
    std::optional<std::size_t> occluderIndexOf(const Target& target) const;
    std::vector<agents::VisionTarget> visionTargetsOf(const Percepts& percepts) const;
    double salienceOf(const Target& target, const agents::Viewpoint& viewpoint) const;

    const sim::Step& step_;
    const Senses& senses_;
    agents::ViewCone cone_;
    collision::Occluders occluders_;
    std::vector<TargetSet> subjects_; ///< One for each object.
};

} // namespace ember::ai
