#pragma once

#include "algo/dynamics/ballistic_step.h"
#include "algo/dynamics/lanes.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace ember::sim {

/// A batch of bodies at which to evaluate a force field.
struct FieldQuery {
    const dynamics::KinematicBatch& states;
    std::span<const std::uint64_t> ids;
    /// A hash of the bodies' object. With an id, it identifies one body in the scene.
    std::uint64_t owner;
};

/// A force that varies with position or from body to body, as it is over one step.
class ForceField {
public:
    virtual ~ForceField() = default;

    /// Writes the force on every body of the query, for a mass of 1.
    virtual void evaluate(const FieldQuery& query, dynamics::ForceBatch& forces) const = 0;
};

/// One body's entry of a `ForceBatch`.
struct ForceSample {
    glm::vec3 acceleration{0};
    float drag = 0;
};

/// Makes a field from a function that returns the `ForceSample` for one index of a query.
template <class Sampler>
std::shared_ptr<const ForceField> makeForceField(Sampler sampler) {
    class FunctionField : public ForceField {
    public:
        explicit FunctionField(Sampler function) : sampler_(std::move(function)) {}

        void evaluate(const FieldQuery& query, dynamics::ForceBatch& forces) const override {
            dynamics::withSimd([&] {
                // Knowing that inputs and outputs do not overlap, the compiler can use SIMD.
                const Sampler localCopy = sampler_;
                const std::size_t count = query.states.count;
#pragma GCC ivdep
                for (std::size_t i = 0; i < count; ++i) {
                    const ForceSample sample = localCopy(query, i);
                    forces.acceleration.set(i, sample.acceleration);
                    forces.drag[i] = sample.drag;
                }
            });
        }

    private:
        Sampler sampler_;
    };
    return std::make_shared<const FunctionField>(std::move(sampler));
}

/// The volume that limits a force, in its object's space.
struct Falloff {
    enum class Volume { Everywhere, Sphere, Box, Cylinder };

    Volume volume = Volume::Everywhere;
    glm::dvec3 radii{2};
    double softness = 0.5; ///< The outer fraction of the radii over which the force fades.
};

/// How a body's mass affects its response to a field.
enum class MassResponse {
    Force,        ///< The field is divided by the mass.
    Gravity,      ///< Mass is ignored, but the body's gravity scale applies.
    Acceleration, ///< Every body accelerates equally.
};

/// A force field with its transform and falloff.
struct ForceFieldInstance {
    std::shared_ptr<const ForceField> field;
    MassResponse massResponse = MassResponse::Force;

    /// Places the falloff in the world, and also the field if `isLocal`. The scale stretches a
    /// local field's pattern, but its forces are only rotated.
    glm::dmat4 transform{1};
    bool isLocal = false;
    Falloff falloff{};
    bool hasQuadraticDrag = false; ///< The field's drag is multiplied by the body's speed.
};

/// The sum of several fields, for bodies that share one rigid space.
class ForceFieldSum {
public:
    ForceFieldSum(std::span<const ForceFieldInstance> fields, const glm::dmat4& spaceToWorld,
                  double gravityScale);

    bool empty() const { return terms_.empty(); }
    bool hasQuadraticDrag() const {
        return std::ranges::any_of(terms_,
                                   [](const Term& term) { return term.instance.hasQuadraticDrag; });
    }

    /// Adds to `total`.
    void accumulate(const FieldQuery& query, const dynamics::FloatBatch& inverseMass,
                    dynamics::ForceBatch& total) const;

private:
    struct Term {
        ForceFieldInstance instance;
        glm::mat4 toField;
        glm::mat3 rotationToField;
        glm::mat4 toVolume; ///< Into the space in which the falloff's radii are 1.
    };

    void addTerm(const Term& term, const FieldQuery& query, const dynamics::FloatBatch& inverseMass,
                 dynamics::ForceBatch& total) const;
    static void applyFalloff(const Term& term, const dynamics::KinematicBatch& states,
                             dynamics::FloatBatch& weights);

    std::vector<Term> terms_;
    float gravityScale_;
};

/// Sums the fields for unbatched bodies of equal mass in world space. A body's id is its index.
/// Quadratic drag is converted to the linear drag that slows the body equally over `seconds`.
std::vector<ForceSample> sampleForceFields(std::span<const ForceFieldInstance> fields,
                                           std::span<const dynamics::KinematicState> bodies,
                                           double mass, std::uint64_t owner, double seconds = 0);

/// The same field, for bodies in a space that `spaceToWorld` places, rotates and scales.
ForceFieldInstance fieldInSpace(const ForceFieldInstance& field, const glm::dmat4& spaceToWorld);

} // namespace ember::sim
