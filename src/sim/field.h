#pragma once

#include "algo/dynamics/flight.h"
#include "algo/dynamics/lanes.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace ember {

/// A batch of bodies for a field to act on.
struct Probes {
    const Motions& motions;
    std::span<const std::uint64_t> ids;
    std::uint64_t owner; ///< A hash of whose they are. With an id it names one body in the scene.
};

/// A force that differs from place to place or from body to body, as it is over one step.
class ForceField {
public:
    virtual ~ForceField() = default;

    /// Sets every pull, as for a body of mass 1.
    virtual void evaluate(const Probes& probes, Pulls& pulls) const = 0;
};

/// One body's share of `Pulls`.
struct Pull {
    glm::vec3 push{0};
    float drag = 0;
};

/// A field from a function that gives the `Pull` on the body at an index of its probes.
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

/// The volume that a force keeps to, in its object's space.
struct Falloff {
    enum class Volume { Everywhere, Sphere, Box, Cylinder };

    Volume volume = Volume::Everywhere;
    glm::dvec3 radii{2};
    double softness = 0.5; ///< The outer share of the radii over which the force fades.
};

/// How a body's mass enters.
enum class Response {
    Inertia, ///< The push is divided by it.
    Weight,  ///< It does not, but the body's own gravity scale applies.
    Alike,
};

struct PlacedField {
    std::shared_ptr<const ForceField> field;
    Response response = Response::Inertia;

    /// Places the falloff in the world, and the field too if it is `local`. A local field is
    /// stretched by the placing's scale, but its pushes are only turned.
    glm::dmat4 placing{1};
    bool local = false;
    Falloff falloff{};
    bool hasQuadraticDrag = false; ///< Its drag is to be multiplied by the body's speed.
};

/// The sum of some fields, for bodies that live in one rigid space.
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
        glm::mat4 toVolume; ///< In which the falloff's radii are 1.
    };

    void addTerm(const Term& term, const Probes& probes, const Lane& inverseMass,
                 Pulls& total) const;
    static void weigh(const Term& term, const Motions& motions, Lane& weights);

    std::vector<Term> terms_;
    float gravityScale_;
};

/// The same for bodies of one mass in the world, which have no batches of their own. Each is known
/// by its place in the list. Quadratic drag becomes the linear drag that slows it as much in
/// `seconds`.
std::vector<Pull> pullsOn(std::span<const PlacedField> fields, std::span<const Motion> bodies,
                          double mass, std::uint64_t owner, double seconds = 0);

} // namespace ember
