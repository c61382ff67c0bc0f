#include "kinds/physics/soft.h"

#include "algo/geometry/sheets.h"
#include "core/hash.h"
#include "sim/constraints.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <utility>

namespace ember {
namespace {

/// The longest substep, in seconds. Pins, air and colliders are applied once per substep.
constexpr double longestSlice = 1.0 / 240;

/// At this stiffness, a body's own weight stretches it by a third of a millimetre per metre.
/// Backward Euler would make a stiffer body swing in slow motion.
constexpr double stiffestPerKilogram = 30'000;

/// The drag of still air, per second, for each unit of `SoftBody::airDrag`.
constexpr double stillAir = 0.15;

/// The air's force along a sheet, as a fraction of its force normal to the sheet.
constexpr double skinShare = 0.08;

/// The data that is constant once the simulation has started.
struct Fabric {
    /// The points that one holder carries, with their positions in the holder's space.
    struct Grasp {
        std::optional<std::size_t> pin; ///< Empty for hair roots.
        std::vector<std::pair<std::uint32_t, glm::dvec3>> points{};
    };

    Weave weave;
    std::vector<double> rests{};
    std::vector<Grasp> grasps{};
};

glm::dmat4 holderOf(const Step& step, const Soft& soft, std::optional<std::size_t> pin,
                    Ticks time) {
    const Object* holder = pin ? step.document.follow(soft.pins[*pin].to) : nullptr;
    return placeOn(step.document, holder ? *holder : step.object, pin ? soft.pins[*pin].joint : "",
                   time);
}

/// Stops a point at a surface, and lets it slide on against friction.
void meetSurface(const Obstacle& obstacle, const Motion& before, Motion& point, glm::dvec2 shares,
                 double wholeSeconds, double friction) {
    const glm::dvec3 from = before.position;
    const std::optional<Touch> touch = obstacle.sweep(
        {from, (from + point.position) / 2.0, point.position}, shares.x, shares.y, false);
    if (!touch)
        return;
    const glm::dvec3 carried = (obstacle.carry(touch->point, touch->share, 1) -
                                obstacle.carry(touch->point, touch->share, 0)) /
                               wholeSeconds;
    const auto slid = [&](const glm::dvec3& way) {
        const double into = std::max(0.0, -glm::dot(way, touch->normal));
        const glm::dvec3 along = way + touch->normal * into;
        return along * std::max(0.0, 1 - friction * into / (glm::length(along) + 1e-12));
    };
    const glm::dvec3 stop =
        obstacle.carry(touch->point, touch->share, shares.y) + touch->normal * skinAt(touch->point);
    const glm::dvec3 end = stop + slid(point.position - stop);
    const std::optional<Touch> next =
        obstacle.sweep({stop, (stop + end) / 2.0, end}, shares.y, shares.y, false);
    point = {next ? next->point : end, carried + slid(point.velocity - carried)};
}

class SoftState : public State {
public:
    std::unique_ptr<State> clone() const override { return std::make_unique<SoftState>(*this); }
    std::size_t bytes() const override {
        return sizeof *this + points_.size() * sizeof(Motion) + torn_.size() / 8;
    }

