#include "kinds/forces/force_settings.h"

#include "sim/constraints.h"

namespace ember::forces {
namespace {

/// The path is approximated by this many straight segments.
constexpr int pathForceSegmentCount = 64;

struct PathForceSegment {
    glm::vec3 start;
    glm::vec3 direction;
    float length;
};

std::vector<PathForceSegment> pathForceSegmentsOf(const sim::WorldPath& route) {
    std::vector<PathForceSegment> segments;
    for (int i = 0; i < pathForceSegmentCount; ++i) {
        const glm::dvec3 start = route.at(route.length() * i / pathForceSegmentCount).position;
        const glm::dvec3 end = route.at(route.length() * (i + 1) / pathForceSegmentCount).position;
        segments.push_back({start, geometry::normalizeOr(end - start, glm::dvec3(0)),
                            static_cast<float>(glm::distance(start, end))});
    }
    return segments;
}

class PathForceBehaviour : public ForceBehaviour<PathForce> {
    void apply(const PathForce& force, const ForceContext& forceContext) const override {
        const model::Object* path = forceContext.document.findReferenced(force.path);
        if (!path)
            return;

        const auto speed = static_cast<float>(force.speed);
        const auto drag = static_cast<float>(force.drag);
        const auto pull = static_cast<float>(force.pull);
        const bool closed = sim::splineOf(*path, forceContext.time).closed;
        const std::vector<PathForceSegment> segments =
            pathForceSegmentsOf(sim::WorldPath(forceContext.document, *path, forceContext.time));
        forceContext.addWorldField(
            sim::makeForceField([=](const sim::FieldQuery& query, std::size_t i) {
                const glm::vec3 point = query.states.position.at(i);
                const PathForceSegment* nearest = segments.data();
                glm::vec3 offset = nearest->start - point;
                for (const PathForceSegment& segment : segments) {
                    const float along = glm::dot(point - segment.start, segment.direction);
                    const glm::vec3 to =
                        segment.start +
                        segment.direction * glm::clamp(along, 0.0F, segment.length) - point;
                    if (glm::dot(to, to) < glm::dot(offset, offset)) {
                        nearest = &segment;
                        offset = to;
                    }
                }

                // Particles that have passed the end of the path are released.
                const bool isLast = nearest == (speed < 0 ? &segments.front() : &segments.back());
                if (!closed && isLast && glm::dot(offset, nearest->direction) * speed < -1e-3F)
                    return sim::ForceSample{};
                return sim::ForceSample{offset * pull + nearest->direction * (speed * drag), drag};
            }));
    }
};

} // namespace

const model::Kind& pathForceKind() {
    using namespace model::table;
    static const model::Kind kind = makeForce<PathForce, PathForceBehaviour>(
        "path_force", "Carries particles along a path, and releases them at its end.",
        {
            reference("path", &PathForce::path, model::ObjectRole::Path)
                .section("Follow path")
                .structural()
                .keywords("curve guide, spline")
                .help("The path to follow. Each particle follows the nearest part of it."),
            number("speed", &PathForce::speed)
                .unit("m/s")
                .dragStep(0.02)
                .keyable()
                .keywords("velocity")
                .help("The speed of the flow along the path. A negative speed runs backwards."),
            number("grip", &PathForce::drag)
                .label("Flow drag")
                .unit("/s")
                .atLeast(0)
                .dragStep(0.05)
                .keyable()
                .keywords("damping")
                .help("The rate at which particles take on the flow's velocity."),
            number("pull", &PathForce::pull)
                .label("Attraction")
                .unit("/s²")
                .atLeast(0)
                .dragStep(0.1)
                .keyable()
                .keywords("stiffness")
                .help("The acceleration towards the path, for each metre that a particle is away "
                      "from it."),
        },
        {{"Follow path", "path-force", PathForce{}, {-2, 1, 0}}});
    return kind;
}

} // namespace ember::forces
