#include "ai/targets.h"

#include <algorithm>

namespace ember {
namespace {

constexpr std::uint32_t targetsPerLeaf = 8;

/// A zone's target is moved this far towards its centre, so that fleeing from inside leads out.
constexpr double zoneNudge = 0.01;

Body bodyOf(const Step& step, const Object& object) {
    const Moment moment{step.document, object, step.whole.begin};
    Body body{0, worldPose(step.document, object, moment.time).position(),
              worldVelocity(step.document, object, glm::dvec3(0), moment.time)};
    if (const std::optional<Surface> surface = surfaceOf(moment)) {
        const Bounds bounds = boundsOf(surface->mesh, surface->world);
        const glm::dvec3 half = (bounds.high - bounds.low) / 2.0;
        body.radius = bounds.empty() ? 0 : static_cast<float>(std::max({half.x, half.y, half.z}));
    }
    return body;
}

} // namespace

Subjects objectsMeant(const Step& step, const ObjectId& named, const std::string& tag) {
    Subjects meant = objectsMeant(step.document, named, tag);
    std::erase_if(meant, [&](const Object* object) {
        return object->id != named && !step.document.mayAffect(*object, step.object);
    });
    return meant;
}

Subjects objectsMeant(const Document& document, const ObjectId& named, const std::string& tag) {
    Subjects meant;
    if (tag.empty()) {
        if (const Object* object = document.follow(named))
            meant.push_back(object);
        return meant;
    }
    for (const ObjectPtr& object : document.objects()) {
        if (object->id == named || object->hasTag(tag))
            meant.push_back(object.get());
    }
    std::sort(meant.begin(), meant.end(),
              [](const Object* a, const Object* b) { return a->id < b->id; });
    return meant;
}

Targets::Targets(const Step& step, const Subjects& subjects, std::size_t askers)
    : subjects_(subjects) {
    for (const Object* object : subjects) {
        if (const auto crowd = step.crowds.find(object->id); crowd != step.crowds.end()) {
            for (const Body& body : *crowd->second)
                bodies_.push_back({body, object});
        } else if (provides(*object, Influence::Zone)) {
            Surroundings provided;
            addInfluencesOf(step.document, *object, step.whole, provided);
            for (const Zone& zone : provided.zones)
                zones_.emplace_back(object, zone.region);
        } else if (const Body body = bodyOf(step, *object);
                   std::isfinite(glm::length(body.position) + glm::length(body.velocity))) {
            bodies_.push_back({body, object});
        }
    }

    std::vector<Bounds> points(bodies_.size());
    for (std::size_t i = 0; i < bodies_.size(); ++i)
        points[i].add(bodies_[i].position);
    tree_ = BoxTree(points, std::max(targetsPerLeaf,
                                     static_cast<std::uint32_t>(points.size() /
                                                                std::max<std::size_t>(askers, 1))));
}

std::optional<Target> Targets::nearestTo(const glm::vec3& point, double within) const {
    std::optional<Target> nearest;
    auto least = static_cast<float>(within * within);
    forEachWithin(point, least, [&](const Target& target, float squared) {
        nearest = target;
        least = squared;
    });
    return nearest;
}

std::vector<Target> Targets::nearestFew(const glm::vec3& point, std::size_t count) const {
    std::vector<Target> few;
    const auto squaredTo = [&](const Target& target) {
        return glm::dot(target.position - point, target.position - point);
    };
    auto reach = static_cast<float>(largestNumber * largestNumber);
    forEachWithin(point, reach, [&](const Target& target, float squared) {
        few.insert(std::find_if(few.begin(), few.end(),
                                [&](const Target& other) { return squaredTo(other) > squared; }),
                   target);
        if (few.size() >= count) {
            few.resize(count);
            reach = squaredTo(few.back());
        }
    });
    return few;
}

Target Targets::partOf(const Object& zone, const Region& region, const glm::dvec3& point) {
    const glm::dvec3 nearest = region.nearestTo(point);
    const glm::dvec3 inwards = glm::dvec3(region.placing()[3]) - nearest;
    return {{0, nearest + directionOf(inwards, {1, 0, 0}) * zoneNudge},
            &zone,
            region.contains(point),
            inwards};
}

} // namespace ember
