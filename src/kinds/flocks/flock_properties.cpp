#include "kinds/flocks/flock.h"

#include "algo/geometry/turned_meshes.h"
#include "algo/procedural/creatures.h"
#include "algo/procedural/sprites.h"
#include "model/property_table.h"

namespace ember {
namespace {

constexpr double mostAgents = 1'000'000;
constexpr double mostHeroes = 100;

bool leavesTheGround(const Flock& flock) {
    return !flock.walks();
}
bool flies(const Flock& flock) {
    return flock.medium == Flock::Medium::Air;
}
bool swims(const Flock& flock) {
    return flock.medium == Flock::Medium::Water;
}
bool hasHeroes(const Flock& flock) {
    return flock.heroCount() > 0;
}
bool hasStack(const Flock& flock) {
    return !flock.behaviours.empty() || flock.instincts.enabled;
}
bool isDrawn(const Flock& flock) {
    return flock.draw != Flock::Drawn::None;
}
template <Flock::Drawn As>
bool isDrawnAs(const Flock& flock) {
    return flock.draw == As;
}

table::Line<Flock> ruleLine(const char* key, FlockingRule Flock::*member, const char* help) {
    using namespace table;
    return group(key, member,
                 {number("weight", &FlockingRule::weight)
                      .within(0, 100)
                      .keyable()
                      .help("How much it counts against the other rules and behaviours."),
                  number("distance", &FlockingRule::distance)
                      .unit("m")
                      .atLeast(0)
                      .keyable()
                      .help("Neighbours further off are not heeded."),
                  number("angle", &FlockingRule::angle)
                      .unit("°")
                      .within(0, 360)
                      .dragStep(1)
                      .keyable()
                      .help("The whole width of the view, about the heading.")})
        .help(help);
}

bool takesTarget(const Conduct& conduct) {
    using enum Conduct::Type;
    return !conduct.isAnyOf(Wander, AvoidObstacles, FollowWall);
}
bool takesTag(const Conduct& conduct) {
    using enum Conduct::Type;
    return conduct.needsSight() || conduct.isAnyOf(AvoidAgents, Interpose, Navigate);
}
bool takesDistance(const Conduct& conduct) {
    using enum Conduct::Type;
    return !conduct.isAnyOf(Wander, Seek, Pursue, AvoidObstacles, StayContained, FollowFlow);
}
bool takesRoute(const Conduct& conduct) {
    return conduct.type == Conduct::Type::Navigate;
}

table::Lines<Conduct> conductLines() {
    using namespace table;
    return {
        choice("type", &Conduct::type, conductNames())
            .titles()
            .help("What it makes the agents do."),
        number("weight", &Conduct::weight)
            .within(0, 100)
            .keyable()
            .help("How much it counts. At 1 it may ask for all of an agent's force."),
        reference("target", &Conduct::target)
            .when(takesTarget)
            .help("An object; or a flock, of which each agent heeds the nearest."),
        nameOf(Named::Tag, "tag", &Conduct::tag)
            .when(takesTag)
            .help("Every object with this tag is a target too."),
        number("distance", &Conduct::distance)
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .when(takesDistance)
            .help("How near a threat or another agent must be; how early to slow down; how far to "
                  "keep from a wall, a leader or cover; or a path's half width."),
        group("route", &Conduct::route, routeLines()).when(takesRoute).help("Which way to go."),
    };
}

bool isEnabled(const Instincts& instincts) {
    return instincts.enabled;
}

table::Lines<Instincts> instinctLines() {
    using namespace table;
    Lines<Instincts> lines{
        flag("enabled", &Instincts::enabled)
            .structural()
            .help("Whether hunger, fear and libido choose what each agent means to do."),
        number("weight", &Instincts::weight)
            .within(0, 100)
            .keyable()
            .help("How much that counts against the behaviours."),
        nameOf(Named::Tag, "food", &Instincts::food)
            .suggests()
            .help("The tag of the objects, flocks and zones to feed at."),
        nameOf(Named::Tag, "predator", &Instincts::predator)
            .suggests()
            .help("The tag of those to fear."),
        number("alarm_distance", &Instincts::alarmDistance)
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .help("A predator further off than this causes no fear."),
        number("timidity", &Temperament::timidity)
            .within(0, 100)
            .keyable()
            .help("At 1 they bolt when a predator is within two thirds of that.")
            .in<Instincts>(),
        number("appetite", &Temperament::appetite)
            .unit("/s")
            .within(0, 100)
            .dragStep(0.001)
            .keyable()
            .help("How fast hunger grows. At 0.6 they go to feed.")
            .in<Instincts>(),
        number("ardour", &Temperament::ardour)
            .unit("/s")
            .within(0, 100)
            .dragStep(0.001)
            .keyable()
            .help("How fast libido grows while they are fed and calm. At 0.6 they court.")
            .in<Instincts>(),
        flag("schools", &Temperament::schools)
            .keyable()
            .help("Whether they keep together when nothing presses, or wander apart.")
            .in<Instincts>(),
    };
    for (Line<Instincts>& line : std::span(lines).subspan(1))
        line.when(isEnabled);
    return lines;
}

std::vector<std::string> modelNames() {
    std::vector<std::string> names = creatureNames();
    names.insert(names.end(), builtInMeshNames().begin(), builtInMeshNames().end());
    return names;
}

} // namespace

const std::vector<std::string>& conductNames() {
    static const std::vector<std::string> names{"wander",          "seek",           "flee",
                                                "pursue",          "evade",          "arrive",
                                                "avoid_obstacles", "avoid_agents",   "follow_path",
                                                "follow_wall",     "stay_contained", "follow_flow",
                                                "follow_leader",   "interpose",      "hide",
                                                "form_shape",      "navigate"};
    return names;
}

Properties flockProperties() {
    using namespace table;
    return properties<Flock>({
        integer("count", &Flock::count)
            .section("Agents")
            .within(0, mostAgents)
            .dragStep(1)
            .keyable()
            .help("Key it to add agents in the starting box, or to take the newest away."),
        vector("extent", &Flock::extent)
            .unit("m")
            .atLeast(0)
            .keyable()
            .help("The full size of the box that they start in."),
        number("pre_roll", &Flock::preRoll)
            .label("Pre-roll")
            .unit("s")
            .within(0, 600)
            .isTime()
            .help("How long they have been moving by time 0."),
        seed("seed", &Flock::seed).help("Change it for another take."),

        choice("medium", &Flock::medium, {"air", "water", "ground"})
            .section("Movement")
            .help("Only fliers bank. Walkers keep to the colliders under them, or else to the "
                  "flock's own height."),
        number("min_speed", &Flock::minSpeed)
            .unit("m/s")
            .within(0, 1000)
            .keyable()
            .help("They go no slower, unless something is in the way."),
        number("max_speed", &Flock::maxSpeed)
            .unit("m/s")
            .within(0, 1000)
            .keyable()
            .help("They start at half of this."),
        number("mass", &Flock::mass).unit("kg").atLeast(0.001).keyable().help("Of each agent."),
        number("max_force", &Flock::maxForce)
            .unit("N")
            .atLeast(0)
            .dragStep(0.05)
            .keyable()
            .help("All that an agent has to steer with. 0 gets a kilogram to full speed in a "
                  "second."),
        number("turn_rate", &Flock::turnRate)
            .unit("°/s")
            .within(0, 36'000)
            .dragStep(1)
            .keyable()
            .help("The fastest that they can change course."),
        number("max_climb", &Flock::maxClimb)
            .unit("°")
            .within(0, 90)
            .dragStep(0.3)
            .keyable()
            .when(leavesTheGround)
            .help("The steepest that they climb or dive."),
        number("banking", &Flock::banking)
            .within(0, 10)
            .keyable()
            .when(flies)
            .help("At 1 they lean into a turn as an aeroplane must."),
        number("variation", &Flock::variation)
            .within(0, 1)
            .dragStep(0.003)
            .help("The share of speed and force that the weakest agent lacks."),

        integer("heroes", &Flock::heroes)
            .within(0, mostHeroes)
            .when(swims)
            .help("How many of the oldest are bodies of springs, which swim by their muscles."),
        number("muscles", &Flock::muscles)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(hasHeroes)
            .help("The heroes' strength. At 0 they go limp and drift."),

        ruleLine("separation", &Flock::separation, "Keeping apart from neighbours.")
            .section("Flocking"),
        ruleLine("alignment", &Flock::alignment, "Going the way that neighbours go."),
        ruleLine("cohesion", &Flock::cohesion, "Making for the middle of the neighbours."),
        reference("goal", &Flock::goal).help("An object that they seek, with a weight of 1."),

        list("behaviours", &Flock::behaviours, "behaviour", conductLines())
            .section("Behaviours")
            .help("What else they do, most urgent first."),
        choice("combine", &Flock::combine, {"sum", "priority"})
            .when(hasStack)
            .help("By priority, force goes to separation, then down the stack, then to the goal, "
                  "alignment and cohesion, until it is spent."),
        number("look_ahead", &Flock::lookAhead)
            .unit("s")
            .within(0.01, 60)
            .keyable()
            .when(hasStack)
            .help("How far ahead they foresee obstacles, other agents and their targets."),

        group("senses", &Flock::senses, senseLines())
            .section("Mind")
            .help("How they find what they seek, flee, follow or hide from."),
        group("instincts", &Flock::instincts, instinctLines())
            .help("The motives of artificial fish."),

        flag("collides", &Flock::collides)
            .section("Limits")
            .structural()
            .help("Whether shapes that collide stop them, however they steer."),
        number("radius", &Flock::radius)
            .unit("m")
            .within(0.001, 1000)
            .dragStep(0.002)
            .help("Of the ball that each takes up."),
        reference("container", &Flock::container, ObjectRole::Shape)
            .help("A closed shape that they can never leave. It may be hidden."),

        choice("draw", &Flock::draw, {"mesh", "sprite", "none"})
            .section("Drawing")
            .lookOnly()
            .help("A sprite faces the camera."),
        meshFile("model", &Flock::model, modelNames())
            .label("Mesh")
            .lookOnly()
            .when(isDrawnAs<Flock::Drawn::Model>)
            .help("A built-in creature or mesh, or a file whose front is −Z."),
        file("sprite", &Flock::sprite, builtInSpriteNames())
            .lookOnly()
            .when(isDrawnAs<Flock::Drawn::Sprite>)
            .help("A built-in sprite, an image, or a sequence or video to play as the cycle."),
        flag("glows", &Flock::glows)
            .lookOnly()
            .when(isDrawnAs<Flock::Drawn::Sprite>)
            .help("Whether the sprites add light."),
        range("size", &Flock::size)
            .unit("m")
            .atLeast(0)
            .keyable()
            .lookOnly()
            .when(isDrawn)
            .help("Each agent's length, or a walker's height."),
        color("color", &Flock::color)
            .label("Colour")
            .keyable()
            .lookOnly()
            .when(isDrawn)
            .help("Of all the agents."),
        gradient("color_variety", &Flock::colorVariety)
            .label("Variety")
            .over("agents")
            .lookOnly()
            .when(isDrawn)
            .help("Each agent is tinted by a colour picked from this."),
        number("cycle_length", &Flock::cycleLength)
            .unit("m")
            .atLeast(0.001)
            .lookOnly()
            .when(isDrawn)
            .help("How far they go in one beat or stride."),
        number("cycle_rate", &Flock::cycleRate)
            .unit("/s")
            .within(0, 1000)
            .isFrequency()
            .lookOnly()
            .when(isDrawn)
            .help("Further beats, even when they are still."),
        flag("casts_shadow", &Flock::castsShadow)
            .lookOnly()
            .when(isDrawn)
            .help("Under lights that have shadows."),
    });
}

} // namespace ember
