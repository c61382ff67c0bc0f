#include "kinds/flocks/boid_steering.h"

#include <fmt/format.h>

namespace ember::flocks {
namespace {

constexpr image::Color neighbourColor{0.8, 0.85, 0.95, 0.7};
constexpr std::size_t maxNeighboursShown = 200;

/// A unit steering force is drawn as the distance covered in this time at top speed.
constexpr double arrowSeconds = 0.6;

void addInstinctNotes(const agents::FishMind& instinct, sim::DebugOverlay& overlay) {
    overlay.notes.push_back(fmt::format("Intention: {}", agents::nameOf(instinct.intention)));
    overlay.notes.push_back(fmt::format("Hunger {:.2f}  ·  Fear {:.2f}  ·  Libido {:.2f}",
                                        instinct.hunger, instinct.fear, instinct.libido));
}

} // namespace

void SteeringIntegrator::addOverlay(std::size_t index, AgentRef agent,
                                    sim::DebugOverlay& overlay) const {
    Boid self;
    loadBoid(index, agent,
             geometry::normalizeOr(flockStep_.crowd[index].velocity, agent.animation.facing), self);
    overlay.notes.push_back(
        fmt::format("Agent {}  ·  {:.2f} m/s", self.id, glm::length(self.velocity)));
    if (flockStep_.machine)
        flockStep_.machine->addNotes(*agent.activity, overlay);
    if (flock_.instincts.enabled)
        addInstinctNotes(agent.memory->instinct, overlay);

    const auto* const widest =
        &*std::max_element(ranges_.begin(), ranges_.end(),
                           [](const agents::PerceptionRange& a, const agents::PerceptionRange& b) {
                               return a.distance < b.distance;
                           });
    if (flock_.senses.isLimited()) {
        perception_->addOverlay(agent.memory->attention.viewpointAt(self.position, self.heading),
                                self.id, agent.memory->attention, overlay);
    } else {
        const std::array rules{flock_.separation, flock_.alignment, flock_.cohesion};
        const agents::ViewCone cone(rules[widest - ranges_.data()].viewAngle, widest->distance);
        overlay.marks.push_back(
            {"View", neighbourColor, cone.wireframe({self.position, self.heading})});
    }

    const agents::NeighbourSums neighbours = grid_.query(self.position, self.heading, ranges_);
    geometry::Polylines links;
    for (const agents::AgentState& other : flockStep_.crowd) {
        const glm::dvec3 offset = glm::dvec3(other.position) - self.position;
        const double distance = glm::length(offset);
        const auto isInRange = [&](const agents::PerceptionRange& range) {
            return distance < std::min(range.distance, neighbours.rangeLimit) &&
                   glm::dot(offset, self.heading) >= range.minCosine * distance;
        };
        if (other.id != self.id && std::any_of(ranges_.begin(), ranges_.end(), isInRange))
            links.push_back({self.position, other.position});
    }
    const std::string label = fmt::format("Neighbours: {}", links.size());
    links.resize(std::min(links.size(), maxNeighboursShown));
    overlay.marks.push_back({label, neighbourColor, links});

    ai::Percepts seen;
    sense(self, seen);
    agents::BoidBatch columns{.count = 1};
    columns.velocity.set(0, self.velocity);
    columns.heading.set(0, self.heading);
    columns.neighbours.set(0, neighbours);
    setLimits(self, 0, columns);
    separateIfCoincident(self, 0, columns.neighbours);
    agents::computeFlockingForces(columns, settings_);

    std::size_t arrows = 0;

    combineForces(self, 0, columns, [&](std::string_view name, const glm::dvec3& force) {
        geometry::Polylines arrow;
        geometry::appendPolylines(
            arrow,
            geometry::wireArrow(agents::clampToUnitLength(force) * (self.maxSpeed * arrowSeconds)),
            self.position);
        overlay.marks.push_back(
            {fmt::format("{}  {:.2f}", name, glm::length(force)), sim::markColor(arrows++), arrow});
    });

    for (std::size_t i = 0; agent.memory && i < agent.memory->paths.size(); ++i) {
        const SteeringBehaviour& behaviour = flock_.behaviours[i];
        const ai::TargetSet goals(flockStep_.step, behaviour.target, behaviour.tag);
        if (behaviour.weight > 0)
            agent.memory->paths[i].addOverlay(self.position, goals.nearestTo(self.position),
                                              overlay);
    }
}

} // namespace ember::flocks
