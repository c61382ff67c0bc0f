#include "kinds/particles/effect_mesh.h"

#include "core/memoize.h"

#include <algorithm>

namespace ember::particles {
namespace {

using MeshType = geometry::EffectMeshType;

template <MeshType... Types>
bool hasMeshType(const EffectMesh& mesh) {
    return ((mesh.type == Types) || ...);
}

constexpr auto isBandMesh = hasMeshType<MeshType::Ring, MeshType::Arc, MeshType::Helix>;
constexpr auto hasTopRadius = hasMeshType<MeshType::Cylinder, MeshType::Helix>;

bool isCurvedMesh(const EffectMesh& mesh) {
    return mesh.type != MeshType::Quad;
}

bool goesRound(const EffectMesh& mesh) {
    return !hasMeshType<MeshType::Quad, MeshType::Arc, MeshType::Helix>(mesh);
}

float reachOfMesh(const geometry::Mesh& mesh) {
    const geometry::Bounds bounds = geometry::computeBounds(mesh);
    const glm::vec3 furthest = glm::max(-bounds.min, bounds.max);
    return 2 * std::max({furthest.x, furthest.y, furthest.z});
}

} // namespace

geometry::EffectMeshShape EffectMesh::shapeAt(double lifeFraction, double random) const {
    const auto overLife = [&](const curves::LifeCurve& curve) {
        return std::max(0.0, curve.at(lifeFraction, [&] { return random; }));
    };
    const double degrees = type == MeshType::Arc     ? arcSweep
                           : type == MeshType::Helix ? 360 * turns
                                                     : sweep;
    return {type,
            degrees,
            std::min(overLife(sweepOverLife), 1.0),
            std::min(width * overLife(widthOverLife), 1.0),
            topRadius * overLife(topRadiusOverLife),
            bulge,
            edgeFade,
            endFade,
            static_cast<int>(segments)};
}

bool EffectMesh::isClosed() const {
    return goesRound(*this) && sweep == 360;
}

model::table::PropertyTable<EffectMesh> effectMeshTable() {
    using namespace model::table;
    return {
        choice("shape", &EffectMesh::type,
               {"quad", "ring", "arc", "cylinder", "cone", "dome", "sphere", "helix"})
            .help("A quad, a ring and an arc are flat, like a billboard. The rest stand along Y. "
                  "An arc is a crescent that tapers to both ends."),
        number("sweep", &EffectMesh::sweep)
            .unit("°")
            .within(0, 360)
            .dragStep(1)
            .keyable()
            .when(goesRound)
            .keywords("angle")
            .help("How far round it goes."),
        number("arc_sweep", &EffectMesh::arcSweep)
            .label("Arc sweep")
            .unit("°")
            .within(0, 360)
            .dragStep(1)
            .keyable()
            .when(hasMeshType<MeshType::Arc>)
            .keywords("angle")
            .help("The angle from one tip of the arc to the other."),
        number("turns", &EffectMesh::turns)
            .within(0, 16)
            .keyable()
            .when(hasMeshType<MeshType::Helix>)
            .help("How many times the helix goes round."),
        curve("sweep_over_life", &EffectMesh::sweepOverLife)
            .within(0, 1)
            .when(isCurvedMesh)
            .keywords("reveal, unroll")
            .help("The fraction of the sweep that is drawn over a particle's life, so that it "
                  "unrolls."),
        number("width", &EffectMesh::width)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(isBandMesh)
            .keywords("thickness, inner radius")
            .help("The width of the band, as a fraction of the radius. At 1 a ring is a disc."),
        curve("width_over_life", &EffectMesh::widthOverLife)
            .within(0, 100)
            .when(isBandMesh)
            .help("Multiplies the width over a particle's life, as when a shockwave thins."),
        number("top_radius", &EffectMesh::topRadius)
            .within(0, 100)
            .keyable()
            .when(hasTopRadius)
            .keywords("flare, taper, funnel")
            .help("The radius at the top, as a multiple of the bottom's."),
        curve("top_radius_over_life", &EffectMesh::topRadiusOverLife)
            .within(0, 100)
            .when(hasTopRadius)
            .help("Multiplies the top radius over a particle's life."),
        number("bulge", &EffectMesh::bulge)
            .within(-1, 10)
            .dragStep(0.005)
            .keyable()
            .when(hasMeshType<MeshType::Cylinder, MeshType::Cone>)
            .help("Bows the middle outwards or, below 0, inwards."),
        number("edge_fade", &EffectMesh::edgeFade)
            .within(0, 0.5)
            .dragStep(0.002)
            .keyable()
            .keywords("vertex alpha, feather")
            .help("The fraction of V at each edge over which the vertex alpha falls to 0."),
        number("end_fade", &EffectMesh::endFade)
            .within(0, 0.5)
            .dragStep(0.002)
            .keyable()
            .keywords("vertex alpha, feather")
            .help("The fraction of U at each end over which the vertex alpha falls to 0."),
        integer("segments", &EffectMesh::segments)
            .within(3, 128)
            .when(isCurvedMesh)
            .keywords("resolution, sides")
            .help("The number of segments along U, in each turn of a helix."),
    };
}

void assignEffectMeshes(const EffectMesh& settings, std::span<const glm::dvec2> lives,
                        sim::InstanceBatch& instances) {
    constexpr std::size_t cachedMeshes = 64;
    const geometry::EffectMeshShape typical = settings.shapeAt(0.5, 0.5);
    instances.mesh = memoize<geometry::Mesh, cachedMeshes>(
        typical, [&] { return geometry::buildEffectMesh(typical); });
    instances.meshReach = reachOfMesh(*instances.mesh);
    if (settings.sweepOverLife.isConstant() && settings.widthOverLife.isConstant() &&
        settings.topRadiusOverLife.isConstant())
        return;

    // When there are many particles, those of nearly the same age share a mesh.
    constexpr std::size_t maxExactMeshes = 64;
    const glm::dvec2 levels(48, 3);
    std::vector<geometry::EffectMeshShape> shapes;
    instances.frames.clear();
    for (const glm::dvec2& exact : lives) {
        const glm::dvec2 life =
            lives.size() <= maxExactMeshes ? exact : glm::round(exact * levels) / levels;
        const geometry::EffectMeshShape shape = settings.shapeAt(life.x, life.y);
        const std::size_t index = std::ranges::find(shapes, shape) - shapes.begin();
        if (index == shapes.size()) {
            shapes.push_back(shape);
            instances.meshFrames.push_back(
                std::make_shared<const geometry::Mesh>(geometry::buildEffectMesh(shape)));
            instances.meshReach =
                std::max(instances.meshReach, reachOfMesh(*instances.meshFrames.back()));
        }
        instances.frames.push_back(static_cast<float>(index));
    }
}

} // namespace ember::particles
