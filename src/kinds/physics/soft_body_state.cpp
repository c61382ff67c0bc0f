#include "kinds/physics/soft_body.h"

#include "algo/geometry/surface_meshes.h"
#include "core/hash.h"
#include "sim/constraints.h"
#include "sim/surface_style.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <utility>

namespace ember::physics {
namespace {

/// The longest substep, in seconds. Pins, air and colliders are applied once per substep.
constexpr double maxSoftBodySubstep = 1.0 / 240;

/// At this stiffness, a body's own weight stretches it by a third of a millimetre per metre.
/// Backward Euler would make a stiffer body swing in slow motion.
constexpr double maxStiffnessPerKilogram = 30'000;

/// The drag of still air, per second, for each unit of `SoftBody::airDrag`.
constexpr double stillAirDrag = 0.15;

/// The air's force along a sheet, as a fraction of its force normal to the sheet.
constexpr double tangentialAirFraction = 0.08;

/// The data that is constant once the simulation has started.
struct SoftBodyRestData {
    /// The points that one holder carries, with their positions in the holder's space.
    struct PinnedPoints {
        std::optional<std::size_t> pin; ///< Empty for hair roots.
        std::vector<std::pair<std::uint32_t, glm::dvec3>> points{};
    };

    SpringMesh springMesh;
    std::vector<double> restLengths{};
    std::vector<PinnedPoints> pinGroups{};
    geometry::MeshPtr mesh{}; ///< Null for rope and hair.
};

/// A cloth has UVs, and jelly is left to a projection.
geometry::MeshPtr restMeshOf(const SoftBody& soft, const SpringMesh& springMesh) {
    if (springMesh.faces.empty())
        return nullptr;
    auto mesh = std::make_shared<geometry::Mesh>();
    for (const glm::dvec3& point : springMesh.points) {
        mesh->vertices.push_back({point, {0, 0, 1}});
        if (soft.type == SoftBody::Type::Cloth)
            mesh->uvs.push_back(geometry::boxUv(point / glm::max(soft.extent, 1e-9), {0, 0, 1}));
    }
    for (const SpringMesh::Face& face : springMesh.faces)
        mesh->indices.insert(mesh->indices.end(), face.corners.begin(), face.corners.end());
    return mesh;
}

glm::dmat4 pinTransformOf(const sim::Step& step, const SoftBody& soft,
                          std::optional<std::size_t> pin, Ticks time) {
    const model::Object* holder =
        pin ? step.document.findReferenced(soft.pins[*pin].target) : nullptr;
    return sim::jointWorldMatrix(step.document, holder ? *holder : step.object,
                                 pin ? soft.pins[*pin].joint : "", time);
}

/// Stops a point at a surface, and lets it slide on against friction.
void collideSoftPoint(const collision::Obstacle& obstacle, const dynamics::KinematicState& before,
                      dynamics::KinematicState& point, glm::dvec2 fractions, double wholeSeconds,
                      double friction) {
    const glm::dvec3 from = before.position;
    const std::optional<collision::SurfaceContact> contact = obstacle.sweep(
        {from, (from + point.position) / 2.0, point.position}, fractions.x, fractions.y, false);
    if (!contact)
        return;
    const glm::dvec3 surfaceVelocity =
        (obstacle.transportPoint(contact->point, contact->fraction, 1) -
         obstacle.transportPoint(contact->point, contact->fraction, 0)) /
        wholeSeconds;
    const auto applyFriction = [&](const glm::dvec3& motion) {
        const double into = std::max(0.0, -glm::dot(motion, contact->normal));
        const glm::dvec3 along = motion + contact->normal * into;
        return along * std::max(0.0, 1 - friction * into / (glm::length(along) + 1e-12));
    };
    const glm::dvec3 stop =
        obstacle.transportPoint(contact->point, contact->fraction, fractions.y) +
        contact->normal * collision::skinWidthAt(contact->point);
    const glm::dvec3 end = stop + applyFriction(point.position - stop);
    const std::optional<collision::SurfaceContact> next =
        obstacle.sweep({stop, (stop + end) / 2.0, end}, fractions.y, fractions.y, false);
    point = {next ? next->point : end,
             surfaceVelocity + applyFriction(point.velocity - surfaceVelocity)};
}

class SoftBodyState : public sim::State {
public:
    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<SoftBodyState>(*this);
    }
    std::size_t bytes() const override {
        return sizeof *this + points_.size() * sizeof(dynamics::KinematicState) + torn_.size() / 8;
    }

