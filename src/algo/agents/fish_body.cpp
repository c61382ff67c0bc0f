#include "algo/agents/fish_body.h"

#include "algo/agents/steering.h"
#include "algo/geometry/rotation.h"
#include "core/portable_math.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace ember::agents {
namespace {

constexpr int ringCount = 5;
constexpr int segmentCount = ringCount - 1;
constexpr int noseNode = 4 * ringCount;
constexpr int tailNode = noseNode + 1;

/// Each node has a mass of one. The substep is short enough for springs this stiff.
constexpr double fleshStiffness = 150'000;
constexpr double fleshDamping = 25;
constexpr double maxSwimSubstep = 1.0 / 900;
constexpr double waterResistance = 1500;
constexpr double skinFriction = 0.1;
constexpr double trimStiffness = 12;
constexpr double trimDamping = 2;

/// Curvatures per body length. The beat is a wave that grows as it travels towards the tail.
constexpr std::array<double, segmentCount> beatCurvatures{0.8, 1.8, 3, 4.5};
constexpr double beatLag = 0.18;
constexpr double beatsPerSecond = 2;
constexpr double turningCurvature = 2;

/// Steering is smoothed over this time, so that it does not fight the sway of the head.
constexpr double turningSeconds = 0.25;

/// Ring corners go round from the top right: 0 and 1 are on top, 0 and 3 on the right.
int cornerNode(int ring, int corner) {
    return 4 * ring + corner % 4;
}

struct FishTopology {
    struct Spring {
        int from;
        int to;
        int segment; ///< The body segment whose muscles contract this spring, or −1.
    };

    FishTopology();

    std::array<glm::dvec3, FishBody::nodeCount> nodes{};
    std::vector<Spring> springs;
    std::vector<std::array<int, 3>> skin; ///< Anticlockwise from outside.
};

FishTopology::FishTopology() {
    constexpr std::array<glm::dvec3, ringCount> topRights{{{0.055, 0.06, -0.34},
                                                           {0.065, 0.09, -0.16},
                                                           {0.06, 0.085, 0.02},
                                                           {0.05, 0.06, 0.18},
                                                           {0.04, 0.04, 0.32}}};
    nodes[noseNode] = {0, 0, -0.5};
    nodes[tailNode] = {0, 0.16, 0.5};
    nodes[tailNode + 1] = {0, -0.16, 0.5};
    for (int ring = 0; ring < ringCount; ++ring) {
        for (int corner = 0; corner < 4; ++corner) {
            const int current = cornerNode(ring, corner);
            const int next = cornerNode(ring, corner + 1);
            nodes[current] =
                topRights[ring] * glm::dvec3(corner % 3 == 0 ? 1 : -1, corner < 2 ? 1 : -1, 1);
            springs.push_back({current, next, -1});
            if (corner < 2)
                springs.push_back({current, current + 2, -1});
            if (ring == segmentCount)
                continue;
            springs.insert(springs.end(), {{current, current + 4, ring},
                                           {current, next + 4, ring},
                                           {next, current + 4, ring}});
            skin.insert(skin.end(), {{current, next, next + 4}, {current, next + 4, current + 4}});
        }
    }
    for (int corner = 0; corner < 4; ++corner) {
        const int last = cornerNode(segmentCount, corner);
        springs.insert(springs.end(),
                       {{noseNode, corner, -1}, {last, tailNode, -1}, {last, tailNode + 1, -1}});
        skin.push_back({noseNode, cornerNode(0, corner + 1), corner});
    }
    springs.push_back({tailNode, tailNode + 1, -1});
    const int last = cornerNode(segmentCount, 0);
    skin.insert(skin.end(), {{last, tailNode, tailNode + 1},
                             {last, tailNode + 1, last + 3},
                             {last + 1, tailNode + 1, tailNode},
                             {last + 1, last + 2, tailNode + 1}});
}

const FishTopology& fishTopology() {
    static const FishTopology topology;
    return topology;
}

glm::dvec3 meanOfNodes(std::span<const glm::dvec3> nodes) {
    return std::accumulate(nodes.begin(), nodes.end(), glm::dvec3(0)) /
           static_cast<double>(nodes.size());
}

} // namespace

FishBody::FishBody(const glm::dvec3& heading) {
    const glm::dvec3 right = geometry::rightOf(heading);
    const glm::dmat3 axes(right, glm::cross(right, heading), -heading);
    const glm::dvec3 centre = meanOfNodes(fishTopology().nodes);
    for (std::size_t i = 0; i < nodeCount; ++i)
        positions_[i] = axes * (fishTopology().nodes[i] - centre);
}

