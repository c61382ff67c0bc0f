#pragma once

#include "algo/dynamics/flight.h"
#include "algo/dynamics/lanes.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace ember {

/// A batch of bodies at which to evaluate a force field.
struct Probes {
    const Motions& motions;
    std::span<const std::uint64_t> ids;
    /// A hash of the bodies' object. With an id, it identifies one body in the scene.
    std::uint64_t owner;
};

/// A force that varies with position or from body to body, as it is over one step.
class ForceField {
public:
    virtual ~ForceField() = default;

    /// Writes the force on every body of the query, for a mass of 1.
    virtual void evaluate(const Probes& probes, Pulls& pulls) const = 0;
};

/// One body's entry of a `ForceBatch`.
struct Pull {
    glm::vec3 push{0};
    float drag = 0;
};

/// Makes a field from a function that returns the `ForceSample` for one index of a query.
template <class PullOn>
std::shared_ptr<const ForceField> makeField(PullOn pullOn) {
    class Plain : public ForceField {
    public:
        explicit Plain(PullOn function) : pullOn_(std::move(function)) {}

        void evaluate(const Probes& probes, Pulls& pulls) const override {
            widely([&] {
                // Knowing that inputs and outputs do not overlap, the compiler can use SIMD.
                const PullOn own = pullOn_;
                const std::size_t count = probes.motions.count;
#pragma GCC ivdep
                for (std::size_t i = 0; i < count; ++i) {
                    const Pull pull = own(probes, i);
                    pulls.push.set(i, pull.push);
                    pulls.drag[i] = pull.drag;
                }
            });
        }

    private:
        PullOn pullOn_;
    };
    return std::make_shared<const Plain>(std::move(pullOn));
}

/// The volume that limits a force, in its object's space.
struct Falloff {
    enum class Volume { Everywhere, Sphere, Box, Cylinder };

    Volume volume = Volume::Everywhere;
    glm::dvec3 radii{2};
    double softness = 0.5; ///< The outer fraction of the radii over which the force fades.
};

/// How a body's mass affects its response to a field.
enum class Response {
    Inertia, ///< The field is divided by the mass.
    Weight,  ///< Mass is ignored, but the body's gravity scale applies.
    Alike,   ///< Every body accelerates equally.
};

/// A force field with its transform and falloff.
struct PlacedField {
    std::shared_ptr<const ForceField> field;
    Response response = Response::Inertia;

    /// Places the falloff in the world, and also the field if `isLocal`. The scale stretches a
    /// local field's pattern, but its forces are only rotated.
    glm::dmat4 placing{1};
    bool local = false;
    Falloff falloff{};
    bool hasQuadraticDrag = false; ///< The field's drag is multiplied by the body's speed.
};

/// The sum of several fields, for bodies that share one rigid space.
class FieldSum {
public:
    FieldSum(std::span<const PlacedField> fields, const glm::dmat4& spaceToWorld,
             double gravityScale);

    bool empty() const { return terms_.empty(); }
    bool hasQuadraticDrag() const {
        return std::ranges::any_of(terms_,
                                   [](const Term& term) { return term.placed.hasQuadraticDrag; });
    }

    /// Adds to `total`.
    void addTo(const Probes& probes, const Lane& inverseMass, Pulls& total) const;

private:
    struct Term {
        PlacedField placed;
        glm::mat4 toField;
        glm::mat3 turnToField;
        glm::mat4 toVolume; ///< Into the space in which the falloff's radii are 1.
    };

    void addTerm(const Term& term, const Probes& probes, const Lane& inverseMass,
                 Pulls& total) const;
    static void weigh(const Term& term, const Motions& motions, Lane& weights);

    std::vector<Term> terms_;
    float gravityScale_;
};

/// Sums the fields for unbatched bodies of equal mass in world space. A body's id is its index.
/// Quadratic drag is converted to the linear drag that slows the body equally over `seconds`.
std::vector<Pull> pullsOn(std::span<const PlacedField> fields, std::span<const Motion> bodies,
                          double mass, std::uint64_t owner, double seconds = 0);

} // namespace ember
