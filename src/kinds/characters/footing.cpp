#include "kinds/characters/footing.h"

#include "algo/rigs/ik.h"

#include <algorithm>

namespace ember {
namespace {

constexpr std::array legSides{Side::Left, Side::Right};

/// In leg lengths: the height below which a foot is in contact, how far a locked foot may be from
/// its animated position, and how far the hips may drop.
constexpr double contactHeight = 0.055;
constexpr double longestHold = 0.4;
constexpr double deepestSink = 0.4;

constexpr double settlingSeconds = 0.07;

} // namespace

void Footing::advance(const Physique& physique, const Posture& posture, const glm::dmat4& world,
                      const glm::dvec3& velocity, const Scenery& ground, double seconds) {
    const Anatomy& anatomy = physique.repertoire->anatomy;
    const std::vector<glm::dmat4> matrices = physique.skeleton().matricesOf(posture);
    const double ownLeg = anatomy.legLength().value_or(0) * glm::length(physique.model[0]);
    const double leg = ownLeg * glm::length(world[1]);
    const double settling = std::min(1.0, seconds / settlingSeconds);

    for (std::size_t i = 0; i < feet_.size() && leg > 0; ++i) {
        // A foot rolls over its toe, so the toe is the joint to lock.
        const auto toe = anatomy.jointFor(Role::Toe, legSides[i]);
        const auto pin = toe ? toe : anatomy.jointFor(Role::Foot, legSides[i]);
        if (!pin)
            continue;
        Foot& foot = feet_[i];
        const glm::dvec3 own = physique.model * matrices[*pin][3];
        const glm::dvec3 place = transformPoint(world, own);
        const glm::dvec3 swing = glm::dmat3(world) * (own - foot.last.value_or(own)) / seconds;
        foot.last = own;

        const double rest =
            (physique.model * physique.repertoire->restMatrices[*pin][3]).y - physique.lowest;
        const double speed = glm::length(velocity);
        const bool swingsAhead =
            speed > 0.05 * leg && glm::dot(swing, velocity) > 0.05 * leg * speed;
        const double held = glm::length(glm::dvec2(foot.correction.x, foot.correction.z));
        foot.isCatchingUp = held > (foot.isCatchingUp ? 0.02 : longestHold) * leg;
        if (own.y > rest + contactHeight * ownLeg || swingsAhead || foot.isCatchingUp)
            foot.lock.reset();
        else if (!foot.lock)
            foot.lock = place + foot.correction;

        const glm::dvec3 level = foot.lock ? *foot.lock - place : foot.correction * (1 - settling);
        const glm::dvec3 above(place.x + level.x, world[3].y + leg / 2, place.z + level.z);
        const auto hit = ground.cast(above, above - glm::dvec3(0, leg, 0));
        const double lift = hit && hit->distance > 0 ? leg / 2 - hit->distance : 0;
        foot.correction = {level.x, glm::mix(foot.correction.y, lift, settling), level.z};
    }
}

void Footing::land(const Physique& physique, const Posture& posture, const glm::dmat4& world,
                   const Scenery& ground) {
    advance(physique, posture, world, glm::dvec3(0), ground, settlingSeconds);
    for (Foot& foot : feet_)
        foot = {.correction = foot.correction};
}

void Footing::apply(const Physique& physique, const glm::dmat4& toRig, Poser& poser) const {
    struct Leg {
        std::size_t ankle;
        glm::dvec3 goal;
        glm::dquat rotation;
    };

    const Anatomy& anatomy = physique.repertoire->anatomy;
    const glm::dvec3 up = directionOf(toRig[1], {0, 1, 0});
    std::vector<Leg> legs;
    double sink = 0;
    for (std::size_t i = 0; i < feet_.size(); ++i) {
        const auto ankle = anatomy.jointFor(Role::Foot, legSides[i]);
        const auto hip = anatomy.jointFor(Role::Thigh, legSides[i]);
        if (!ankle || !hip || !anatomy.legLength())
            return;
        legs.push_back({*ankle, poser.positionOf(*ankle) + glm::dmat3(toRig) * feet_[i].correction,
                        poser.rotationOf(*ankle)});

        const double reach =
            std::max(0.995 * *anatomy.legLength(),
                     glm::distance(poser.positionOf(*hip), poser.positionOf(*ankle)));
        const glm::dvec3 span = poser.positionOf(*hip) - legs.back().goal;
        const double drop = glm::dot(span, up);
        const double squaredAside = glm::dot(span, span) - drop * drop;
        sink = std::max(sink, drop - std::sqrt(std::max(0.0, reach * reach - squaredAside)));
    }

    if (const auto hips = anatomy.jointFor(Role::Hips))
        poser.move(*hips, -up * std::min(sink, deepestSink * anatomy.legLength().value_or(0)));
    for (const Leg& leg : legs) {
        solveTwoBone(poser, leg.ankle, leg.goal);
        poser.orient(leg.ankle, leg.rotation);
    }
}

} // namespace ember