glm::dvec3 FishBody::swim(const MotorCommand& command, double seconds) {
    const int substeps = static_cast<int>(std::ceil(seconds / maxSwimSubstep));
    const double substep = seconds / std::max(substeps, 1);

    const glm::dvec3 ahead = heading();
    const double aside = glm::dot(command.direction, geometry::rightOf(ahead));
    const double steeringTarget =
        glm::dot(command.direction, ahead) > 0 ? aside : std::copysign(1, aside);

    for (int done = 0; done < substeps; ++done) {
        steering_ += (steeringTarget - steering_) * (substep / turningSeconds);
        phase_ = glm::fract(phase_ + beatsPerSecond * (0.3 + 0.7 * command.effort) * substep);
        NodeVectors forces{};
        addSpringForces(command, forces);
        addWaterForces(forces);
        addTrimForces(command.direction * std::min(command.strength, 1.0), forces);
        for (std::size_t i = 0; i < nodeCount; ++i) {
            velocities_[i] += (forces[i] - skinFriction * velocities_[i]) * substep;
            positions_[i] += velocities_[i] * substep;
        }
    }

    const glm::dvec3 displacement = meanOfNodes(positions_);
    for (glm::dvec3& position : positions_)
        position -= displacement;
    return displacement;
}

void FishBody::addVelocity(const glm::dvec3& change) {
    // At higher speeds, the water forces would tear the body apart within one substep.
    constexpr double maxSpeed = 2 * topSpeed;
    const glm::dvec3 before = velocity();
    const glm::dvec3 after = maxSpeed * clampToUnitLength((before + change) / maxSpeed);
    for (glm::dvec3& velocity : velocities_)
        velocity += after - before;
}

glm::dvec3 FishBody::velocity() const {
    return meanOfNodes(velocities_);
}

glm::dvec3 FishBody::heading() const {
    return geometry::normalizeOr(ringCentre(0) - ringCentre(3), {0, 0, -1});
}

glm::dvec3 FishBody::spineAt(double fraction) const {
    std::array<glm::dvec3, ringCount + 2> joints{positions_[noseNode]};
    for (int ring = 0; ring < ringCount; ++ring)
        joints[ring + 1] = ringCentre(ring);
    joints.back() = (positions_[tailNode] + positions_[tailNode + 1]) / 2.0;

    const double spinePosition = fraction * (ringCount + 1);
    const int before = std::clamp(static_cast<int>(spinePosition), 0, ringCount);
    return glm::mix(joints[before], joints[before + 1], spinePosition - before);
}

glm::dvec3 FishBody::ringCentre(int ring) const {
    return meanOfNodes(std::span(positions_).subspan(cornerNode(ring, 0), 4));
}

/// Springs contract on one flank and extend on the other, in proportion to their distance from the
/// midline.
void FishBody::addSpringForces(const MotorCommand& command, NodeVectors& forces) const {
    std::array<double, segmentCount> curvatures{};
    for (int i = 0; i < segmentCount; ++i) {
        const double beat = beatCurvatures[i] * (0.5 + 0.5 * command.effort) *
                            portable::sinCosTurns(phase_ - beatLag * i).sin;
        curvatures[i] = command.strength * (beat + turningCurvature * steering_);
    }

    for (const auto& [from, to, segment] : fishTopology().springs) {
        const glm::dvec3& start = fishTopology().nodes[from];
        glm::dvec3 rest = fishTopology().nodes[to] - start;
        if (segment >= 0)
            rest.z *= 1 - curvatures[segment] * (start.x + rest.x / 2);

        const glm::dvec3 span = positions_[to] - positions_[from];
        const double length = glm::length(span);
        const double pull =
            fleshStiffness * (length - glm::length(rest)) +
            fleshDamping * glm::dot(velocities_[to] - velocities_[from], span) / length;
        forces[from] += span * (pull / length);
        forces[to] -= span * (pull / length);
    }
}

/// Water resists each skin triangle that moves into it.
void FishBody::addWaterForces(NodeVectors& forces) const {
    for (const auto& [a, b, c] : fishTopology().skin) {
        const glm::dvec3 area =
            glm::cross(positions_[b] - positions_[a], positions_[c] - positions_[a]) / 2.0;
        const glm::dvec3 normal = geometry::normalizeOr(area, glm::dvec3(0));
        for (const int node : {a, b, c}) {
            const double pressing = std::max(0.0, glm::dot(velocities_[node], normal));
            forces[node] -= area * (waterResistance * pressing * pressing / 3);
        }
    }
}

/// Buoyancy keeps the fish upright, and pitches it to climb or dive. It applies no net force.
void FishBody::addTrimForces(const glm::dvec3& direction, NodeVectors& forces) const {
    const glm::dvec3 ahead = heading();
    const glm::dvec3 right = geometry::rightOf(ahead);
    const glm::dvec3 dorsal = geometry::normalizeOr(
        positions_[4] + positions_[5] - positions_[6] - positions_[7], {0, 1, 0});
    const glm::dvec3 torque = right * (std::clamp(direction.y, -0.7, 0.7) - ahead.y) -
                              ahead * (4 * glm::dot(dorsal, right));
    const glm::dvec3 centre = meanOfNodes(positions_);
    const glm::dvec3 drift = velocity();
    for (std::size_t i = 0; i < nodeCount; ++i)
        forces[i] += trimStiffness * glm::cross(torque, positions_[i] - centre) -
                     glm::dvec3(0, trimDamping * (velocities_[i].y - drift.y), 0);
}

} // namespace ember::agents