    void advance(const Step& step) override {
        const auto soft = step.object.settingsAt<Soft>(step.whole.middle());
        if (isLost_ || (step.whole.end < -toTicks(soft.preRoll) && !step.document.loop()))
            return;
        if (!fabric_) {
            start(step, soft);
            return;
        }

        const std::vector<StrainSpring> springs = springsOf(soft);
        const SpringSolver solver(springs, points_.size(),
                                  soft.mass / static_cast<double>(points_.size()), soft.damping);
        std::vector<std::unique_ptr<Obstacle>> obstacles = obstaclesOf(step, soft);
        const std::vector<Pull> pulls =
            pullsOn(step.surroundings.fields, points_, 1 / std::max(soft.air, 1e-6),
                    Hasher().text(step.object.id).result());
        const std::vector<glm::dvec3> normals = normalsOf();
        const std::vector<glm::dvec3> weights(points_.size(), step.surroundings.gravity);

        const Interval span{step.whole.begin, step.until};
        const auto slices = std::max<Ticks>(
            1, std::llround(std::ceil(toSeconds(span.length()) / longestSlice - 1e-6)));
        for (Ticks slice = 0; slice < slices; ++slice) {
            const Interval over = span.slice(slice, slices);
            const double seconds = toSeconds(over.length());
            blow(pulls, normals, soft.air * stillAir + step.surroundings.drag, seconds);
            const std::vector<bool> held = hold(step, soft, over);
            const std::vector<Motion> before = points_;
            solver.advance(points_, held, weights, seconds, soft.solver);
            const glm::dvec2 shares =
                glm::dvec2(over.begin - step.whole.begin, over.end - step.whole.begin) /
                static_cast<double>(step.whole.length());
            for (const std::unique_ptr<Obstacle>& obstacle : obstacles) {
                const Bounds bounds = obstacle->bounds();
                for (std::size_t i = 0; i < points_.size(); ++i) {
                    if (!held[i] && mayCross(bounds, before[i].position, points_[i].position))
                        meetSurface(*obstacle, before[i], points_[i], shares,
                                    toSeconds(step.whole.length()), soft.friction);
                }
            }
        }
        isLost_ = std::any_of(points_.begin(), points_.end(), [](const Motion& point) {
            return !(glm::length(point.position) + glm::length(point.velocity) < 1e7);
        });
        if (soft.tear > 0 && !isLost_ && step.until == step.whole.end)
            tear(step, soft);
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        if (isLost_)
            shown.warnings.emplace_back(
                "was flung out of all range; weaken the forces or its pins' motion");
        if (isLost_ || !fabric_)
            return;
        if (fabric_->weave.wasThinned)
            shown.warnings.push_back(
                fmt::format("has fewer points than asked, to keep within {}", Weave::mostPoints));
        const auto soft = moment.object.settingsAt<Soft>(moment.time);
        const glm::dvec3 origin = points_.front().position;
        shown.surfaces.push_back({std::make_shared<const Mesh>(meshOf(soft, origin)),
                                  glm::translate(glm::dmat4(1), origin),
                                  toPremultipliedLinear(soft.color), true, true,
                                  coatOf(soft.gloss)});
    }

private:
    void start(const Step& step, const Soft& soft) {
        Fabric fabric{Weave(soft)};
        const Weave& weave = fabric.weave;
        const glm::dmat4 placing = rigidPose(step.document, step.object, step.until).matrix;
        for (const glm::dvec3& point : weave.points)
            points_.push_back({transformPoint(placing, point), glm::dvec3(0)});
        for (const Weave::Thread& thread : weave.threads)
            fabric.rests.push_back(std::max(
                glm::distance(points_[thread.from].position, points_[thread.to].position), 1e-5));

        const bool isHair = soft.form == Soft::Form::Hair;
        for (std::size_t pin = 0; pin < (isHair ? 1 : soft.pins.size()); ++pin) {
            Fabric::Grasp& grasp = fabric.grasps.emplace_back(
                Fabric::Grasp{isHair ? std::nullopt : std::optional(pin)});
            const std::optional<glm::dmat4> undo =
                inverseOf(holderOf(step, soft, grasp.pin, step.until));
            for (std::uint32_t i = 0; undo && i < points_.size(); ++i) {
                if (isHair ? i < 2U * weave.grid.x : weave.isIn(soft.pins[pin].part, i))
                    grasp.points.emplace_back(i, transformPoint(*undo, points_[i].position));
            }
        }
        torn_.resize(weave.threads.size());
        fabric_ = std::make_shared<const Fabric>(std::move(fabric));
    }

    /// The stiffness setting is for the whole body, so it is divided among the parallel springs.
    std::vector<StrainSpring> springsOf(const Soft& soft) const {
        const Weave& weave = fabric_->weave;
        const std::array shares{1.0, soft.shear, soft.bend};
        const double each = std::min(soft.stiffness, stiffestPerKilogram * soft.mass) /
                            (weave.grid.x * weave.grid.z);
        std::vector<StrainSpring> springs;
        for (std::size_t i = 0; i < weave.threads.size(); ++i) {
            const auto& [from, to, role] = weave.threads[i];
            if (!torn_[i])
                springs.push_back({from, to, fabric_->rests[i],
                                   each * shares.at(static_cast<std::size_t>(role))});
        }
        return springs;
    }

    static std::vector<std::unique_ptr<Obstacle>> obstaclesOf(const Step& step, const Soft& soft) {
        std::vector<std::unique_ptr<Obstacle>> all;
        for (const Collider& collider : step.surroundings.colliders)
            all.push_back(Obstacle::make(collider.shape, soft.thickness / 2));
        const auto scalpAt = [&](Ticks time) {
            return glm::scale(rigidPose(step.document, step.object, time).matrix,
                              glm::dvec3(soft.scalp));
        };
        if (soft.form == Soft::Form::Hair)
            all.push_back(Obstacle::make(
                {ObstacleShape::Form::Capsule, scalpAt(step.whole.begin), scalpAt(step.whole.end)},
                soft.thickness / 2));
        std::erase(all, nullptr);
        return all;
    }

