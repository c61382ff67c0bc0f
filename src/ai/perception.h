#pragma once

#include "ai/senses.h"
#include "ai/targets.h"
#include "algo/agents/vision.h"

namespace ember {

/// Where an agent is looking, and at what.
struct Attention {
    glm::vec3 gaze{0};         ///< Zero while the agent looks straight ahead.
    std::uint64_t subject = 0; ///< A `Target::identity`, or 0.

    Eye eyeAt(const glm::dvec3& position, const glm::dvec3& heading) const {
        return {position, directionOf(gaze, heading)};
    }
};

/// The targets that an agent perceives, nearest first.
using Percepts = std::vector<Target>;

/// The nearest percept that belongs to any of `subjects`.
std::optional<Target> nearestOf(const Percepts& percepts, const Subjects& subjects);

/// The objects that match the senses' interests, for a kind's `watchedObjects`.
Subjects interestsOf(const Document& document, const Senses& senses);

Scenery sceneryOf(const std::vector<Collider>& colliders);

/// Evaluates the senses of one object's agents over one step. Thread-safe.
class Perception {
public:
    /// At most this many of each object's bodies are perceived, nearest first.
    static constexpr std::size_t mostPerSubject = 12;

    /// The agents look for `subjects` and for the senses' own interests.
    Perception(const Step& step, const Senses& senses, Subjects subjects);

    /// `self` is the id of the perceiving agent, which does not see itself.
    Percepts perceive(const Eye& eye, std::uint64_t self) const;

    /// Chooses what to look at, and turns the gaze towards it for `seconds`.
    void attend(Attention& attention, const Eye& eye, const glm::dvec3& heading,
                const Percepts& percepts, double seconds) const;

    /// Adds the view cone, the lines to the seen and watched targets, and the agent's own view.
    void explain(const Eye& eye, std::uint64_t self, const Attention& attention,
                 Insight& insight) const;

private:
    Percepts inView(const Eye& eye, std::uint64_t self) const;
    std::optional<std::size_t> solidOf(const Target& target) const;
    std::vector<Sightable> sightablesOf(const Percepts& percepts) const;
    double salienceOf(const Target& target, const Eye& eye) const;

    const Step& step_;
    const Senses& senses_;
    ViewCone cone_;
    Scenery scenery_;
    std::vector<Targets> subjects_; ///< One for each object.
};

} // namespace ember
