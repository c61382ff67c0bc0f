#include "kinds/forces/force_settings.h"

#include "sim/constraints.h"

namespace ember {
namespace {

/// The path is approximated by this many straight segments.
constexpr int guidePieces = 64;

struct GuidePiece {
    glm::vec3 start;
    glm::vec3 heading;
    float length;
};

std::vector<GuidePiece> piecesOf(const Route& route) {
    std::vector<GuidePiece> pieces;
    for (int i = 0; i < guidePieces; ++i) {
        const glm::dvec3 start = route.at(route.length() * i / guidePieces).position;
        const glm::dvec3 end = route.at(route.length() * (i + 1) / guidePieces).position;
        pieces.push_back({start, directionOf(end - start, glm::dvec3(0)),
                          static_cast<float>(glm::distance(start, end))});
    }
    return pieces;
}

class PathForceBehaviour : public ForceBehaviour<PathForce> {
    void act(const PathForce& force, const Action& action) const override {
        const Object* path = action.document.follow(force.path);
        if (!path)
            return;

        const auto speed = static_cast<float>(force.speed);
        const auto grip = static_cast<float>(force.grip);
        const auto pull = static_cast<float>(force.pull);
        const bool closed = splineOf(*path, action.time).closed;
        const std::vector<GuidePiece> pieces = piecesOf(Route(action.document, *path, action.time));
        action.addInWorld(makeField([=](const Probes& probes, std::size_t i) {
            const glm::vec3 point = probes.motions.position.at(i);
            const GuidePiece* nearest = pieces.data();
            glm::vec3 offset = nearest->start - point;
            for (const GuidePiece& piece : pieces) {
                const float along = glm::dot(point - piece.start, piece.heading);
                const glm::vec3 to =
                    piece.start + piece.heading * glm::clamp(along, 0.0F, piece.length) - point;
                if (glm::dot(to, to) < glm::dot(offset, offset)) {
                    nearest = &piece;
                    offset = to;
                }
            }

            // Particles that have passed the end of the path are released.
            const bool isLast = nearest == (speed < 0 ? &pieces.front() : &pieces.back());
            if (!closed && isLast && glm::dot(offset, nearest->heading) * speed < -1e-3F)
                return Pull{};
            return Pull{offset * pull + nearest->heading * (speed * grip), grip};
        }));
    }
};

} // namespace

const Kind& pathForceKind() {
    using namespace table;
    static const Kind kind = makeForce<PathForce, PathForceBehaviour>(
        "path_force", "Carries particles along a path, and releases them at its end.",
        {
            reference("path", &PathForce::path, ObjectRole::Path)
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
            number("grip", &PathForce::grip)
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

} // namespace ember