    void advance(const sim::Step& step) override {
        const auto soft = step.object.settingsAt<SoftBody>(step.interval.middle());
        if (hasDiverged_ || (step.interval.end < -toTicks(soft.prewarm) && !step.document.loop()))
            return;
        if (!restData_) {
            initialize(step, soft);
            return;
        }

        const std::vector<dynamics::StrainSpring> springs = buildSprings(soft);
        const dynamics::SpringSolver solver(
            springs, points_.size(), soft.mass / static_cast<double>(points_.size()), soft.damping);
        std::vector<std::unique_ptr<collision::Obstacle>> obstacles = buildObstacles(step, soft);
        const std::vector<sim::ForceSample> fieldForces = sim::sampleForceFields(
            step.influences.fields, points_, 1 / std::max(soft.airDrag, 1e-6),
            Hasher().text(step.object.id).result());
        const std::vector<glm::dvec3> normals = computeNormals();
        const std::vector<glm::dvec3> weights(points_.size(), step.influences.gravity);

        const Interval span{step.interval.begin, step.until};
        const auto substeps = std::max<Ticks>(
            1, std::llround(std::ceil(toSeconds(span.length()) / maxSoftBodySubstep - 1e-6)));
        for (Ticks substep = 0; substep < substeps; ++substep) {
            const Interval interval = span.slice(substep, substeps);
            const double seconds = toSeconds(interval.length());
            applyAirForces(fieldForces, normals, soft.airDrag * stillAirDrag + step.influences.drag,
                           seconds);
            const std::vector<bool> pinned = applyPins(step, soft, interval);
            const std::vector<dynamics::KinematicState> before = points_;
            solver.advance(points_, pinned, weights, seconds, soft.solver);
            const glm::dvec2 fractions = glm::dvec2(interval.begin - step.interval.begin,
                                                    interval.end - step.interval.begin) /
                                         static_cast<double>(step.interval.length());
            for (const std::unique_ptr<collision::Obstacle>& obstacle : obstacles) {
                const geometry::Bounds bounds = obstacle->bounds();
                for (std::size_t i = 0; i < points_.size(); ++i) {
                    if (!pinned[i] &&
                        collision::segmentMayHit(bounds, before[i].position, points_[i].position))
                        collideSoftPoint(*obstacle, before[i], points_[i], fractions,
                                         toSeconds(step.interval.length()), soft.friction);
                }
            }
        }
        hasDiverged_ =
            std::any_of(points_.begin(), points_.end(), [](const dynamics::KinematicState& point) {
                return !(glm::length(point.position) + glm::length(point.velocity) < 1e7);
            });
        if (soft.tearStrain > 0 && !hasDiverged_ && step.until == step.interval.end)
            tearSprings(step, soft);
    }

