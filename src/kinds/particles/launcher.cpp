#include "kinds/particles/launcher.h"

#include "algo/geometry.h"
#include "core/portable_math.h"

namespace ember {
namespace {

/// Even over the cap of the unit sphere within `halfAngle` degrees of `axis`, for even shares.
glm::dvec3 pointOnCap(const glm::dvec3& axis, double halfAngle, double heightShare, double turn) {
    const double drop = (1 - portable::sinCosTurns(halfAngle / 360).cos) * heightShare;
    const double radius = std::sqrt(drop * (2 - drop));
    const portable::SinCos around = portable::sinCosTurns(turn);
    const glm::dvec3 across = perpendicularTo(axis);
    return axis * (1 - drop) +
           (across * around.cos + glm::cross(axis, across) * around.sin) * radius;
}

} // namespace

Launcher::Launcher(const Document& document, const Object& object)
    : document_(document), object_(object), random_(document.settings().seed, object.id),
      moves_(moves(document, object)), isKeyed_(object.isKeyed(Part::Settings)) {}

Particle Launcher::launch(std::uint64_t id, Ticks birth, const Motion* parent) {
    moveTo(birth);
    const glm::dvec3 point = startingPoint(id);
    const glm::dvec3 heading =
        pointOnCap(directionOf(emitter_.direction, {0, 1, 0}), emitter_.spread,
                   random_.uniform(id, Draw::ConeHeight), random_.uniform(id, Draw::ConeTurn));

    Motion motion{transformPoint(pose_.matrix, point),
                  pose_.orientation * (heading * pose_.mirror) *
                      emitter_.speed.at(random_.uniform(id, Draw::Speed))};
    if (parent) {
        motion.position = parent->position + glm::dmat3(pose_.matrix) * point;
        motion.velocity += parent->velocity * emitter_.inheritVelocity;
    } else if (moves_ && emitter_.inheritVelocity != 0) {
        motion.velocity +=
            worldVelocity(document_, object_, point, birth) * emitter_.inheritVelocity;
    }

    const double lifetime = emitter_.lifetime.at(random_.uniform(id, Draw::Lifetime));
    return {id, motion, birth, birth + toTicks(lifetime)};
}

void Launcher::moveTo(Ticks time) {
    if (time_ == time)
        return;
    if (!time_ || isKeyed_)
        emitter_ = object_.settingsAt<Emitter>(time);
    if (!time_ || moves_)
        pose_ = worldPose(document_, object_, time);
    time_ = time;
}

glm::dvec3 Launcher::startingPoint(std::uint64_t id) const {
    if (emitter_.shape == EmitterShape::Point)
        return glm::dvec3(0);

    const glm::dvec3 shares{random_.uniform(id, Draw::PlaceX), random_.uniform(id, Draw::PlaceY),
                            random_.uniform(id, Draw::PlaceZ)};
    if (emitter_.shape == EmitterShape::Sphere)
        return pointOnCap({0, 1, 0}, 180, shares.x, shares.y) *
               (emitter_.radius * portable::pow(shares.z, 1.0 / 3));

    glm::dvec3 point = (shares - 0.5) * emitter_.extent;
    if (emitter_.shape == EmitterShape::Plane)
        point.y = 0;
    return point;
}

} // namespace ember
