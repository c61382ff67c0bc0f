#include "ai/targets.h"

#include <algorithm>

namespace ember::ai {
namespace {

constexpr std::uint32_t targetsPerLeaf = 8;

/// A zone's target is moved this far towards its centre, so that fleeing from inside leads out.
constexpr double zoneNudge = 0.01;

agents::AgentState agentStateOf(const sim::Step& step, const model::Object& object) {
    const sim::EvalContext context{step.document, object, step.interval.begin};
    agents::AgentState body{0, sim::worldPose(step.document, object, context.time).position(),
                            sim::worldVelocity(step.document, object, glm::dvec3(0), context.time)};
    if (const std::optional<sim::Surface> surface = sim::surfaceOf(context)) {
        const geometry::Bounds bounds = geometry::worldBoundsOf(surface->mesh, surface->world);
        const glm::dvec3 half = (bounds.max - bounds.min) / 2.0;
        body.radius = bounds.empty() ? 0 : static_cast<float>(std::max({half.x, half.y, half.z}));
    }
    return body;
}

} // namespace

TargetObjects findTargetObjects(const sim::Step& step, const model::ObjectId& named,
                                const std::string& tag) {
    TargetObjects found = findTargetObjects(step.document, named, tag);
    std::erase_if(found, [&](const model::Object* object) {
        return object->id != named && !step.document.mayAffect(*object, step.object);
    });
    return found;
}

TargetObjects findTargetObjects(const model::Document& document, const model::ObjectId& named,
                                const std::string& tag) {
    TargetObjects found;
    if (tag.empty()) {
        if (const model::Object* object = document.findReferenced(named))
            found.push_back(object);
        return found;
    }
    for (const model::ObjectPtr& object : document.objects()) {
        if (object->id == named || object->hasTag(tag))
            found.push_back(object.get());
    }
    std::sort(found.begin(), found.end(),
              [](const model::Object* a, const model::Object* b) { return a->id < b->id; });
    return found;
}

TargetSet::TargetSet(const sim::Step& step, const TargetObjects& subjects, std::size_t queryCount)
    : subjects_(subjects) {
    for (const model::Object* object : subjects) {
        if (const auto crowd = step.crowds.find(object->id); crowd != step.crowds.end()) {
            for (const agents::AgentState& body : *crowd->second)
                bodies_.push_back({body, object});
        } else if (sim::provides(*object, sim::InfluenceType::Zone)) {
            sim::Influences provided;
            sim::addInfluencesOf(step.document, *object, step.interval, provided);
            for (const sim::Zone& zone : provided.zones)
                zones_.emplace_back(object, zone.region);
        } else if (const agents::AgentState body = agentStateOf(step, *object);
                   std::isfinite(glm::length(body.position) + glm::length(body.velocity))) {
            bodies_.push_back({body, object});
        }
    }

    std::vector<geometry::Bounds> points(bodies_.size());
    for (std::size_t i = 0; i < bodies_.size(); ++i)
        points[i].add(bodies_[i].position);
    tree_ = geometry::AabbTree(
        points,
        std::max(targetsPerLeaf,
                 static_cast<std::uint32_t>(points.size() / std::max<std::size_t>(queryCount, 1))));
}

std::optional<Target> TargetSet::nearestTo(const glm::vec3& point, double maxDistance) const {
    std::optional<Target> nearest;
    auto bestSquared = static_cast<float>(maxDistance * maxDistance);
    forEachWithin(point, bestSquared, [&](const Target& target, float squared) {
        nearest = target;
        bestSquared = squared;
    });
    return nearest;
}

std::vector<Target> TargetSet::nearestN(const glm::vec3& point, std::size_t count) const {
    std::vector<Target> nearest;
    const auto squaredTo = [&](const Target& target) {
        return glm::dot(target.position - point, target.position - point);
    };
    auto squaredRange = static_cast<float>(model::maxPropertyValue * model::maxPropertyValue);
    forEachWithin(point, squaredRange, [&](const Target& target, float squared) {
        nearest.insert(
            std::find_if(nearest.begin(), nearest.end(),
                         [&](const Target& other) { return squaredTo(other) > squared; }),
            target);
        if (nearest.size() >= count) {
            nearest.resize(count);
            squaredRange = squaredTo(nearest.back());
        }
    });
    return nearest;
}

Target TargetSet::zoneTarget(const model::Object& zone, const geometry::Region& region,
                             const glm::dvec3& point) {
    const glm::dvec3 nearest = region.closestPointTo(point);
    const glm::dvec3 toZoneCentre = glm::dvec3(region.transform()[3]) - nearest;
    return {{0, nearest + geometry::normalizeOr(toZoneCentre, {1, 0, 0}) * zoneNudge},
            &zone,
            region.contains(point),
            toZoneCentre};
}

} // namespace ember::ai