    void present(const sim::StateContext& context, sim::FrameObject& frameObject) const override {
        if (hasDiverged_)
            frameObject.warnings.emplace_back(
                "was flung out of all range; weaken the forces or its pins' motion");
        if (hasDiverged_ || !restData_)
            return;
        if (restData_->springMesh.wasReduced)
            frameObject.warnings.push_back(fmt::format(
                "has fewer points than asked, to keep within {}", SpringMesh::maxPoints));
        const auto soft = context.object.settingsAt<SoftBody>(context.time);
        const glm::dvec3 origin = points_.front().position;
        sim::Surface surface{std::make_shared<const geometry::Mesh>(buildMesh(soft, origin)),
                             glm::translate(glm::dmat4(1), origin),
                             image::toPremultipliedLinear(soft.color)};
        const geometry::MeshPtr& rest = restData_->mesh;
        if (rest && rest->indices.size() == surface.mesh->indices.size()) {
            surface.restMesh = rest;
        } else if (rest) {
            auto torn = std::make_shared<geometry::Mesh>(*rest);
            torn->indices = surface.mesh->indices;
            surface.restMesh = std::move(torn);
        }
        sim::SurfaceStyle(soft.material, context.document.assets())
            .withGloss(soft.gloss)
            .withDissolve(soft.dissolve, {&surface.meshAtRest(), 1})
            .addSurfaces(surface, frameObject.surfaces);
    }

private:
    void initialize(const sim::Step& step, const SoftBody& soft) {
        SoftBodyRestData restData{SpringMesh(soft)};
        const SpringMesh& springMesh = restData.springMesh;
        restData.mesh = restMeshOf(soft, springMesh);
        const glm::dmat4 transform = sim::rigidPose(step.document, step.object, step.until).matrix;
        for (const glm::dvec3& point : springMesh.points)
            points_.push_back({geometry::transformPoint(transform, point), glm::dvec3(0)});
        for (const SpringMesh::Edge& edge : springMesh.edges)
            restData.restLengths.push_back(std::max(
                glm::distance(points_[edge.from].position, points_[edge.to].position), 1e-5));

        const bool isHair = soft.type == SoftBody::Type::Hair;
        for (std::size_t pin = 0; pin < (isHair ? 1 : soft.pins.size()); ++pin) {
            SoftBodyRestData::PinnedPoints& pinGroup = restData.pinGroups.emplace_back(
                SoftBodyRestData::PinnedPoints{isHair ? std::nullopt : std::optional(pin)});
            const std::optional<glm::dmat4> toHolder =
                geometry::tryInverse(pinTransformOf(step, soft, pinGroup.pin, step.until));
            for (std::uint32_t i = 0; toHolder && i < points_.size(); ++i) {
                if (isHair ? i < 2U * springMesh.grid.x
                           : springMesh.isInPart(soft.pins[pin].part, i))
                    pinGroup.points.emplace_back(
                        i, geometry::transformPoint(*toHolder, points_[i].position));
            }
        }
        torn_.resize(springMesh.edges.size());
        restData_ = std::make_shared<const SoftBodyRestData>(std::move(restData));
    }

    /// The stiffness setting is for the whole body, so it is divided among the parallel springs.
    std::vector<dynamics::StrainSpring> buildSprings(const SoftBody& soft) const {
        const SpringMesh& springMesh = restData_->springMesh;
        const std::array fractions{1.0, soft.shear, soft.bend};
        const double each = std::min(soft.stiffness, maxStiffnessPerKilogram * soft.mass) /
                            (springMesh.grid.x * springMesh.grid.z);
        std::vector<dynamics::StrainSpring> springs;
        for (std::size_t i = 0; i < springMesh.edges.size(); ++i) {
            const auto& [from, to, type] = springMesh.edges[i];
            if (!torn_[i])
                springs.push_back({from, to, restData_->restLengths[i],
                                   each * fractions.at(static_cast<std::size_t>(type))});
        }
        return springs;
    }

    static std::vector<std::unique_ptr<collision::Obstacle>> buildObstacles(const sim::Step& step,
                                                                            const SoftBody& soft) {
        std::vector<std::unique_ptr<collision::Obstacle>> all;
        for (const sim::Collider& collider : step.influences.colliders)
            all.push_back(collision::Obstacle::make(collider.shape, soft.thickness / 2));
        const auto scalpAt = [&](Ticks time) {
            return glm::scale(sim::rigidPose(step.document, step.object, time).matrix,
                              glm::dvec3(soft.scalpRadius));
        };
        if (soft.type == SoftBody::Type::Hair)
            all.push_back(collision::Obstacle::make({collision::ObstacleShape::Type::Capsule,
                                                     scalpAt(step.interval.begin),
                                                     scalpAt(step.interval.end)},
                                                    soft.thickness / 2));
        std::erase(all, nullptr);
        return all;
    }

    bool isTorn(const SpringMesh::Face& face) const {
        return std::any_of(face.edges.begin(), face.edges.end(),
                           [this](std::uint32_t edge) { return torn_[edge]; });
    }

    /// The normal at each point, or zero where there is no surface.
    std::vector<glm::dvec3> computeNormals() const {
        std::vector<glm::dvec3> normals(points_.size(), glm::dvec3(0));
        for (const SpringMesh::Face& face : restData_->springMesh.faces) {
            const auto& [a, b, c] = face.corners;
            const glm::dvec3 area =
                isTorn(face) ? glm::dvec3(0)
                             : geometry::areaVectorOf(
                                   {points_[a].position, points_[b].position, points_[c].position});
            for (const std::uint32_t corner : face.corners)
                normals[corner] += area;
        }
        for (glm::dvec3& normal : normals)
            normal = geometry::normalizeOr(normal, glm::dvec3(0));
        return normals;
    }

