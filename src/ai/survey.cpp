#include "ai/survey.h"

#include "ai/perception.h"
#include "core/memo.h"

#include <algorithm>

namespace ember {
namespace {

constexpr std::size_t rememberedSurveys = 16;
constexpr std::size_t mostZoneCosts = NavMesh::areaCount / 2;

/// Raises a watcher that lies on the floor, so that it can see along the floor.
constexpr glm::dvec3 watcherLift(0, 0.05, 0);

/// Removes the colliders outside the box. They matter only if they can block a watcher's view.
Surroundings partWithin(const Bounds& box, Surroundings surroundings) {
    std::erase_if(surroundings.colliders, [&](const Collider& collider) {
        const std::unique_ptr<Obstacle> obstacle = Obstacle::make(collider.shape, 0);
        const Bounds bounds = obstacle ? obstacle->bounds() : Bounds();
        return !mayCross(bounds, box.low, box.high);
    });
    return surroundings;
}

std::uint64_t surveyKey(const NavSettings& settings, const Surroundings& surroundings,
                        std::span<const Target> watchers) {
    Hasher hasher;
    hasher.value(settings);
    for (const Collider& collider : surroundings.colliders) {
        const ObstacleShape& shape = collider.shape;
        hasher.text(collider.owner).value(shape.form).value(shape.end).value(shape.halfLengths.y);
        if (shape.mesh)
            hasher.values(shape.mesh->vertices).values(shape.mesh->indices);
    }
    for (const Zone& zone : surroundings.zones)
        hasher.value(zone.region.placing())
            .value(zone.region.isRound())
            .value(zone.cost)
            .value(zone.barred);
    for (const Target& watcher : watchers)
        hasher.value(watcher.position).text(watcher.owner->id);
    return hasher.result();
}

/// In ascending order, including 1 for open ground. Beyond the limit, the highest are dropped.
std::vector<double> costsAmong(const std::vector<Zone>& zones) {
    std::vector<double> costs{1};
    for (const Zone& zone : zones)
        costs.push_back(zone.cost);
    std::sort(costs.begin(), costs.end());
    costs.erase(std::unique(costs.begin(), costs.end()), costs.end());
    costs.resize(std::min(costs.size(), mostZoneCosts));
    return costs;
}

/// The highest cost among the zones that contain a point; nothing if any of them is blocked.
std::optional<double> costAt(const std::vector<Zone>& zones, const glm::dvec3& point) {
    std::optional<double> dearest;
    for (const Zone& zone : zones) {
        if (!zone.region.contains(point))
            continue;
        if (zone.barred)
            return std::nullopt;
        dearest = std::max(zone.cost, dearest.value_or(0));
    }
    return dearest.value_or(1);
}

Survey makeSurvey(const Navigation& navigation, const Surroundings& surroundings,
                  std::span<const Target> watchers) {
    const NavSettings& settings = navigation.settings;
    const std::vector<Collider>& colliders = surroundings.colliders;
    std::vector<Triangle> triangles;
    for (const Collider& collider : colliders) {
        const std::vector<Triangle> own = trianglesOf(collider.shape);
        triangles.insert(triangles.end(), own.begin(), own.end());
    }

    const Scenery scenery = sceneryOf(colliders);
    const auto sees = [&](const Target& watcher, const glm::dvec3& point) {
        const auto own =
            std::find_if(colliders.begin(), colliders.end(),
                         [&](const Collider& each) { return each.owner == watcher.owner->id; });
        return !scenery.cast(glm::dvec3(watcher.position) + watcherLift, point,
                             own - colliders.begin());
    };

    const std::vector<double> costs = costsAmong(surroundings.zones);
    const auto areaAt = [&](const glm::dvec3& ground) -> std::optional<int> {
        const glm::dvec3 middle = ground + glm::dvec3(0, settings.height / 2, 0);
        const std::optional<double> cost = costAt(surroundings.zones, ground);
        if (!cost || scenery.holds(middle))
            return std::nullopt;
        const bool isExposed =
            std::any_of(watchers.begin(), watchers.end(),
                        [&](const Target& watcher) { return sees(watcher, middle); });
        const auto zone = std::lower_bound(costs.begin(), costs.end() - 1, *cost) - costs.begin();
        return zone + (isExposed ? costs.size() : 0);
    };
    return {navigation.build(triangles, settings, areaAt), costs};
}

} // namespace

std::shared_ptr<const Survey> surveyOf(const Navigation& navigation,
                                       const Surroundings& surroundings,
                                       std::span<const Target> watchers) {
    const NavSettings& settings = navigation.settings;

    const Surroundings relevant =
        watchers.empty() ? partWithin(settings.bounds, surroundings) : surroundings;
    return remembered<Survey, rememberedSurveys>(surveyKey(settings, relevant, watchers), [&] {
        return makeSurvey(navigation, relevant, watchers);
    });
}

} // namespace ember
