#include "ai/baked_navmesh.h"

#include "ai/perception.h"
#include "core/memoize.h"

#include <algorithm>

namespace ember::ai {
namespace {

constexpr std::size_t navMeshCacheCapacity = 16;
constexpr std::size_t maxZoneCosts = agents::NavMesh::areaCount / 2;

/// Raises a watcher that lies on the floor, so that it can see along the floor.
constexpr glm::dvec3 watcherEyeOffset(0, 0.05, 0);

/// Removes the colliders outside the box. They matter only if they can block a watcher's view.
sim::Influences cullCollidersOutside(const geometry::Bounds& box, sim::Influences influences) {
    std::erase_if(influences.colliders, [&](const sim::Collider& collider) {
        const std::unique_ptr<collision::Obstacle> obstacle =
            collision::Obstacle::make(collider.shape, 0);
        const geometry::Bounds bounds = obstacle ? obstacle->bounds() : geometry::Bounds();
        return !collision::segmentMayHit(bounds, box.min, box.max);
    });
    return influences;
}

std::uint64_t navMeshCacheKey(const agents::NavMeshSettings& settings,
                              const sim::Influences& influences, std::span<const Target> watchers) {
    Hasher hasher;
    hasher.value(settings);
    for (const sim::Collider& collider : influences.colliders) {
        const collision::ObstacleShape& shape = collider.shape;
        hasher.text(collider.owner)
            .value(shape.type)
            .value(shape.endTransform)
            .value(shape.halfLengths.y);
        if (shape.mesh)
            hasher.values(shape.mesh->vertices).values(shape.mesh->indices);
    }
    for (const sim::Zone& zone : influences.zones)
        hasher.value(zone.region.transform())
            .value(zone.region.isEllipsoid())
            .value(zone.cost)
            .value(zone.isBlocked);
    for (const Target& watcher : watchers)
        hasher.value(watcher.position).text(watcher.owner->id);
    return hasher.result();
}

/// In ascending order, including 1 for open ground. Beyond the limit, the highest are dropped.
std::vector<double> distinctZoneCosts(const std::vector<sim::Zone>& zones) {
    std::vector<double> costs{1};
    for (const sim::Zone& zone : zones)
        costs.push_back(zone.cost);
    std::sort(costs.begin(), costs.end());
    costs.erase(std::unique(costs.begin(), costs.end()), costs.end());
    costs.resize(std::min(costs.size(), maxZoneCosts));
    return costs;
}

/// The highest cost among the zones that contain a point; nothing if any of them is blocked.
std::optional<double> zoneCostAt(const std::vector<sim::Zone>& zones, const glm::dvec3& point) {
    std::optional<double> highest;
    for (const sim::Zone& zone : zones) {
        if (!zone.region.contains(point))
            continue;
        if (zone.isBlocked)
            return std::nullopt;
        highest = std::max(zone.cost, highest.value_or(0));
    }
    return highest.value_or(1);
}

BakedNavMesh bakeNavMeshUncached(const sim::NavMeshRequest& request,
                                 const sim::Influences& influences,
                                 std::span<const Target> watchers) {
    const agents::NavMeshSettings& settings = request.settings;
    const std::vector<sim::Collider>& colliders = influences.colliders;
    std::vector<geometry::Triangle> triangles;
    for (const sim::Collider& collider : colliders) {
        const std::vector<geometry::Triangle> ownCollider =
            collision::worldTrianglesOf(collider.shape);
        triangles.insert(triangles.end(), ownCollider.begin(), ownCollider.end());
    }

    const collision::Occluders occluders = buildOccluders(colliders);
    const auto sees = [&](const Target& watcher, const glm::dvec3& point) {
        const auto ownCollider =
            std::find_if(colliders.begin(), colliders.end(), [&](const sim::Collider& each) {
                return each.owner == watcher.owner->id;
            });
        return !occluders.raycast(glm::dvec3(watcher.position) + watcherEyeOffset, point,
                                  ownCollider - colliders.begin());
    };

    const std::vector<double> costs = distinctZoneCosts(influences.zones);
    const auto areaAt = [&](const glm::dvec3& ground) -> std::optional<int> {
        const glm::dvec3 agentCentre = ground + glm::dvec3(0, settings.agentHeight / 2, 0);
        const std::optional<double> cost = zoneCostAt(influences.zones, ground);
        if (!cost || occluders.contains(agentCentre))
            return std::nullopt;
        const bool isExposed =
            std::any_of(watchers.begin(), watchers.end(),
                        [&](const Target& watcher) { return sees(watcher, agentCentre); });
        const auto zone = std::lower_bound(costs.begin(), costs.end() - 1, *cost) - costs.begin();
        return zone + (isExposed ? costs.size() : 0);
    };
    return {request.build(triangles, settings, areaAt), costs};
}

} // namespace

std::shared_ptr<const BakedNavMesh> bakeNavMesh(const sim::NavMeshRequest& request,
                                                const sim::Influences& influences,
                                                std::span<const Target> watchers) {
    const agents::NavMeshSettings& settings = request.settings;

    const sim::Influences relevant =
        watchers.empty() ? cullCollidersOutside(settings.bounds, influences) : influences;
    return memoize<BakedNavMesh, navMeshCacheCapacity>(
        navMeshCacheKey(settings, relevant, watchers),
        [&] { return bakeNavMeshUncached(request, relevant, watchers); });
}

} // namespace ember::ai
