#pragma once

#include "sim/dissolve_front.h"
#include "sim/state.h"

namespace ember::sim {

/// A point of a moving surface, in world space.
struct SurfacePoint : procedural::ScatterPoint {
    glm::dvec3 velocity{0};
};

/// A source of the `SurfaceReader` that is taking `step`, at the step's beginning or where it
/// stops. Surfaces with no vertices are left out.
FrameObject presentSurfaceSource(const Step& step, const model::Object& source, bool isAtStop);

/// The surfaces that an object draws during one step, to take random points from. They are
/// evaluated at both ends of the step, and the object's own transform at each exact time.
class SurfaceSource {
public:
    enum class Region { Surface, Vertices, DissolveFront };

    /// `step` is that of the `SurfaceReader`. The object must outlive this.
    SurfaceSource(const Step& step, const model::Object& source, Region region);

    /// Nothing where the surface is cut out or dissolved, or if there is no surface. Thread-safe.
    std::optional<SurfacePoint> sample(std::uint64_t key, Ticks time) const;

private:
    /// The surfaces at one end of the step.
    struct Snapshot {
        std::vector<Surface> surfaces;
        glm::dmat4 toObject{1}; ///< From world space.
    };

    static Snapshot snapshotOf(FrameObject object);
    std::optional<DissolveFront::Point> locate(std::uint64_t key, float dissolved) const;

    const model::Document& document_;
    const model::Object& source_;
    Region region_;
    Interval span_;
    bool canMove_;
    Snapshot later_;
    Snapshot earlier_; ///< The same as `later_` if the meshes have changed their vertices.
    std::vector<procedural::MeshScatter> scatters_;
    procedural::DiscreteDistribution shares_;
    std::shared_ptr<const DissolveFront> front_;
};

} // namespace ember::sim
