#include "algo/rigs/figure.h"
#include "core/text.h"
#include "kinds/characters/character.h"

namespace ember {
namespace {

using namespace table;

constexpr double largestCrowd = 5000;

Lines<Play> playLines() {
    return {
        nameOf(Named::Clip, "clip", &Play::clip)
            .titles()
            .help("Of the rig, or of one of its motions."),
        number("start", &Play::start)
            .unit("s")
            .within(-longestSeconds, longestSeconds)
            .isTime()
            .help("When it begins."),
        number("length", &Play::length)
            .blank("For ever")
            .unit("s")
            .within(0, longestSeconds)
            .isTime()
            .help("How long it plays before it fades out. At 0 it never does."),
        flag("loop", &Play::loop).help("Whether it starts again at its end, or holds there."),
        number("speed", &Play::speed)
            .within(0, 100)
            .isFrequency()
            .help("2 plays it twice as fast."),
        number("offset", &Play::offset)
            .unit("s")
            .within(-longestSeconds, longestSeconds)
            .keyable()
            .help("Added to the clip's time. Key it to retime the clip by a curve."),
        number("trim_in", &Play::trimIn)
            .unit("s")
            .within(0, longestSeconds)
            .help("How much of its beginning is left out."),
        number("trim_out", &Play::trimOut)
            .unit("s")
            .within(0, longestSeconds)
            .help("How much of its end is left out."),
        number("fade", &Play::fade)
            .unit("s")
            .within(0, 60)
            .isTime()
            .help("How long it takes to blend in, and out."),
        number("weight", &Play::weight)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("How much it covers the clips above it in the list."),
        nameOf(Named::Joint, "mask", &Play::mask)
            .blank("Whole body")
            .help("If set, it moves only this joint and those under it."),
        choice("root_motion", &Play::root, {"recorded", "travels", "in_place"})
            .help("A clip that travels moves the object itself, and goes on from loop to loop."),
    };
}

Lines<Character::Take> takeLines() {
    using Take = Character::Take;
    using Pairing = Character::Pairing;
    return {
        mediaFile(Media::Rig, "file", &Take::file, {"", "figure"}, "bvh_positions")
            .help("BVH or glTF, of any skeleton."),
        text("name", &Take::name)
            .help("What its clip is called here; with several, what goes before their names."),
        list("joint_map", &Take::jointMap, "pair",
             Lines<Pairing>{
                 nameOf(Named::Joint, "joint", &Pairing::joint).help("One of this character's."),
                 nameOf(Named::SourceJoint, "source", &Pairing::source)
                     .suggests()
                     .blank("Not moved")
                     .help("The file's joint that moves it; empty for none.")})
            .entryToARow()
            .help("Corrections to the map that is guessed from the joints' names."),
    };
}

Lines<Character::Gaits> gaitLines() {
    using Gaits = Character::Gaits;
    return {
        nameOf(Named::Clip, "idle", &Gaits::idle).help("Plays while it stands."),
        nameOf(Named::Clip, "walk", &Gaits::walk)
            .help("Plays in step with the ground that it covers."),
        nameOf(Named::Clip, "run", &Gaits::run).help("Takes over as it goes faster."),
        number("walk_speed", &Gaits::walkSpeed)
            .unit("m/s")
            .atLeast(0)
            .help("How fast the walk goes. At 0 it is measured, or guessed if the clip stays in "
                  "place."),
        number("run_speed", &Gaits::runSpeed).unit("m/s").atLeast(0).help("The same for the run."),
    };
}

Lines<Character::Beat> beatLines() {
    using Beat = Character::Beat;
    return {
        nameOf(Named::Clip, "clip", &Beat::clip).help("The clip that sends it."),
        number("time", &Beat::time).unit("s").within(0, longestSeconds).help("Within the clip."),
        nameOf(Named::Event, "event", &Beat::event).help("What it is called."),
        nameOf(Named::Joint, "joint", &Beat::joint).help("Where it happens; empty for the feet."),
    };
}

Lines<Character::Reaction> reactionLines() {
    using Reaction = Character::Reaction;
    return {
        nameOf(Named::Event, "event", &Reaction::event)
            .help("One that it sends, or that one of its clips does."),
        reference("emitter", &Reaction::emitter, ObjectRole::Emitter)
            .help("It fires where the event happens."),
        integer("count", &Reaction::count).within(1, 100'000).help("How many particles."),
    };
}

Lines<Character::Turn> turnLines() {
    using Turn = Character::Turn;
    return {
        nameOf(Named::Joint, "joint", &Turn::joint).titles().help("Which to turn."),
        vector("rotation", &Turn::rotation)
            .unit("°")
            .dragStep(0.5)
            .keyable()
            .help("About its own axes."),
        vector("offset", &Turn::offset)
            .keyable()
            .help("Along its parent's axes, in the rig's units."),
    };
}

bool hasTwoBones(const Character::Reach& reach) {
    return reach.method == Character::Reach::Method::TwoBone;
}

bool isChain(const Character::Reach& reach) {
    return !hasTwoBones(reach);
}

Lines<Character::Reach> reachLines() {
    using Reach = Character::Reach;
    return {
        nameOf(Named::Joint, "joint", &Reach::joint)
            .titles()
            .help("The hand, foot or other end that reaches."),
        number("weight", &Reach::weight)
            .label("FK to IK")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("From the clips and the pose at 0 to the goal at 1."),
        nameOf(Named::State, "except_in", &Reach::exceptIn)
            .help("A state of its machine in which it lets go, such as a fall."),
        reference("target", &Reach::target)
            .help("What it reaches for. With none, it is a point that moves with the body."),
        vector("point", &Reach::point)
            .unit("m")
            .keyable()
            .help("In the target's space, or else in the character's."),
        flag("match_rotation", &Reach::matchesRotation)
            .help("Whether the joint also turns as the target does."),
        choice("method", &Reach::method, {"two_bone", "chain"})
            .help("Two bones are solved exactly. A chain may be any length, and keeps to the "
                  "limits."),
        reference("pole", &Reach::pole)
            .when(hasTwoBones)
            .help("What the elbow or knee points towards."),
        integer("bones", &Reach::bones)
            .within(1, 64)
            .when(isChain)
            .help("How many above the joint may turn."),
        number("rest_pull", &Reach::restPull)
            .within(0, 1)
            .dragStep(0.005)
            .when(isChain)
            .help("How much of its spare freedom it spends on keeping to the rest pose."),
    };
}

Lines<Character::Limit> limitLines() {
    using Limit = Character::Limit;
    return {
        nameOf(Named::Joint, "joint", &Limit::joint).titles().help("Which to limit."),
        vector("low", &Limit::low)
            .unit("°")
            .within(-180, 180)
            .dragStep(0.5)
            .help("The least turn from its rest about each axis."),
        vector("high", &Limit::high)
            .unit("°")
            .within(-180, 180)
            .dragStep(0.5)
            .help("The greatest."),
    };
}

Lines<Character::Gaze> gazeLines() {
    using Gaze = Character::Gaze;
    return {
        nameOf(Named::Joint, "joint", &Gaze::joint)
            .help("The head. With none, it does not look about."),
        reference("target", &Gaze::target)
            .help("What it looks at. With none, it is whatever holds its attention."),
        number("weight", &Gaze::weight)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("How fully it turns."),
        number("limit", &Gaze::limit)
            .unit("°")
            .within(0, 180)
            .dragStep(0.5)
            .help("The furthest that it turns."),
    };
}

template <Character::Direction::Type... Types>
bool directs(const Character::Direction& direction) {
    return ((direction.type == Types) || ...);
}

Lines<Character::Direction> directionLines() {
    using Direction = Character::Direction;
    using enum Direction::Type;
    return {
        choice("type", &Direction::type, {"force", "task", "bias"})
            .titles()
            .help("Force a state; set it a task of going somewhere; or bias one of its variables."),
        flag("on", &Direction::on)
            .keyable()
            .startsOff()
            .when(directs<Force, Task>)
            .help("Key it on and off."),
        nameOf(Named::State, "state", &Direction::state)
            .when(directs<Force>)
            .help("It goes there, and stays while this is on."),
        reference("target", &Direction::target)
            .when(directs<Task>)
            .help("It walks there, whatever its state would have it do."),
        number("pace", &Direction::pace)
            .unit("m/s")
            .atLeast(0)
            .keyable()
            .when(directs<Task>)
            .help("How fast."),
        nameOf(Named::Variable, "variable", &Direction::variable)
            .when(directs<Bias>)
            .help("Which to bias."),
        number("amount", &Direction::amount)
            .keyable()
            .when(directs<Bias>)
            .help("Added to the variable wherever it is read."),
    };
}

bool usesBvh(const Character& character) {
    const auto isBvh = [](const std::string& file) { return lowercase(file).ends_with(".bvh"); };
    return isBvh(character.rig) ||
           std::ranges::any_of(character.motions, isBvh, &Character::Take::file);
}

bool hasMachine(const Character& character) {
    return !character.machine.empty();
}

bool isMany(const Character& character) {
    return character.isCrowd();
}

} // namespace

Properties characterProperties() {
    using Own = Character;
    return properties<Own>({
        mediaFile(Media::Rig, "rig", &Own::rig, builtInRigNames(), "bvh_positions")
            .section("Body")
            .help("A skeleton with its skin and clips: glTF, BVH or built in. An extra is the "
                  "figure with fewer faces, for crowds."),
        choice("bvh_positions", &Own::bvhPositions, {"auto", "add", "replace"})
            .label("BVH positions")
            .when(usesBvh)
            .help("Whether a BVH file's position channels add to each joint's offset, or replace "
                  "it."),
        number("model_scale", &Own::modelScale)
            .within(1e-6, 1e6)
            .dragStep(0.001)
            .help("Metres for each of the rig's units."),
        vector("model_rotation", &Own::modelRotation)
            .unit("°")
            .dragStep(0.5)
            .help("Turns the rig to stand along +Y and face −Z."),
        color("color", &Own::color).label("Colour").keyable().lookOnly().help("Tints its skin."),
        flag("casts_shadow", &Own::castsShadow)
            .lookOnly()
            .help("Whether it does, under a light that has shadows."),

        reference("machine", &Own::machine, ObjectRole::StateMachine)
            .section("Behaviour")
            .label("State machine")
            .structural()
            .help("What drives it."),
        list("directions", &Own::directions, "direction", directionLines())
            .help("Keyed instructions, which outrank the machine."),
        group("senses", &Own::senses, senseLines())
            .when(hasMachine)
            .help("What it can see, and what draws its gaze."),

        list("clips", &Own::clips, "clip", playLines())
            .section("Clips")
            .help("Each is laid over those before it, and all over the gaits and what its states "
                  "play."),
        group("gaits", &Own::gaits, gaitLines())
            .help("Clips that are blended by how fast it moves, whether by keys or by itself."),
        list("motions", &Own::motions, "motion", takeLines())
            .help("More clips, from files, retargeted to its skeleton."),
        list("clip_events", &Own::clipEvents, "event", beatLines())
            .help("Events that clips send, besides their own."),
        list("reactions", &Own::reactions, "reaction", reactionLines())
            .help("Emitters that its events fire."),
        number("loudness", &Own::loudness)
            .unit("m")
            .atLeast(0)
            .keyable()
            .help("How far others can hear its clips' events, such as footsteps."),

        list("pose", &Own::pose, "joint", turnLines())
            .section("Pose")
            .help("Turns added to the clips. Click or drag a joint with the Rotate tool to make "
                  "one."),
        list("morphs", &Own::morphs, "morph",
             Lines<Own::MorphWeight>{nameOf(Named::Morph, "morph", &Own::MorphWeight::morph)
                                         .titles()
                                         .help("One of the rig's."),
                                     number("weight", &Own::MorphWeight::weight)
                                         .within(-10, 10)
                                         .dragStep(0.005)
                                         .keyable()
                                         .help("Added to what the clips give it.")})
            .help("Shapes that the skin blends towards."),
        list("reaches", &Own::reaches, "reach", reachLines())
            .section("Inverse kinematics")
            .help("Goals for joints. Drag a joint with the Move tool to make one."),
        list("limits", &Own::limits, "limit", limitLines())
            .help("How far chains may turn joints. The built-in figure has a person's."),
        group("gaze", &Own::gaze, gazeLines()).help("Turns its head to look."),
        flag("plants_feet", &Own::plantsFeet)
            .label("Plant feet")
            .help("Holds each foot still while it is down, and sets it on uneven ground."),

        number("radius", &Own::radius)
            .section("Walking")
            .unit("m")
            .within(0.001, 1000)
            .dragStep(0.005)
            .help("How far it keeps from walls and from others."),
        number("acceleration", &Own::acceleration)
            .unit("m/s²")
            .within(0.01, 1000)
            .help("How quickly it starts and stops."),
        number("turn_rate", &Own::turnRate)
            .unit("°/s")
            .within(1, 10'000)
            .dragStep(1)
            .help("How quickly it turns."),
        group("route", &Own::route, routeLines())
            .help("Which way it takes over a navigation mesh."),

        integer("count", &Own::count)
            .section("Crowd")
            .within(1, largestCrowd)
            .help("More than one makes a crowd, each with its own state and clips."),
        vector("extent", &Own::extent)
            .unit("m")
            .atLeast(0)
            .when(isMany)
            .help("The ground over which they start, in ranks."),
        seed("seed", &Own::seed).help("Change it for other choices."),
    });
}

} // namespace ember