    /// Applies forces and drag. Air pushes a sheet along its normal, and only slightly along its
    /// surface.
    void applyAirForces(const std::vector<sim::ForceSample>& fieldForces,
                        const std::vector<glm::dvec3>& normals, double drag, double seconds) {
        for (std::size_t i = 0; i < points_.size(); ++i) {
            glm::dvec3& velocity = points_[i].velocity;
            const glm::dvec3 change =
                (velocity + glm::dvec3(fieldForces[i].acceleration) * seconds) /
                    (1 + (drag + fieldForces[i].drag) * seconds) -
                velocity;
            velocity += normals[i] == glm::dvec3(0)
                            ? change
                            : glm::mix(normals[i] * glm::dot(change, normals[i]), change,
                                       tangentialAirFraction);
        }
    }

    std::vector<bool> applyPins(const sim::Step& step, const SoftBody& soft, Interval interval) {
        std::vector<bool> pinned(points_.size());
        for (const SoftBodyRestData::PinnedPoints& pinGroup : restData_->pinGroups) {
            if (pinGroup.pin && !soft.pins[*pinGroup.pin].enabled)
                continue;
            const glm::dmat4 holder = pinTransformOf(step, soft, pinGroup.pin, interval.end);
            for (const auto& [index, place] : pinGroup.points) {
                points_[index].velocity =
                    (geometry::transformPoint(holder, place) - points_[index].position) /
                    toSeconds(interval.length());
                pinned[index] = true;
            }
        }
        return pinned;
    }

    void tearSprings(const sim::Step& step, const SoftBody& soft) {
        const std::vector<SpringMesh::Edge>& edges = restData_->springMesh.edges;
        const model::Object* emitter = step.document.findReferenced(soft.tearEmitter);
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const dynamics::KinematicState& from = points_[edges[i].from];
            if (torn_[i] || glm::distance(from.position, points_[edges[i].to].position) <=
                                restData_->restLengths[i] * (1 + soft.tearStrain))
                continue;
            torn_[i] = true;
            if (emitter && edges[i].type == SpringMesh::SpringType::Stretch)
                step.raisedEvents.push_back({emitter, step.until,
                                             Hasher().text(step.object.id).value(i).result(), 1,
                                             from});
        }
    }

    geometry::Mesh buildMesh(const SoftBody& soft, const glm::dvec3& origin) const {
        const SpringMesh& springMesh = restData_->springMesh;
        geometry::Mesh mesh;
        if (springMesh.faces.empty()) {
            for (int strand = 0; strand < springMesh.grid.x; ++strand)
                addStrand(soft, strand, origin, mesh);
            return mesh;
        }
        const std::vector<glm::dvec3> normals = computeNormals();
        for (std::size_t i = 0; i < points_.size(); ++i)
            mesh.vertices.push_back({points_[i].position - origin, normals[i]});
        mesh.uvs = restData_->mesh->uvs;
        for (const SpringMesh::Face& face : springMesh.faces) {
            if (!isTorn(face))
                mesh.indices.insert(mesh.indices.end(), face.corners.begin(), face.corners.end());
        }
        return mesh;
    }

    /// Stretch springs come first, ordered by their first point, so a point's index also indexes
    /// `torn_`.
    void addStrand(const SoftBody& soft, int strand, const glm::dvec3& origin,
                   geometry::Mesh& mesh) const {
        const glm::ivec3 grid = restData_->springMesh.grid;
        const bool isHair = soft.type == SoftBody::Type::Hair;
        std::vector<geometry::TubeRing> rings;
        for (int along = 0; along < grid.y; ++along) {
            const int index = along * grid.x + strand;
            rings.push_back({points_[index].position - origin,
                             soft.thickness / 2 * (isHair ? 1 - 0.8 * along / grid.y : 1)});
            if (along + 1 == grid.y || torn_[index])
                geometry::addTube(std::exchange(rings, {}), isHair ? 3 : 8, mesh);
        }
    }

    std::shared_ptr<const SoftBodyRestData> restData_;
    std::vector<dynamics::KinematicState> points_;
    std::vector<bool> torn_;
    bool hasDiverged_ = false;
};

} // namespace

std::unique_ptr<sim::State> createSoftBodyState() {
    return std::make_unique<SoftBodyState>();
}

} // namespace ember::physics
