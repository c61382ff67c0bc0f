#include "kinds/flocks/pilot.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr Color neighbourColor{0.8, 0.85, 0.95, 0.7};
constexpr std::size_t mostNeighboursShown = 200;

/// A unit steering force is drawn as the distance covered in this time at top speed.
constexpr double arrowSeconds = 0.6;

void explainInstinct(const Instinct& instinct, Insight& insight) {
    insight.notes.push_back(fmt::format("Intention: {}", nameOf(instinct.intention)));
    insight.notes.push_back(fmt::format("Hunger {:.2f}  ·  Fear {:.2f}  ·  Libido {:.2f}",
                                        instinct.hunger, instinct.fear, instinct.libido));
}

} // namespace

void Pilot::explain(std::size_t index, Agent agent, Insight& insight) const {
    Decider self = deciderFor(index, agent);
    insight.notes.push_back(
        fmt::format("Agent {}  ·  {:.2f} m/s", self.id, glm::length(self.velocity)));
    if (flock_.instincts.enabled)
        explainInstinct(agent.mind->instinct, insight);

    const auto* const widest =
        std::max_element(sights_.begin(), sights_.end(),
                         [](const Sight& a, const Sight& b) { return a.distance < b.distance; });
    if (flock_.senses.isLimited()) {
        perception_->explain(agent.mind->attention.eyeAt(self.position, self.heading), self.id,
                             agent.mind->attention, insight);
    } else {
        const std::array rules{flock_.separation, flock_.alignment, flock_.cohesion};
        const ViewCone cone(rules[widest - sights_.begin()].angle, widest->distance);
        insight.marks.push_back(
            {"View", neighbourColor, cone.outline({self.position, self.heading})});
    }

    Outline links;
    for (const Body& other : situation_.crowd) {
        const glm::dvec3 offset = glm::dvec3(other.position) - self.position;
        const double distance = glm::length(offset);
        const auto heeds = [&](const Sight& sight) {
            return distance < sight.distance &&
                   glm::dot(offset, self.heading) >= sight.leastCosine * distance;
        };
        if (other.id != self.id && std::any_of(sights_.begin(), sights_.end(), heeds))
            links.push_back({self.position, other.position});
    }
    const std::string label = fmt::format("Neighbours: {}", links.size());
    links.resize(std::min(links.size(), mostNeighboursShown));
    insight.marks.push_back({label, neighbourColor, links});

    Percepts seen;
    sense(self, seen);
    std::size_t arrows = 0;
    const Neighbourhood near = grid_.around(self.position, self.heading, sights_);
    decide(self, urgesAmong(self, near), [&](std::string_view name, const glm::dvec3& urge) {
        Outline arrow;
        append(arrow, arrowOutline(atMostOne(urge) * (self.maxSpeed * arrowSeconds)),
               self.position);
        insight.marks.push_back(
            {fmt::format("{}  {:.2f}", name, glm::length(urge)), markColor(arrows++), arrow});
    });

    for (std::size_t i = 0; agent.mind && i < agent.mind->journeys.size(); ++i) {
        const Conduct& conduct = flock_.behaviours[i];
        const Targets goals(situation_.step, conduct.target, conduct.tag);
        if (conduct.weight > 0)
            agent.mind->journeys[i].explain(self.position, goals.nearestTo(self.position), insight);
    }
}

} // namespace ember
