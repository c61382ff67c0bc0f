#include "algo/rigs/figure.h"
#include "core/text.h"
#include "kinds/characters/character.h"

namespace ember::characters {
namespace {

using namespace model::table;

constexpr double maxCrowdSize = 5000;

PropertyTable<ClipPlayback> clipPlaybackFields() {
    return {
        nameOf(model::NameCategory::Clip, "clip", &ClipPlayback::clip)
            .entryTitle()
            .help("The animation clip to play, from the rig or from one of the motion files."),
        number("start", &ClipPlayback::start)
            .unit("s")
            .within(-maxSceneSeconds, maxSceneSeconds)
            .isTime()
            .keywords("delay, start time")
            .help("The scene time at which the clip starts to play."),
        number("length", &ClipPlayback::length)
            .placeholder("Infinite")
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .label("Duration")
            .keywords("length")
            .help("How long the clip plays before it fades out. At 0 it never fades out."),
        flag("loop", &ClipPlayback::loop)
            .keywords("cycle, repeat")
            .help("Repeats the clip when it reaches its end. When off, the clip holds its last "
                  "pose."),
        number("speed", &ClipPlayback::speed)
            .within(0, 100)
            .isFrequency()
            .keywords("play rate, time scale")
            .help("The playback speed of the clip. 2 plays it twice as fast."),
        number("offset", &ClipPlayback::offset)
            .unit("s")
            .within(-maxSceneSeconds, maxSceneSeconds)
            .keyable()
            .label("Time offset")
            .keywords("time remap")
            .help("Seconds added to the clip's own time. Key it to retime the clip with a curve."),
        number("trim_in", &ClipPlayback::trimIn)
            .unit("s")
            .within(0, maxSceneSeconds)
            .help("Seconds cut from the beginning of the clip."),
        number("trim_out", &ClipPlayback::trimOut)
            .unit("s")
            .within(0, maxSceneSeconds)
            .help("Seconds cut from the end of the clip."),
        number("fade", &ClipPlayback::blendTime)
            .unit("s")
            .within(0, 60)
            .isTime()
            .label("Blend time")
            .keywords("fade, crossfade, transition")
            .help("How long the clip takes to blend in, and to blend out."),
        number("weight", &ClipPlayback::weight)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("influence")
            .help(
                "How strongly the clip overrides the clips above it in the list. 1 replaces them."),
        nameOf(model::NameCategory::Joint, "mask", &ClipPlayback::mask)
            .placeholder("Whole body")
            .label("Joint mask")
            .keywords("avatar mask, layer")
            .help("Limits the clip to this joint and its descendants. For example, choose the "
                  "spine to animate only the upper body."),
        flag("default", &ClipPlayback::isDefault)
            .label("Default clip")
            .keywords("fallback, idle")
            .help("Plays the clip only while nothing else moves the character. Walking, running "
                  "and a state machine take over from it."),
        choice("root_motion", &ClipPlayback::rootMotion, {"recorded", "travels", "in_place"})
            .optionLabels({{"recorded", "As recorded"}, {"travels", "Move object"}})
            .help("How the clip's travel over the ground is used. As recorded moves only the "
                  "skeleton, Move object moves the object and accumulates over loops, and In place "
                  "removes the travel."),
    };
}

PropertyTable<Character::MotionFile> motionFileFields() {
    using MotionFile = Character::MotionFile;
    using JointMapping = Character::JointMapping;
    return {
        mediaFile(model::MediaType::Rig, "file", &MotionFile::file, {"", "figure"}, "bvh_positions")
            .help("A BVH, FBX or glTF file with animation. Its skeleton need not match the "
                  "character's."),
        text("name", &MotionFile::name)
            .label("Clip name")
            .help("The name given to the file's clip. If the file has several clips, this is a "
                  "prefix for their names."),
        list("joint_map", &MotionFile::jointMap, "pair",
             PropertyTable<JointMapping>{
                 nameOf(model::NameCategory::Joint, "joint", &JointMapping::joint)
                     .help("A joint of this character."),
                 nameOf(model::NameCategory::SourceJoint, "source", &JointMapping::source)
                     .allowsAnyName()
                     .placeholder("Not moved")
                     .label("Source joint")
                     .help("The joint in the file that drives this joint. Leave it empty to keep "
                           "the joint at rest.")})
            .inlineEntries()
            .keywords("retarget, bone mapping")
            .help(
                "Corrects the retargeting map, which is otherwise guessed from the joints' names."),
    };
}

PropertyTable<Character::LocomotionClips> locomotionClipFields() {
    using LocomotionClips = Character::LocomotionClips;
    return {
        nameOf(model::NameCategory::Clip, "idle", &LocomotionClips::idle)
            .help("The clip that plays while the character stands still."),
        nameOf(model::NameCategory::Clip, "walk", &LocomotionClips::walk)
            .help("The walk cycle. Its rate follows the distance covered, so that the feet keep "
                  "pace."),
        nameOf(model::NameCategory::Clip, "run", &LocomotionClips::run)
            .help(
                "The run cycle, which blends in as the character goes faster than the walk speed."),
        number("walk_speed", &LocomotionClips::walkSpeed)
            .unit("m/s")
            .atLeast(0)
            .help("The ground speed that the walk clip shows. At 0 it is measured from the root "
                  "motion, or from the feet if the clip stays in place."),
        number("run_speed", &LocomotionClips::runSpeed)
            .unit("m/s")
            .atLeast(0)
            .help("The ground speed that the run clip shows. At 0 it is measured from the root "
                  "motion, or from the feet if the clip stays in place."),
    };
}

PropertyTable<Character::ClipEventMarker> clipEventFields() {
    using ClipEventMarker = Character::ClipEventMarker;
    return {
        nameOf(model::NameCategory::Clip, "clip", &ClipEventMarker::clip)
            .help("The clip that sends the event."),
        number("time", &ClipEventMarker::time)
            .unit("s")
            .within(0, maxSceneSeconds)
            .help("When the event is sent, in seconds from the start of the clip."),
        nameOf(model::NameCategory::Event, "event", &ClipEventMarker::event)
            .help("The name of the event, such as footstep."),
        nameOf(model::NameCategory::Joint, "joint", &ClipEventMarker::joint)
            .help("The joint at which the event happens. Leave it empty for the ground under the "
                  "character."),
    };
}

PropertyTable<Character::EmitterTrigger> emitterTriggerFields() {
    using EmitterTrigger = Character::EmitterTrigger;
    return {
        nameOf(model::NameCategory::Event, "event", &EmitterTrigger::event)
            .help("The event that fires the emitter. The character's state machine or one of its "
                  "clips must send it."),
        reference("emitter", &EmitterTrigger::emitter, model::ObjectRole::Emitter)
            .help("The emitter to fire. Its particles start where the event happens."),
        integer("count", &EmitterTrigger::count)
            .within(1, 100'000)
            .help("The number of particles emitted for each event."),
    };
}

PropertyTable<Character::JointOffset> jointOffsetFields() {
    using JointOffset = Character::JointOffset;
    return {
        nameOf(model::NameCategory::Joint, "joint", &JointOffset::joint)
            .entryTitle()
            .help("The joint to pose."),
        vector("rotation", &JointOffset::rotation)
            .unit("°")
            .dragStep(0.5)
            .keyable()
            .help("Rotation added to the joint's animation, about the joint's own axes."),
        vector("offset", &JointOffset::offset)
            .keyable()
            .help("Translation added to the joint's animation, along its parent's axes and in the "
                  "rig's units."),
    };
}

PropertyTable<rigs::KeyedPose> savedPoseFields() {
    using Joint = rigs::KeyedPose::Joint;
    return {
        text("name", &rigs::KeyedPose::name).entryTitle().help("The name of the pose."),
        list(
            "joints", &rigs::KeyedPose::joints, "joint",
            PropertyTable<Joint>{
                text("joint", &Joint::name).help("A joint that the pose sets."),
                vector("rotation", &Joint::rotation).unit("°").help("Its rotation, as under Pose."),
                vector("offset", &Joint::offset).help("Its offset, as under Pose."),
                number("ik_weight", &Joint::ikWeight)
                    .label("IK weight")
                    .within(0, 1)
                    .help("The weight of its IK target."),
                vector("ik_point", &Joint::ikPoint)
                    .label("IK position")
                    .unit("m")
                    .help("The position of its IK target, in the character's space."),
            })
            .help("The joints that the pose sets. It leaves any others as they are.")};
}

bool usesTwoBoneSolver(const Character::IkTarget& ikTarget) {
    return ikTarget.solver == Character::IkTarget::Solver::TwoBone;
}

bool usesChainSolver(const Character::IkTarget& ikTarget) {
    return !usesTwoBoneSolver(ikTarget);
}

PropertyTable<Character::IkTarget> ikTargetFields() {
    using IkTarget = Character::IkTarget;
    return {
        nameOf(model::NameCategory::Joint, "joint", &IkTarget::joint)
            .entryTitle()
            .keywords("effector, tip")
            .help("The joint that is moved to the target, such as a hand or a foot."),
        number("weight", &IkTarget::weight)

            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("FK to IK, influence")
            .help("Blends from the animated pose (FK) at 0 to the IK solution at 1."),
        nameOf(model::NameCategory::State, "except_in", &IkTarget::disabledInState)
            .label("Disabled in state")
            .keywords("except in")
            .help("A state of the state machine in which this IK target is released, such as a "
                  "fall."),
        reference("target", &IkTarget::target)
            .keywords("goal")
            .help("The object that the joint reaches for. With none, the joint reaches for a point "
                  "that moves with the character."),
        vector("point", &IkTarget::point)
            .unit("m")
            .keyable()
            .label("Position")
            .keywords("point, offset")
            .help("The position to reach, in the target's space, or in the character's space if "
                  "there is no target."),
        flag("match_rotation", &IkTarget::matchesRotation)
            .help("Makes the joint follow the target's rotation as well as its position."),
        choice("method", &IkTarget::solver, {"two_bone", "chain"})
            .label("Solver")
            .keywords("method")
            .optionLabels({{"two_bone", "Two-bone"}})
            .help("Two-bone solves an arm or a leg exactly. Chain solves any number of bones and "
                  "obeys the joint limits."),
        reference("pole", &IkTarget::pole)
            .when(usesTwoBoneSolver)
            .label("Pole target")
            .keywords("hint, pole vector")
            .help("The object that the elbow or knee points towards."),
        integer("bones", &IkTarget::chainLength)
            .within(1, 64)
            .when(usesChainSolver)
            .label("Chain length")
            .keywords("bones")
            .help("How many bones above the joint the solver may rotate."),
        number("rest_pull", &IkTarget::restWeight)
            .within(0, 1)
            .dragStep(0.005)
            .when(usesChainSolver)
            .label("Rest pose weight")
            .keywords("rest pull, stiffness")
            .help("How strongly the chain prefers its rest pose when several poses reach the "
                  "target."),
    };
}

PropertyTable<Character::JointLimit> jointLimitFields() {
    using JointLimit = Character::JointLimit;
    return {
        nameOf(model::NameCategory::Joint, "joint", &JointLimit::joint)
            .entryTitle()
            .help("The joint whose rotation is limited."),
        vector("low", &JointLimit::minAngles)
            .unit("°")
            .within(-180, 180)
            .dragStep(0.5)
            .label("Min angles")
            .keywords("low")
            .help("The lowest rotation from the rest pose about each axis."),
        vector("high", &JointLimit::maxAngles)
            .unit("°")
            .within(-180, 180)
            .dragStep(0.5)
            .label("Max angles")
            .keywords("high")
            .help("The highest rotation from the rest pose about each axis."),
    };
}

PropertyTable<Character::LookAt> lookAtFields() {
    using LookAt = Character::LookAt;
    return {
        nameOf(model::NameCategory::Joint, "joint", &LookAt::joint)
            .help("The joint that turns to look, usually the head. With none, look-at is off."),
        reference("target", &LookAt::target)
            .help("The object to look at. With none, the character looks at whatever holds its "
                  "attention; see Senses."),
        number("weight", &LookAt::weight)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("influence")
            .help("How fully the joint turns towards the target, from 0 to 1."),
        number("limit", &LookAt::maxAngle)
            .unit("°")
            .within(0, 180)
            .dragStep(0.5)
            .label("Max angle")
            .keywords("limit, clamp")
            .help("The largest angle through which the joint turns to look."),
    };
}

template <Character::BehaviourOverride::Type... Types>
bool overrideTypeIs(const Character::BehaviourOverride& entry) {
    return ((entry.type == Types) || ...);
}

PropertyTable<Character::BehaviourOverride> behaviourOverrideFields() {
    using BehaviourOverride = Character::BehaviourOverride;
    using enum BehaviourOverride::Type;
    return {
        choice("type", &BehaviourOverride::type, {"force", "task", "bias"})
            .entryTitle()
            .optionLabels(
                {{"force", "Force state"}, {"task", "Walk to"}, {"bias", "Bias variable"}})
            .help("What the override does: force the machine into a state, walk the character to a "
                  "target, or add to a variable."),
        flag("on", &BehaviourOverride::enabled)
            .keyable()
            .offBeforeFirstKey()
            .when(overrideTypeIs<ForceState, WalkTo>)
            .label("Enabled")
            .help("Whether the override is active. Key it to switch the override on and off during "
                  "the scene."),
        nameOf(model::NameCategory::State, "state", &BehaviourOverride::state)
            .when(overrideTypeIs<ForceState>)
            .help("The state that the machine enters, and stays in while the override is enabled."),
        reference("target", &BehaviourOverride::target)
            .when(overrideTypeIs<WalkTo>)
            .help("The object to walk to. This replaces any movement that the current state asks "
                  "for."),
        number("pace", &BehaviourOverride::speed)
            .unit("m/s")
            .atLeast(0)
            .keyable()
            .when(overrideTypeIs<WalkTo>)
            .label("Speed")
            .keywords("pace")
            .help("How fast the character walks to the target."),
        nameOf(model::NameCategory::Variable, "variable", &BehaviourOverride::variable)
            .when(overrideTypeIs<BiasVariable>)
            .help("The state machine variable to bias."),
        number("amount", &BehaviourOverride::amount)
            .keyable()
            .when(overrideTypeIs<BiasVariable>)
            .help("The amount added to the variable wherever it is read. The stored value does not "
                  "change."),
    };
}

bool usesBvh(const Character& character) {
    const auto isBvh = [](const std::string& file) { return lowercase(file).ends_with(".bvh"); };
    return isBvh(character.rig) ||
           std::ranges::any_of(character.motions, isBvh, &Character::MotionFile::file);
}

bool hasMachine(const Character& character) {
    return !character.machine.empty();
}

bool isCrowdCharacter(const Character& character) {
    return character.isCrowd();
}

} // namespace

model::Properties characterProperties() {
    using Own = Character;
    PropertyTable<Own> lines{
        mediaFile(model::MediaType::Rig, "rig", &Own::rig, rigs::builtInRigNames(), "bvh_positions")
            .section("Model")
            .keywords("skeleton, armature, skeletal mesh, avatar")
            .help("The skeleton, with its skin and clips: a glTF, FBX or BVH file, or a built-in "
                  "rig. Extra is a low-polygon version of Figure, for crowds."),
        choice("bvh_positions", &Own::bvhPositions, {"auto", "add", "replace"})
            .label("BVH positions")
            .when(usesBvh)
            .help(
                "Whether a BVH file's position channels add to each joint's offset or replace it."),
        number("model_scale", &Own::modelScale)
            .within(1e-6, 1e6)
            .dragStep(0.001)
            .keywords("import scale, units")
            .help("The size of one of the rig's units, in metres. Use 0.01 for a rig made in "
                  "centimetres."),
        vector("model_rotation", &Own::modelRotation)
            .unit("°")
            .dragStep(0.5)
            .keywords("up axis, forward axis")
            .help("Corrects the rig's orientation, so that it stands along +Y and faces −Z."),
        color("color", &Own::color)
            .label("Colour")
            .keyable()
            .appearanceOnly()
            .keywords("tint")
            .help("Tints the character's skin."),
        flag("casts_shadow", &Own::castsShadow)
            .appearanceOnly()
            .label("Cast shadows")
            .help("Whether the character casts shadows from lights that have shadows turned on."),

        reference("machine", &Own::machine, model::ObjectRole::StateMachine)
            .section("Behaviour")
            .label("State machine")
            .structural()
            .keywords("animator controller, AI, brain")
            .help("The state machine that controls the character."),
        list("directions", &Own::overrides, "override", behaviourOverrideFields())
            .label("Overrides")
            .keywords("directions")
            .help("Keyed instructions that take priority over the state machine, for directing a "
                  "shot."),
        group("senses", &Own::senses, ai::sensesTable())
            .when(hasMachine)
            .keywords("perception, vision, sight")
            .help("What the character can see, and what attracts its attention."),

        list("clips", &Own::clips, "clip", clipPlaybackFields())
            .section("Clips")
            .keywords("animation, action, NLA, layer")
            .help(
                "Animation clips placed on the timeline. Each is layered over the clips above it, "
                "and all are layered over the locomotion clips and the clips that states play."),
        group("gaits", &Own::locomotion, locomotionClipFields())
            .label("Locomotion clips")
            .keywords("gaits, blend tree, blend space")
            .help("Idle, walk and run clips that are blended by the character's speed, whether "
                  "keys or its state machine move it."),
        list("motions", &Own::motions, "motion", motionFileFields())
            .label("Motion files")
            .keywords("motions, mocap, retarget, import animation")
            .help("Files with more clips, which are retargeted to the character's skeleton."),
        list("clip_events", &Own::clipEvents, "event", clipEventFields())
            .keywords("animation event, notify")
            .help("Adds events to clips, besides the events that the clips already have."),
        list("reactions", &Own::emitterTriggers, "trigger", emitterTriggerFields())
            .label("Emitter triggers")
            .keywords("reactions")
            .help("Fires emitters when the character sends events, such as dust on each footstep."),
        number("loudness", &Own::soundRadius)
            .unit("m")
            .atLeast(0)
            .keyable()
            .label("Sound radius")
            .keywords("loudness, noise, hearing")
            .help("How far away other characters can hear this one's clip events, such as "
                  "footsteps. At 0 it is silent."),

        list("pose", &Own::pose, "joint", jointOffsetFields())
            .section("Pose")
            .keywords("FK, forward kinematics, bone")
            .help("Joint rotations and offsets added on top of the clips. Click or drag a joint "
                  "with the Rotate tool to add one."),
        list("saved_poses", &Own::savedPoses, "pose", savedPoseFields())
            .graphEdited()
            .appearanceOnly()
            .keywords("pose library")
            .help("The poses that the Poses panel shows."),
        list("morphs", &Own::morphs, "morph",
             PropertyTable<Own::MorphWeight>{
                 nameOf(model::NameCategory::Morph, "morph", &Own::MorphWeight::morph)
                     .entryTitle()
                     .help("One of the rig's morph targets."),
                 number("weight", &Own::MorphWeight::weight)
                     .within(-10, 10)
                     .dragStep(0.005)
                     .keyable()
                     .help("The weight added to whatever the clips give this morph target.")})
            .label("Morph targets")
            .keywords("blend shapes, shape keys")
            .help("Weights of the shapes that the skin blends towards."),
        list("reaches", &Own::ikTargets, "IK target", ikTargetFields())
            .section("Inverse kinematics")
            .label("IK targets")
            .keywords("reaches, effector, goal")
            .help("Targets that joints reach for by inverse kinematics. Drag a joint with the Move "
                  "tool to add one."),
        list("limits", &Own::jointLimits, "limit", jointLimitFields())
            .label("Joint limits")
            .keywords("constraints")
            .help("How far the Chain solver may rotate each joint. The built-in figure has human "
                  "limits by default."),
        group("gaze", &Own::lookAt, lookAtFields())
            .label("Look at")
            .keywords("gaze, aim, head tracking")
            .help("Turns the character's head towards a target."),
        flag("plants_feet", &Own::usesFootIk)
            .label("Foot IK")
            .keywords("plant feet, foot lock, foot placement")
            .help("Stops each foot from sliding while it is down, and places it on uneven ground."),

        number("radius", &Own::radius)
            .section("Movement")
            .folded()
            .unit("m")
            .within(0.001, 1000)
            .dragStep(0.005)
            .keywords("agent radius, capsule")
            .help("How far the character keeps from walls and from other characters."),
        number("acceleration", &Own::acceleration)
            .unit("m/s²")
            .within(0.01, 1000)
            .help("How quickly the character speeds up and slows down."),
        number("turn_rate", &Own::turnRate)
            .unit("°/s")
            .within(1, 10'000)
            .dragStep(1)
            .keywords("angular speed, rotation rate")
            .help("The fastest that the character can turn."),
        group("route", &Own::route, ai::pathPreferencesTable())
            .keywords("pathfinding, navmesh")
            .help("How the character chooses its route over a navigation mesh."),

        integer("count", &Own::count)
            .section("Crowd")
            .within(1, maxCrowdSize)
            .keywords("crowd size, agents")
            .help("The number of characters. More than 1 makes a crowd, in which each member has "
                  "its own state and clips."),
        vector("extent", &Own::spawnExtent)
            .unit("m")
            .atLeast(0)
            .when(isCrowdCharacter)
            .label("Spawn area")
            .keywords("extent")
            .help("The size of the area over which the crowd starts, in rows."),
        seed("seed", &Own::seed)
            .keywords("random")
            .help("Change the seed for different random choices and starting positions."),
    };
    appendProperties(lines, &Own::material, sim::materialSettingsTable());
    lines.push_back(sim::dissolveProperty(&Own::dissolve));
    return properties(lines);
}

} // namespace ember::characters
