#include "ai/navigator.h"

namespace ember {
namespace {

constexpr Color routeColor{0.45, 0.95, 0.6, 1};
constexpr Color shortfallColor{1, 0.35, 0.3, 1};

constexpr std::size_t mostGoalsTried = 4;

double walkAlong(const NavPath& path) {
    double length = 0;
    for (std::size_t i = 1; i < path.corners.size(); ++i)
        length += glm::distance(path.corners[i - 1], path.corners[i]);
    return length;
}

bool seeksCover(const RouteChoice& choice) {
    return choice.prefer == RouteChoice::Preference::Covered;
}

/// An agent has passed a corner once it touches the corner, or crosses the bisector of the turn.
bool hasPassed(const Steerer& self, const Polyline& corners, std::size_t corner) {
    const glm::dvec3 offset = self.usable(self.position - corners[corner]);
    const glm::dvec3 none(0);
    const glm::dvec3 across =
        directionOf(self.usable(corners[corner] - corners[corner - 1]), none) +
        directionOf(self.usable(corners[corner + 1] - corners[corner]), none);
    return glm::length(offset) < self.radius || glm::dot(offset, across) > 0;
}

} // namespace

table::Lines<RouteChoice> routeLines() {
    using namespace table;
    return {
        choice("prefer", &RouteChoice::prefer, {"cheapest", "shortest", "covered"})
            .label("Path preference")
            .optionLabels({{"cheapest", "Lowest cost"}, {"covered", "Stay in cover"}})
            .keywords("prefer, pathfinding, stealth")
            .help("How the path is chosen. Lowest cost counts the cost of zones, Shortest ignores "
                  "it, and Stay in cover also keeps out of another object's sight."),
        reference("watcher", &RouteChoice::watcher)
            .when(seeksCover)
            .label("Hide from")
            .keywords("watcher, enemy")
            .help("The object to stay hidden from. It sees in all directions from its origin."),
        number("exposure_cost", &RouteChoice::exposureCost)
            .within(1, 1000)
            .dragStep(0.05)
            .keyable()
            .when(seeksCover)
            .help("How strongly agents avoid being seen. At 10, an agent walks up to 10 m in cover "
                  "to avoid 1 m in the open."),
    };
}

void Journey::explain(const glm::dvec3& from, const std::optional<Target>& goal,
                      Insight& insight) const {
    if (!path)
        return;
    Polyline ahead{from};
    for (std::size_t i = next; i < path->corners.size(); ++i)
        ahead.push_back(path->corners[i]);
    insight.marks.push_back({"Route", routeColor, {ahead}});
    if (path->arrives || !goal)
        return;

    constexpr double arm = 0.4;
    Outline shortfall{{ahead.back(), goal->position}};
    append(shortfall, {{{-arm, 0, -arm}, {arm, 0, arm}}, {{-arm, 0, arm}, {arm, 0, -arm}}},
           goal->position);
    insight.marks.push_back(
        {"Cannot reach " + goal->owner->displayName(), shortfallColor, shortfall});
}

glm::dvec3 Navigator::lead(Journey& journey, const Steerer& self, const Targets& goals,
                           double slowing) const {
    return lead(journey, self, goals.nearestFew(self.position, mostGoalsTried), slowing);
}

glm::dvec3 Navigator::lead(Journey& journey, const Steerer& self, std::span<const Target> goals,
                           double slowing) const {
    if (goals.empty() || step_.surroundings.navigation.empty() || goals[0].surrounds) {
        journey = {};
        return goals.empty() ? glm::dvec3(0)
                             : arriveAt(self, {goals[0].position, goals[0].velocity},
                                        goals[0].radius + slowing);
    }

    const auto chosen = [&] {
        return std::find_if(goals.begin(), goals.end(),
                            [&](const Target& each) { return each.identity() == journey.chosen; });
    };
    const std::int64_t survey =
        floorDivide(step_.whole.end, step_.surroundings.navigation[0].refresh);
    if (!journey.path || journey.survey != survey || chosen() == goals.end()) {
        journey = choose(self.position, goals);
        journey.survey = survey;
    }
    const Target& goal = *chosen();

    const Polyline& corners = journey.path->corners;
    while (journey.next + 1 < corners.size() && hasPassed(self, corners, journey.next))
        ++journey.next;
    if (journey.next + 1 < corners.size())
        return headAlong(self, corners[journey.next] - self.position);
    if (corners.empty() || (journey.path->arrives && goal.inwards == glm::vec3(0)))
        return arriveAt(self, {goal.position, goal.velocity}, slowing);
    return arriveAt(self, {corners.back(), glm::dvec3(0)}, slowing);
}

Journey Navigator::choose(const glm::dvec3& from, std::span<const Target> goals) const {
    Journey best{std::make_shared<NavPath>(plan(from, goals[0])), 1, 0, goals[0].identity()};
    for (const Target& goal : goals.subspan(1)) {
        const double toBeat = best.path->arrives ? walkAlong(*best.path) : largestNumber;
        if (glm::distance(from, glm::dvec3(goal.position)) >= toBeat)
            break;
        if (NavPath path = plan(from, goal); path.arrives && walkAlong(path) < toBeat)
            best = {std::make_shared<NavPath>(std::move(path)), 1, 0, goal.identity()};
    }
    return best;
}

NavPath Navigator::plan(const glm::dvec3& from, const Target& goal) const {
    std::call_once(surveyed_, [this] {
        const Targets watchers(step_, seeksCover(choice_) ? choice_.watcher : ObjectId(), {});
        survey_ = surveyOf(
            step_.surroundings.navigation[0], step_.surroundings,
            std::span(watchers.bodies()).first(std::min(watchers.bodies().size(), mostWatchers)));
    });
    if (!survey_->mesh)
        return {};

    std::vector<double> costs(2 * survey_->zoneCosts.size(), 1);
    for (int area = 0;
         choice_.prefer != RouteChoice::Preference::Shortest && area < std::ssize(costs); ++area)
        costs[area] =
            survey_->zoneCostOf(area) * (survey_->isExposed(area) ? choice_.exposureCost : 1);
    // A zone's edge may lie inside or behind a wall, so the path ends well inside the zone.
    const NavSettings& settings = step_.surroundings.navigation[0].settings;
    const double depth = 2 * settings.radius + 3 * settings.cell;
    const glm::dvec3 inwards = levelled(goal.inwards);
    const glm::dvec3 end = glm::dvec3(goal.position) + depth * atMostOne(inwards / depth);
    return (*survey_->mesh)->findPath(from, end, goal.radius, costs);
}

std::string troubleWith(const Journey& journey, bool isAll) {
    if (journey.lacksGround())
        return "has no ground to find a path on; select the navigation mesh to see why";
    const char* remedy =
        journey.path && journey.path->endsOffMesh
            ? "the goal is off the navigation mesh; move it onto walkable ground, or enlarge the "
              "mesh"
            : "if a gap is only just wide enough, make the navigation mesh's cells smaller";
    return std::string(isAll ? "has no way to reach its goal"
                             : "has some agents with no way to reach their goal") +
           "; " + remedy;
}

std::optional<std::string> lackOfNavigation(const Document& document) {
    for (const ObjectPtr& object : document.objects()) {
        if (provides(*object, Influence::Navigation))
            return std::nullopt;
    }
    return "the scene has no navigation mesh, so agents head straight for their goal; add one from "
           "the Add menu";
}

} // namespace ember