    bool isOpen(const Weave::Patch& patch) const {
        return std::any_of(patch.threads.begin(), patch.threads.end(),
                           [this](std::uint32_t thread) { return torn_[thread]; });
    }

    /// The normal at each point, or zero where there is no surface.
    std::vector<glm::dvec3> normalsOf() const {
        std::vector<glm::dvec3> normals(points_.size(), glm::dvec3(0));
        for (const Weave::Patch& patch : fabric_->weave.patches) {
            const auto& [a, b, c] = patch.corners;
            const glm::dvec3 area =
                isOpen(patch)
                    ? glm::dvec3(0)
                    : areaVectorOf({points_[a].position, points_[b].position, points_[c].position});
            for (const std::uint32_t corner : patch.corners)
                normals[corner] += area;
        }
        for (glm::dvec3& normal : normals)
            normal = directionOf(normal, glm::dvec3(0));
        return normals;
    }

    /// Applies forces and drag. Air pushes a sheet along its normal, and only slightly along its
    /// surface.
    void blow(const std::vector<Pull>& pulls, const std::vector<glm::dvec3>& normals, double drag,
              double seconds) {
        for (std::size_t i = 0; i < points_.size(); ++i) {
            glm::dvec3& velocity = points_[i].velocity;
            const glm::dvec3 change = (velocity + glm::dvec3(pulls[i].push) * seconds) /
                                          (1 + (drag + pulls[i].drag) * seconds) -
                                      velocity;
            velocity +=
                normals[i] == glm::dvec3(0)
                    ? change
                    : glm::mix(normals[i] * glm::dot(change, normals[i]), change, skinShare);
        }
    }

    std::vector<bool> hold(const Step& step, const Soft& soft, Interval over) {
        std::vector<bool> held(points_.size());
        for (const Fabric::Grasp& grasp : fabric_->grasps) {
            if (grasp.pin && !soft.pins[*grasp.pin].holds)
                continue;
            const glm::dmat4 holder = holderOf(step, soft, grasp.pin, over.end);
            for (const auto& [index, place] : grasp.points) {
                points_[index].velocity =
                    (transformPoint(holder, place) - points_[index].position) /
                    toSeconds(over.length());
                held[index] = true;
            }
        }
        return held;
    }

    void tear(const Step& step, const Soft& soft) {
        const std::vector<Weave::Thread>& threads = fabric_->weave.threads;
        const Object* emitter = step.document.follow(soft.tearEmitter);
        for (std::size_t i = 0; i < threads.size(); ++i) {
            const Motion& from = points_[threads[i].from];
            if (torn_[i] || glm::distance(from.position, points_[threads[i].to].position) <=
                                fabric_->rests[i] * (1 + soft.tear))
                continue;
            torn_[i] = true;
            if (emitter && threads[i].role == Weave::Role::Stretch)
                step.raised.push_back({emitter, step.until,
                                       Hasher().text(step.object.id).value(i).result(), 1, from});
        }
    }

    Mesh meshOf(const Soft& soft, const glm::dvec3& origin) const {
        const Weave& weave = fabric_->weave;
        Mesh mesh;
        if (weave.patches.empty()) {
            for (int strand = 0; strand < weave.grid.x; ++strand)
                addStrand(soft, strand, origin, mesh);
            return mesh;
        }
        const std::vector<glm::dvec3> normals = normalsOf();
        for (std::size_t i = 0; i < points_.size(); ++i)
            mesh.vertices.push_back({points_[i].position - origin, normals[i]});
        for (const Weave::Patch& patch : weave.patches) {
            if (!isOpen(patch))
                mesh.indices.insert(mesh.indices.end(), patch.corners.begin(), patch.corners.end());
        }
        return mesh;
    }

    /// Stretch springs come first, ordered by their first point, so a point's index also indexes
    /// `torn_`.
    void addStrand(const Soft& soft, int strand, const glm::dvec3& origin, Mesh& mesh) const {
        const glm::ivec3 grid = fabric_->weave.grid;
        const bool isHair = soft.form == Soft::Form::Hair;
        std::vector<TubeRing> rings;
        for (int along = 0; along < grid.y; ++along) {
            const int index = along * grid.x + strand;
            rings.push_back({points_[index].position - origin,
                             soft.thickness / 2 * (isHair ? 1 - 0.8 * along / grid.y : 1)});
            if (along + 1 == grid.y || torn_[index])
                addTube(std::exchange(rings, {}), isHair ? 3 : 8, mesh);
        }
    }

    std::shared_ptr<const Fabric> fabric_;
    std::vector<Motion> points_;
    std::vector<bool> torn_;
    bool isLost_ = false;
};

} // namespace

std::unique_ptr<State> startSoft() {
    return std::make_unique<SoftState>();
}

} // namespace ember
