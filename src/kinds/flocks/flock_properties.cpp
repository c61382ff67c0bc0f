#include "kinds/flocks/flock.h"

#include "algo/geometry/lathe_meshes.h"
#include "algo/procedural/creatures.h"
#include "algo/procedural/sprites.h"
#include "model/property_table.h"

namespace ember::flocks {
namespace {

constexpr double maxAgents = 1'000'000;
constexpr double maxHeroFish = 100;

bool fliesOrSwims(const Flock& flock) {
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
bool hasBehaviourStack(const Flock& flock) {
    return !flock.behaviours.empty() || flock.instincts.enabled;
}
bool isDrawn(const Flock& flock) {
    return flock.renderMode != Flock::AgentRenderMode::None;
}
template <Flock::AgentRenderMode As>
bool isDrawnAs(const Flock& flock) {
    return flock.renderMode == As;
}

model::table::PropertyBuilder<Flock> flockingRuleLine(const char* key, FlockingRule Flock::*member,
                                                      const char* help) {
    using namespace model::table;
    return group(key, member,
                 {number("weight", &FlockingRule::weight)
                      .within(0, 100)
                      .keyable()
                      .keywords("strength")
                      .help("Sets how strongly this rule steers, relative to the other rules and "
                            "behaviours."),
                  number("distance", &FlockingRule::radius)
                      .label("Radius")
                      .unit("m")
                      .atLeast(0)
                      .keyable()
                      .keywords("distance, range, perception")
                      .help("Neighbours farther away than this are ignored."),
                  number("angle", &FlockingRule::viewAngle)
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

bool hasFlockMachine(const Flock& flock) {
    return !flock.machine.empty();
}

bool takesTarget(const SteeringBehaviour& behaviour) {
    using enum SteeringBehaviour::Type;
    return !behaviour.isAnyOf(Wander, AvoidObstacles, FollowWall);
}
bool takesTag(const SteeringBehaviour& behaviour) {
    using enum SteeringBehaviour::Type;
    return behaviour.usesPerception() || behaviour.isAnyOf(AvoidAgents, Interpose, Navigate);
}
bool takesDistance(const SteeringBehaviour& behaviour) {
    using enum SteeringBehaviour::Type;
    return !behaviour.isAnyOf(Wander, Seek, Pursue, AvoidObstacles, StayContained, FollowFlow);
}
bool takesRoute(const SteeringBehaviour& behaviour) {
    return behaviour.type == SteeringBehaviour::Type::Navigate;
}

model::table::PropertyTable<SteeringBehaviour> steeringBehaviourLines() {
    using namespace model::table;
    return {
        choice("type", &SteeringBehaviour::type, steeringBehaviourNames())
            .entryTitle()
            .keywords("steering, chase, escape, pathfinding")
            .help("The steering behaviour that the agents follow."),
        number("weight", &SteeringBehaviour::weight)
            .within(0, 100)
            .keyable()
            .keywords("strength")
            .help("Sets how strongly this behaviour steers. At 1 it can use all of an agent's Max "
                  "force."),
        reference("target", &SteeringBehaviour::target)
            .when(takesTarget)
            .help("The object that the behaviour reacts to. If it is a flock, each agent reacts to "
                  "the nearest of its agents."),
        nameOf(model::NameCategory::Tag, "tag", &SteeringBehaviour::tag)
            .when(takesTag)
            .help("Every object with this tag is also a target."),
        number("distance", &SteeringBehaviour::distance)
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .when(takesDistance)
            .keywords("radius, range, slowing")
            .help("Depends on the behaviour: the range at which agents react to a threat or "
                  "another agent; the distance at which they start to slow down; the gap that they "
                  "keep from a wall, a leader or cover; or half the width of a path."),
        nameOf(model::NameCategory::State, "state", &SteeringBehaviour::state)
            .label("In state")
            .placeholder("Always")
            .whenSettings(hasFlockMachine)
            .help("The behaviour steers an agent only while it is in this state of the flock's "
                  "state machine."),
        group("route", &SteeringBehaviour::route, ai::pathPreferencesTable())
            .when(takesRoute)
            .keywords("pathfinding, navmesh")
            .help("Sets how agents choose a path across the navigation mesh."),
    };
}

bool isEnabled(const InstinctSettings& instincts) {
    return instincts.enabled;
}

model::table::PropertyTable<InstinctSettings> instinctLines() {
    using namespace model::table;
    PropertyTable<InstinctSettings> lines{
        flag("enabled", &InstinctSettings::enabled)
            .structural()
            .keywords("artificial fish, motivation")
            .help("Lets hunger, fear and libido decide what each agent does."),
        number("weight", &InstinctSettings::weight)
            .within(0, 100)
            .keyable()
            .keywords("strength")
            .help("Sets how strongly instincts steer, relative to the behaviours."),
        nameOf(model::NameCategory::Tag, "food", &InstinctSettings::food)
            .label("Food tag")
            .allowsAnyName()
            .help("Agents feed at the objects, flocks and zones that have this tag."),
        nameOf(model::NameCategory::Tag, "predator", &InstinctSettings::predator)
            .label("Predator tag")
            .allowsAnyName()
            .keywords("enemy, threat")
            .help("Agents flee from the objects that have this tag."),
        number("alarm_distance", &InstinctSettings::alarmDistance)
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .keywords("flee radius")
            .help("A predator farther away than this causes no fear."),
        number("timidity", &agents::FishTemperament::timidity)
            .within(0, 100)
            .keyable()
            .keywords("fear")
            .help("Sets how easily agents are scared. At 1 they flee when a predator is within two "
                  "thirds of the Alarm distance.")
            .in<InstinctSettings>(),
        number("appetite", &agents::FishTemperament::hungerRate)
            .label("Hunger rate")
            .unit("/s")
            .within(0, 100)
            .dragStep(0.001)
            .keyable()
            .keywords("appetite")
            .help("How fast hunger grows. Agents go to feed when their hunger reaches 0.6.")
            .in<InstinctSettings>(),
        number("ardour", &agents::FishTemperament::matingRate)
            .label("Mating rate")
            .unit("/s")
            .within(0, 100)
            .dragStep(0.001)
            .keyable()
            .keywords("ardour, libido")
            .help("How fast libido grows while agents are fed and calm. They court when it reaches "
                  "0.6.")
            .in<InstinctSettings>(),
        flag("schools", &agents::FishTemperament::schools)
            .label("Schooling")
            .keyable()
            .keywords("schools, shoal")
            .help("Keeps agents together when they have no urgent need. When it is off, they "
                  "wander apart.")
            .in<InstinctSettings>(),
    };
    for (PropertyBuilder<InstinctSettings>& line : std::span(lines).subspan(1))
        line.when(isEnabled);
    return lines;
}

std::vector<std::string> agentMeshNames() {
    std::vector<std::string> names = procedural::creatureNames();
    names.insert(names.end(), geometry::builtInMeshNames().begin(),
                 geometry::builtInMeshNames().end());
    return names;
}

} // namespace

const std::vector<std::string>& steeringBehaviourNames() {
    static const std::vector<std::string> names{"wander",          "seek",           "flee",
                                                "pursue",          "evade",          "arrive",
                                                "avoid_obstacles", "avoid_agents",   "follow_path",
                                                "follow_wall",     "stay_contained", "follow_flow",
                                                "follow_leader",   "interpose",      "hide",
                                                "form_shape",      "navigate"};
    return names;
}

model::Properties flockProperties() {
    using namespace model::table;
    PropertyTable<Flock> lines{
        integer("count", &Flock::count)
            .section("Agents")
            .within(0, maxAgents)
            .dragStep(1)
            .keyable()
            .keywords("boids, amount, number")
            .help("The number of agents. Key it to add agents in the spawn box, or to remove the "
                  "newest."),
        vector("extent", &Flock::spawnExtent)
            .label("Spawn box")
            .unit("m")
            .atLeast(0)
            .keyable()
            .keywords("extent, size, bounds, volume")
            .help("The full size of the box that the agents start in."),
        number("pre_roll", &Flock::prewarm)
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
            .when(fliesOrSwims)
            .keywords("pitch")
            .help("The steepest angle at which agents climb or dive."),
        number("banking", &Flock::banking)
            .within(0, 10)
            .keyable()
            .when(flies)
            .keywords("roll, lean, tilt")
            .help("Sets how far agents roll into a turn. At 1 they bank as an aeroplane does."),
        number("variation", &Flock::speedVariation)
            .label("Speed variation")
            .within(0, 1)
            .dragStep(0.003)
            .keywords("random")
            .help("Makes some agents slower and weaker. At 0.2 the weakest has 20% less speed and "
                  "force."),

        integer("heroes", &Flock::heroes)
            .label("Hero fish")
            .within(0, maxHeroFish)
            .when(swims)
            .keywords("heroes, soft body")
            .help("The number of agents, oldest first, that are simulated as spring bodies and "
                  "swim with their muscles."),
        number("muscles", &Flock::muscleStrength)
            .label("Muscle strength")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(hasHeroes)
            .keywords("muscles")
            .help("The strength of the hero fish. At 0 they go limp and drift."),

        flockingRuleLine("separation", &Flock::separation,
                         "Steers each agent away from neighbours that are too close.")
            .section("Flocking")
            .keywords("boids, avoid, spacing"),
        flockingRuleLine("alignment", &Flock::alignment,
                         "Steers each agent in the direction that its neighbours are moving.")
            .keywords("boids, match velocity"),
        flockingRuleLine("cohesion", &Flock::cohesion,
                         "Steers each agent towards the centre of its neighbours.")
            .keywords("boids, flock centring"),
        reference("goal", &Flock::goal)
            .keywords("target, attractor")
            .help("An object that all agents seek, with a weight of 1."),

        reference("machine", &Flock::machine, model::ObjectRole::StateMachine)
            .section("Behaviours")
            .label("State machine")
            .structural()
            .keywords("AI, brain, land, perch, take off, startle, alarm")
            .help("A state machine that each agent runs, whose states set its steering, speed and "
                  "animation."),
        list("behaviours", &Flock::behaviours, "behaviour", steeringBehaviourLines())
            .keywords("behaviors, rules, steering, boid brain")
            .help("Further steering behaviours, listed from the highest priority to the lowest."),
        choice("combine", &Flock::combine, {"sum", "priority"})
            .when(hasBehaviourStack)
            .optionLabels({{"sum", "Weighted sum"}})
            .keywords("rule evaluation, blend")
            .help("Sets how steering forces are combined. Weighted sum adds them all. Priority "
                  "spends the available force on separation, then the behaviours in order, then "
                  "the goal, alignment and cohesion, until none is left."),
        number("look_ahead", &Flock::lookAhead)
            .unit("s")
            .within(0.01, 60)
            .keyable()
            .when(hasBehaviourStack)
            .keywords("prediction, anticipation")
            .help(
                "How far ahead in time agents predict obstacles, other agents and their targets."),

        group("senses", &Flock::senses, ai::sensesTable())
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
        reference("container", &Flock::container, model::ObjectRole::Shape)
            .keywords("bounds, boundary, tank")
            .help("A closed shape that the agents can never leave. The shape may be hidden."),

        choice("draw", &Flock::renderMode, {"mesh", "sprite", "none"})
            .section("Rendering")
            .label("Render as")
            .appearanceOnly()
            .optionLabels({{"sprite", "Billboard"}})
            .keywords("draw, sprite, render mode")
            .help("Draws each agent as a mesh or as a billboard that faces the camera, or hides "
                  "the agents."),
        meshFile("model", &Flock::model, agentMeshNames(), sim::meshMaterialsKey)
            .label("Mesh")
            .appearanceOnly()
            .when(isDrawnAs<Flock::AgentRenderMode::Mesh>)
            .keywords("model, instance")
            .help("The mesh drawn for each agent: a built-in creature or mesh, or a file whose "
                  "front faces −Z."),
        sim::meshMaterialsProperty(&Flock::meshMaterials)
            .appearanceOnly()
            .when(isDrawnAs<Flock::AgentRenderMode::Mesh>),
        file("sprite", &Flock::texture, procedural::builtInSpriteNames())
            .label("Texture")
            .appearanceOnly()
            .when(isDrawnAs<Flock::AgentRenderMode::Billboard>)
            .keywords("sprite, flipbook")
            .help("A built-in texture or an image. An image sequence or a video plays as the "
                  "animation cycle."),
        flag("glows", &Flock::isAdditive)
            .label("Additive")
            .appearanceOnly()
            .when(isDrawnAs<Flock::AgentRenderMode::Billboard>)
            .keywords("glows, blend mode, emissive")
            .help("Blends the billboards additively, so that they glow like fireflies."),
        range("size", &Flock::size)
            .unit("m")
            .atLeast(0)
            .keyable()
            .appearanceOnly()
            .when(isDrawn)
            .keywords("scale")
            .help("The length of each agent, or its height if it walks."),
        color("color", &Flock::color)
            .label("Colour")
            .keyable()
            .appearanceOnly()
            .when(isDrawn)
            .keywords("tint")
            .help("The base colour of all the agents."),
        gradient("color_variety", &Flock::randomColor)
            .label("Random colour")
            .over("agents")
            .appearanceOnly()
            .when(isDrawn)
            .keywords("variety, variation")
            .help("Tints each agent with a colour picked at random from this gradient."),
        number("cycle_length", &Flock::cycleLength)
            .unit("m")
            .atLeast(0.001)
            .appearanceOnly()
            .when(isDrawn)
            .keywords("animation speed, stride")
            .help("The distance that an agent travels in one wingbeat, tail beat or stride."),
        number("cycle_rate", &Flock::cycleRate)
            .unit("/s")
            .within(0, 1000)
            .isFrequency()
            .appearanceOnly()
            .when(isDrawn)
            .keywords("animation speed, idle")
            .help("Adds animation cycles at a steady rate, so that agents keep flapping when they "
                  "hover."),
        flag("casts_shadow", &Flock::castsShadow)
            .label("Cast shadows")
            .appearanceOnly()
            .when(isDrawn)
            .help("Lets the agents cast shadows from lights that have shadows turned on."),
    };
    lines.push_back(group("material", &Flock::material, sim::materialSettingsTable())
                        .section("Material")
                        .folded()
                        .appearanceOnly()
                        .when(isDrawnAs<Flock::AgentRenderMode::Mesh>)
                        .help("The material of each agent's mesh."));
    return properties(lines);
}

} // namespace ember::flocks
