#include "ai/navigator.h"

#include "core/platform.h"

namespace ember::ai {
namespace {

constexpr image::Color routeColor{0.45, 0.95, 0.6, 1};
constexpr image::Color shortfallColor{1, 0.35, 0.3, 1};

constexpr std::size_t maxGoalsTried = 4;

double navPathLength(const agents::NavPath& path) {
    double length = 0;
    for (std::size_t i = 1; i < path.corners.size(); ++i)
        length += glm::distance(path.corners[i - 1], path.corners[i]);
    return length;
}

bool seeksCover(const PathPreferences& preferences) {
    return preferences.prefer == PathPreferences::Preference::Covered;
}

/// An agent has passed a corner once it touches the corner, or crosses the bisector of the turn.
bool hasPassedCorner(const agents::SteeringAgent& self, const geometry::Polyline& corners,
                     std::size_t corner) {
    const glm::dvec3 offset = self.constrain(self.position - corners[corner]);
    const glm::dvec3 none(0);
    const glm::dvec3 bisectorNormal =
        geometry::normalizeOr(self.constrain(corners[corner] - corners[corner - 1]), none) +
        geometry::normalizeOr(self.constrain(corners[corner + 1] - corners[corner]), none);
    return glm::length(offset) < self.radius || glm::dot(offset, bisectorNormal) > 0;
}

} // namespace

model::table::PropertyTable<PathPreferences> pathPreferencesTable() {
    using namespace model::table;
    return {
        choice("prefer", &PathPreferences::prefer, {"cheapest", "shortest", "covered"})
            .label("Path preference")
            .optionLabels({{"cheapest", "Lowest cost"}, {"covered", "Stay in cover"}})
            .keywords("prefer, pathfinding, stealth")
            .help("How the path is chosen. Lowest cost counts the cost of zones, Shortest ignores "
                  "it, and Stay in cover also keeps out of another object's sight."),
        reference("watcher", &PathPreferences::watcher)
            .when(seeksCover)
            .label("Hide from")
            .keywords("watcher, enemy")
            .help("The object to stay hidden from. It sees in all directions from its origin."),
        number("exposure_cost", &PathPreferences::exposureCost)
            .within(1, 1000)
            .dragStep(0.05)
            .keyable()
            .when(seeksCover)
            .help("How strongly agents avoid being seen. At 10, an agent walks up to 10 m in cover "
                  "to avoid 1 m in the open."),
    };
}

void PathProgress::addOverlay(const glm::dvec3& from, const std::optional<Target>& goal,
                              sim::DebugOverlay& overlay) const {
    if (!path)
        return;
    geometry::Polyline remaining{from};
    for (std::size_t i = nextCorner; i < path->corners.size(); ++i)
        remaining.push_back(path->corners[i]);
    overlay.marks.push_back({"Route", routeColor, {remaining}});
    if (path->reachesGoal || !goal)
        return;

    constexpr double arm = 0.4;
    geometry::Polylines shortfall{{remaining.back(), goal->position}};
    geometry::appendPolylines(shortfall,
                              {{{-arm, 0, -arm}, {arm, 0, arm}}, {{-arm, 0, arm}, {arm, 0, -arm}}},
                              goal->position);
    overlay.marks.push_back(
        {"Cannot reach " + goal->owner->displayName(), shortfallColor, shortfall});
}

glm::dvec3 Navigator::steerToGoal(PathProgress& progress, const agents::SteeringAgent& self,
                                  const TargetSet& goals, double slowingRadius) const {
    return steerToGoal(progress, self, goals.nearestN(self.position, maxGoalsTried), slowingRadius);
}

glm::dvec3 Navigator::steerToGoal(PathProgress& progress, const agents::SteeringAgent& self,
                                  std::span<const Target> goals, double slowingRadius) const {
    if (isGameRuntime || goals.empty() || step_.influences.navMeshRequests.empty() ||
        goals[0].containsQuery) {
        progress = {};
        return goals.empty() ? glm::dvec3(0)
                             : agents::arriveAt(self, {goals[0].position, goals[0].velocity},
                                                goals[0].radius + slowingRadius);
    }

    const auto findCurrentGoal = [&] {
        return std::find_if(goals.begin(), goals.end(), [&](const Target& each) {
            return each.identity() == progress.goalIdentity;
        });
    };
    const std::int64_t navMeshGeneration =
        floorDivide(step_.interval.end, step_.influences.navMeshRequests[0].refreshInterval);
    if (!progress.path || progress.navMeshGeneration != navMeshGeneration ||
        findCurrentGoal() == goals.end()) {
        progress = chooseGoal(self.position, goals);
        progress.navMeshGeneration = navMeshGeneration;
    }
    const Target& goal = *findCurrentGoal();

    const geometry::Polyline& corners = progress.path->corners;
    while (progress.nextCorner + 1 < corners.size() &&
           hasPassedCorner(self, corners, progress.nextCorner))
        ++progress.nextCorner;
    if (progress.nextCorner + 1 < corners.size())
        return agents::seekDirection(self, corners[progress.nextCorner] - self.position);
    if (corners.empty() || (progress.path->reachesGoal && goal.toZoneCentre == glm::vec3(0)))
        return agents::arriveAt(self, {goal.position, goal.velocity}, slowingRadius);
    return agents::arriveAt(self, {corners.back(), glm::dvec3(0)}, slowingRadius);
}

PathProgress Navigator::chooseGoal(const glm::dvec3& from, std::span<const Target> goals) const {
    PathProgress best{std::make_shared<agents::NavPath>(planPath(from, goals[0])), 1, 0,
                      goals[0].identity()};
    for (const Target& goal : goals.subspan(1)) {
        const double bestLength =
            best.path->reachesGoal ? navPathLength(*best.path) : model::maxPropertyValue;
        if (glm::distance(from, glm::dvec3(goal.position)) >= bestLength)
            break;
        if (agents::NavPath path = planPath(from, goal);
            path.reachesGoal && navPathLength(path) < bestLength)
            best = {std::make_shared<agents::NavPath>(std::move(path)), 1, 0, goal.identity()};
    }
    return best;
}

agents::NavPath Navigator::planPath(const glm::dvec3& from, const Target& goal) const {
    std::call_once(bakeOnce_, [this] {
        const TargetSet watchers(
            step_, seeksCover(preferences_) ? preferences_.watcher : model::ObjectId(), {});
        navMesh_ = bakeNavMesh(
            step_.influences.navMeshRequests[0], step_.influences,
            std::span(watchers.bodies()).first(std::min(watchers.bodies().size(), maxWatchers)));
    });
    if (!navMesh_->mesh)
        return {};

    std::vector<double> costs(2 * navMesh_->zoneCosts.size(), 1);
    for (int area = 0;
         preferences_.prefer != PathPreferences::Preference::Shortest && area < std::ssize(costs);
         ++area)
        costs[area] = navMesh_->zoneCostOf(area) *
                      (navMesh_->isExposed(area) ? preferences_.exposureCost : 1);
    // A zone's edge may lie inside or behind a wall, so the path ends well inside the zone.
    const agents::NavMeshSettings& settings = step_.influences.navMeshRequests[0].settings;
    const double depth = 2 * settings.agentRadius + 3 * settings.cellSize;
    const glm::dvec3 inwards = geometry::horizontalPart(goal.toZoneCentre);
    const glm::dvec3 end =
        glm::dvec3(goal.position) + depth * agents::clampToUnitLength(inwards / depth);
    return (*navMesh_->mesh)->findPath(from, end, goal.radius, costs);
}

std::string describeUnreachableGoal(const PathProgress& progress, bool affectsAllAgents) {
    if (progress.lacksGround())
        return "has no ground to find a path on; select the navigation mesh to see why";
    const char* suggestion =
        progress.path && progress.path->endsOffMesh
            ? "the goal is off the navigation mesh; move it onto walkable ground, or enlarge the "
              "mesh"
            : "if a gap is only just wide enough, make the navigation mesh's cells smaller";
    return std::string(affectsAllAgents ? "has no way to reach its goal"
                                        : "has some agents with no way to reach their goal") +
           "; " + suggestion;
}

std::optional<std::string> diagnoseMissingNavMesh(const model::Document& document) {
    for (const model::ObjectPtr& object : document.objects()) {
        if (sim::provides(*object, sim::InfluenceType::NavigationMesh))
            return std::nullopt;
    }
    return "the scene has no navigation mesh, so agents head straight for their goal; add one from "
           "the Add menu";
}

} // namespace ember::ai
