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
                      .keywords("strength")
                      .help("Sets how strongly this rule steers, relative to the other rules and "
                            "behaviours."),
                  number("distance", &FlockingRule::distance)
                      .label("Radius")
                      .unit("m")
                      .atLeast(0)
                      .keyable()
                      .keywords("distance, range, perception")
                      .help("Neighbours farther away than this are ignored."),
                  number("angle", &FlockingRule::angle)
                      .label("View angle")
                      .unit("°")
                      .within(0, 360)
                      .dragStep(1)
                      .keyable()
                      .keywords("field of view, fov")
                      .help("The full angle of the cone, around its heading, in which an agent "
                            "notices neighbours. 360 sees all round.")})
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
            .keywords("steering, chase, escape, pathfinding")
            .help("The steering behaviour that the agents follow."),
        number("weight", &Conduct::weight)
            .within(0, 100)
            .keyable()
            .keywords("strength")
            .help("Sets how strongly this behaviour steers. At 1 it can use all of an agent's Max "
                  "force."),
        reference("target", &Conduct::target)
            .when(takesTarget)
            .help("The object that the behaviour reacts to. If it is a flock, each agent reacts to "
                  "the nearest of its agents."),
        nameOf(Named::Tag, "tag", &Conduct::tag)
            .when(takesTag)
            .help("Every object with this tag is also a target."),
        number("distance", &Conduct::distance)
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .when(takesDistance)
            .keywords("radius, range, slowing")
            .help("Depends on the behaviour: the range at which agents react to a threat or "
                  "another agent; the distance at which they start to slow down; the gap that they "
                  "keep from a wall, a leader or cover; or half the width of a path."),
        group("route", &Conduct::route, routeLines())
            .when(takesRoute)
            .keywords("pathfinding, navmesh")
            .help("Sets how agents choose a path across the navigation mesh."),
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
            .keywords("artificial fish, motivation")
            .help("Lets hunger, fear and libido decide what each agent does."),
        number("weight", &Instincts::weight)
            .within(0, 100)
            .keyable()
            .keywords("strength")
            .help("Sets how strongly instincts steer, relative to the behaviours."),
        nameOf(Named::Tag, "food", &Instincts::food)
            .label("Food tag")
            .suggests()
            .help("Agents feed at the objects, flocks and zones that have this tag."),
        nameOf(Named::Tag, "predator", &Instincts::predator)
            .label("Predator tag")
            .suggests()
            .keywords("enemy, threat")
            .help("Agents flee from the objects that have this tag."),
        number("alarm_distance", &Instincts::alarmDistance)
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .keywords("flee radius")
            .help("A predator farther away than this causes no fear."),
        number("timidity", &Temperament::timidity)
            .within(0, 100)
            .keyable()
            .keywords("fear")
            .help("Sets how easily agents are scared. At 1 they flee when a predator is within two "
                  "thirds of the Alarm distance.")
            .in<Instincts>(),
        number("appetite", &Temperament::appetite)
            .label("Hunger rate")
            .unit("/s")
            .within(0, 100)
            .dragStep(0.001)
            .keyable()
            .keywords("appetite")
            .help("How fast hunger grows. Agents go to feed when their hunger reaches 0.6.")
            .in<Instincts>(),
        number("ardour", &Temperament::ardour)
            .label("Mating rate")
            .unit("/s")
            .within(0, 100)
            .dragStep(0.001)
            .keyable()
            .keywords("ardour, libido")
            .help("How fast libido grows while agents are fed and calm. They court when it reaches "
                  "0.6.")
            .in<Instincts>(),
        flag("schools", &Temperament::schools)
            .label("Schooling")
            .keyable()
            .keywords("schools, shoal")
            .help("Keeps agents together when they have no urgent need. When it is off, they "
                  "wander apart.")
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
            .keywords("boids, amount, number")
            .help("The number of agents. Key it to add agents in the spawn box, or to remove the "
                  "newest."),
        vector("extent", &Flock::extent)
            .label("Spawn box")
            .unit("m")
            .atLeast(0)
            .keyable()
            .keywords("extent, size, bounds, volume")
            .help("The full size of the box that the agents start in."),
        number("pre_roll", &Flock::preRoll)
            .label("Prewarm")
            .unit("s")
            .within(0, 600)
            .isTime()
            .keywords("pre-roll, warm up")
            .help("Simulates this long before time 0, so that the flock has already formed on the "
                  "first frame."),
        seed("seed", &Flock::seed)
            .keywords("random")
            .help("Change the seed for a different random variation of the flock."),

        choice("medium", &Flock::medium, {"air", "water", "ground"})
            .section("Movement")
            .keywords("fly, swim, walk, land")
            .help("Sets whether agents fly, swim or walk. Only flying agents bank. Walking agents "
                  "stay on the colliders below them, or else at the flock's own height."),
        number("min_speed", &Flock::minSpeed)
            .unit("m/s")
            .within(0, 1000)
            .keyable()
            .keywords("velocity")
            .help("Agents never move slower than this, unless something blocks them."),
        number("max_speed", &Flock::maxSpeed)
            .unit("m/s")
            .within(0, 1000)
            .keyable()
            .keywords("velocity")
            .help("The top speed of the agents. They start at half of it."),
        number("mass", &Flock::mass)
            .unit("kg")
            .atLeast(0.001)
            .keyable()
            .keywords("weight, inertia")
            .help("The mass of each agent. Heavier agents accelerate and turn more slowly."),
        number("max_force", &Flock::maxForce)
            .unit("N")
            .atLeast(0)
            .dragStep(0.05)
            .keyable()
            .keywords("acceleration, steering")
            .help("Limits an agent's total steering force. At 0 it is automatic: enough to bring 1 "
                  "kg to Max speed in one second."),
        number("turn_rate", &Flock::turnRate)
            .unit("°/s")
            .within(0, 36'000)
            .dragStep(1)
            .keyable()
            .keywords("angular speed, angular velocity")
            .help("Limits how fast agents can change direction."),
        number("max_climb", &Flock::maxClimb)
            .label("Max climb angle")
            .unit("°")
            .within(0, 90)
            .dragStep(0.3)
            .keyable()
            .when(leavesTheGround)
            .keywords("pitch")
            .help("The steepest angle at which agents climb or dive."),
        number("banking", &Flock::banking)
            .within(0, 10)
            .keyable()
            .when(flies)
            .keywords("roll, lean, tilt")
            .help("Sets how far agents roll into a turn. At 1 they bank as an aeroplane does."),
        number("variation", &Flock::variation)
            .label("Speed variation")
            .within(0, 1)
            .dragStep(0.003)
            .keywords("random")
            .help("Makes some agents slower and weaker. At 0.2 the weakest has 20% less speed and "
                  "force."),

        integer("heroes", &Flock::heroes)
            .label("Hero fish")
            .within(0, mostHeroes)
            .when(swims)
            .keywords("heroes, soft body")
            .help("The number of agents, oldest first, that are simulated as spring bodies and "
                  "swim with their muscles."),
        number("muscles", &Flock::muscles)
            .label("Muscle strength")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(hasHeroes)
            .keywords("muscles")
            .help("The strength of the hero fish. At 0 they go limp and drift."),

        ruleLine("separation", &Flock::separation,
                 "Steers each agent away from neighbours that are too close.")
            .section("Flocking")
            .keywords("boids, avoid, spacing"),
        ruleLine("alignment", &Flock::alignment,
                 "Steers each agent in the direction that its neighbours are moving.")
            .keywords("boids, match velocity"),
        ruleLine("cohesion", &Flock::cohesion,
                 "Steers each agent towards the centre of its neighbours.")
            .keywords("boids, flock centring"),
        reference("goal", &Flock::goal)
            .keywords("target, attractor")
            .help("An object that all agents seek, with a weight of 1."),

        list("behaviours", &Flock::behaviours, "behaviour", conductLines())
            .section("Behaviours")
            .keywords("behaviors, rules, steering, boid brain")
            .help("Further steering behaviours, listed from the highest priority to the lowest."),
        choice("combine", &Flock::combine, {"sum", "priority"})
            .when(hasStack)
            .optionLabels({{"sum", "Weighted sum"}})
            .keywords("rule evaluation, blend")
            .help("Sets how steering forces are combined. Weighted sum adds them all. Priority "
                  "spends the available force on separation, then the behaviours in order, then "
                  "the goal, alignment and cohesion, until none is left."),
        number("look_ahead", &Flock::lookAhead)
            .unit("s")
            .within(0.01, 60)
            .keyable()
            .when(hasStack)
            .keywords("prediction, anticipation")
            .help(
                "How far ahead in time agents predict obstacles, other agents and their targets."),

        group("senses", &Flock::senses, senseLines())
            .section("Perception and instincts")
            .keywords("perception, vision, sight")
            .help("Sets how agents detect the targets that they seek, flee, follow or hide from."),
        group("instincts", &Flock::instincts, instinctLines())
            .keywords("motivation, ai")
            .help("Makes agents act as artificial fish, driven by hunger, fear and libido."),

        flag("collides", &Flock::collides)
            .section("Limits")
            .label("Collisions")
            .structural()
            .keywords("collides, obstacles")
            .help("Stops agents from passing through colliders, however they steer."),
        number("radius", &Flock::radius)
            .unit("m")
            .within(0.001, 1000)
            .dragStep(0.002)
            .keywords("collision radius, personal space")
            .help("The radius of the sphere that each agent occupies."),
        reference("container", &Flock::container, ObjectRole::Shape)
            .keywords("bounds, boundary, tank")
            .help("A closed shape that the agents can never leave. The shape may be hidden."),

        choice("draw", &Flock::draw, {"mesh", "sprite", "none"})
            .section("Drawing")
            .label("Render as")
            .lookOnly()
            .optionLabels({{"sprite", "Billboard"}})
            .keywords("draw, sprite, render mode")
            .help("Draws each agent as a mesh or as a billboard that faces the camera, or hides "
                  "the agents."),
        meshFile("model", &Flock::model, modelNames())
            .label("Mesh")
            .lookOnly()
            .when(isDrawnAs<Flock::Drawn::Model>)
            .keywords("model, instance")
            .help("The mesh drawn for each agent: a built-in creature or mesh, or a file whose "
                  "front faces −Z."),
        file("sprite", &Flock::sprite, builtInSpriteNames())
            .label("Texture")
            .lookOnly()
            .when(isDrawnAs<Flock::Drawn::Sprite>)
            .keywords("sprite, flipbook")
            .help("A built-in texture or an image. An image sequence or a video plays as the "
                  "animation cycle."),
        flag("glows", &Flock::glows)
            .label("Additive")
            .lookOnly()
            .when(isDrawnAs<Flock::Drawn::Sprite>)
            .keywords("glows, blend mode, emissive")
            .help("Blends the billboards additively, so that they glow like fireflies."),
        range("size", &Flock::size)
            .unit("m")
            .atLeast(0)
            .keyable()
            .lookOnly()
            .when(isDrawn)
            .keywords("scale")
            .help("The length of each agent, or its height if it walks."),
        color("color", &Flock::color)
            .label("Colour")
            .keyable()
            .lookOnly()
            .when(isDrawn)
            .keywords("tint")
            .help("The base colour of all the agents."),
        gradient("color_variety", &Flock::colorVariety)
            .label("Random colour")
            .over("agents")
            .lookOnly()
            .when(isDrawn)
            .keywords("variety, variation")
            .help("Tints each agent with a colour picked at random from this gradient."),
        number("cycle_length", &Flock::cycleLength)
            .unit("m")
            .atLeast(0.001)
            .lookOnly()
            .when(isDrawn)
            .keywords("animation speed, stride")
            .help("The distance that an agent travels in one wingbeat, tail beat or stride."),
        number("cycle_rate", &Flock::cycleRate)
            .unit("/s")
            .within(0, 1000)
            .isFrequency()
            .lookOnly()
            .when(isDrawn)
            .keywords("animation speed, idle")
            .help("Adds animation cycles at a steady rate, so that agents keep flapping when they "
                  "hover."),
        flag("casts_shadow", &Flock::castsShadow)
            .label("Cast shadows")
            .lookOnly()
            .when(isDrawn)
            .help("Lets the agents cast shadows from lights that have shadows turned on."),
    });
}

} // namespace ember
