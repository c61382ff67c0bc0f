#include "kinds/flocks/targets.h"

#include <algorithm>

namespace ember {
namespace {

constexpr std::uint32_t targetsPerLeaf = 8;

std::vector<Body> bodiesOf(const Step& step, const ObjectId& named, const std::string& tag) {
    std::vector<const Object*> objects = objectsTagged(step.document, tag);
    if (const Object* object = step.document.follow(named);
        object && std::find(objects.begin(), objects.end(), object) == objects.end())
        objects.push_back(object);

    std::vector<Body> bodies;
    for (const Object* object : objects) {
        if (const auto crowd = step.crowds.find(object->id); crowd != step.crowds.end()) {
            bodies.insert(bodies.end(), crowd->second->begin(), crowd->second->end());
            continue;
        }
        const Body body{0, worldPose(step.document, *object, step.whole.begin).position(),
                        worldVelocity(step.document, *object, glm::dvec3(0), step.whole.begin)};
        if (std::isfinite(glm::length(body.position) + glm::length(body.velocity)))
            bodies.push_back(body);
    }
    return bodies;
}

std::vector<Bounds> pointsOf(const std::vector<Body>& bodies) {
    std::vector<Bounds> points(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i)
        points[i].add(bodies[i].position);
    return points;
}

} // namespace

std::vector<const Object*> objectsTagged(const Document& document, const std::string& tag) {
    std::vector<const Object*> tagged;
    for (const ObjectPtr& object : document.objects()) {
        const std::vector<std::string>& tags = object->identity.tags;
        if (!tag.empty() && std::find(tags.begin(), tags.end(), tag) != tags.end())
            tagged.push_back(object.get());
    }
    std::sort(tagged.begin(), tagged.end(),
              [](const Object* a, const Object* b) { return a->id < b->id; });
    return tagged;
}

Targets::Targets(const Step& step, const ObjectId& named, const std::string& tag)
    : bodies_(bodiesOf(step, named, tag)), tree_(pointsOf(bodies_), targetsPerLeaf) {}

const Body* Targets::nearestTo(const glm::vec3& point, double within) const {
    const Body* nearest = nullptr;
    auto least = static_cast<float>(within * within);
    forEachWithin(point, least, [&](const Body& body, float squared) {
        nearest = &body;
        least = squared;
    });
    return nearest;
}

} // namespace ember
