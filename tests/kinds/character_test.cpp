#include "core/hash.h"
#include "io/assets/asset_loader.h"
#include "tests/support/characters.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

/// The built-in figure "e", with these further fields.
model::DocumentPtr figure(const std::string& fields, const std::string& others = {}) {
    return scene(fmt::format(R"({{"id": "e", "kind": "character"{}{}}}{})",
                             fields.empty() ? "" : ", ", fields, others));
}

sim::SkeletonInstance skeletonPlaying(const std::string& clips, double seconds) {
    return skeletonInstanceOf(frameAt(figure(R"("clips": [)" + clips + "]"), seconds));
}

TEST(Character, IsPosedByForwardKinematics) {
    // The elbow is at (0.225, 1.15, 0.015), and the hand (0.015, −0.25, −0.025) from it.
    const model::DocumentPtr document =
        figure(R"("pose": [{"joint": "right_forearm"}], "tracks": {"pose.0.rotation.x":
        {"keys": [{"time": 0, "value": 0}, {"time": 1, "value": 90}]}})");
    EXPECT_TRUE(
        isNear(jointPosition(frameAt(document, 0), "right_hand"), {0.24, 0.9, -0.01}, 1e-9));
    EXPECT_TRUE(
        isNear(jointPosition(frameAt(document, 1), "right_hand"), {0.24, 1.175, -0.235}, 1e-9));
    EXPECT_LT(frameAt(document, 1).find("e")->bounds().min.z, -0.36);
}

TEST(Character, MorphsItsSkinInProportion) {
    const auto verticesAt = [](double weight) {
        return frameAt(
                   figure(fmt::format(R"("morphs": [{{"morph": "stout", "weight": {}}}])", weight)),
                   0)
            .find("e")
            ->surfaces.at(0)
            .mesh->vertices;
    };
    const auto [none, half, full] = std::tuple(verticesAt(0), verticesAt(0.5), verticesAt(1));
    float largest = 0;
    for (std::size_t i = 0; i < none.size(); ++i) {
        ASSERT_TRUE(isNear(half[i].position, (none[i].position + full[i].position) / 2.0F, 1e-5));
        largest = std::max(largest, glm::distance(none[i].position, full[i].position));
    }
    EXPECT_GT(largest, 0.05);
}

TEST(Clips, LoopTrimAndRetime) {
    const sim::SkeletonInstance plain = skeletonPlaying(R"({"clip": "attack"})", 0.45);
    EXPECT_GT(maxJointDistance(plain, skeletonPlaying(R"({"clip": "attack"})", 0.3)), 0.2);
    EXPECT_LT(maxJointDistance(plain, skeletonPlaying(R"({"clip": "attack", "loop": true})", 3.45)),
              1e-6);
    EXPECT_LT(maxJointDistance(
                  plain, skeletonPlaying(R"({"clip": "attack", "start": 2, "speed": 0.5})", 2.9)),
              1e-6);
    EXPECT_LT(
        maxJointDistance(plain, skeletonPlaying(R"({"clip": "attack", "trim_in": 0.4})", 0.05)),
        1e-6);
    EXPECT_LT(
        maxJointDistance(plain, skeletonPlaying(R"({"clip": "attack", "trim_out": 0.55})", 9)),
        1e-6);
    EXPECT_LT(maxJointDistance(
                  plain, skeletonPlaying(R"({"clip": "attack", "speed": 0, "offset": 0.45})", 9)),
              1e-6);
}

TEST(Clips, CrossFadeAndLayerByMask) {
    const sim::SkeletonInstance fallen = skeletonPlaying(R"({"clip": "fall"})", 3);
    const sim::SkeletonInstance ready = skeletonPlaying(R"({"clip": "attack"})", 3);
    const sim::SkeletonInstance between = skeletonPlaying(
        R"({"clip": "attack"}, {"clip": "fall", "start": 2.5, "fade": 1, "offset": 2})", 3);
    const sim::SkeletonInstance layered =
        skeletonPlaying(R"({"clip": "attack"}, {"clip": "fall", "mask": "right_upper_arm"})", 3);
    const rigs::Skeleton& skeleton = ready.rig->skeleton;
    const std::vector<bool> arm = skeleton.subtreeMask(skeleton.find("right_upper_arm").value());
    for (std::size_t i = 0; i < arm.size(); ++i) {
        const auto rotationOf = [=](const sim::SkeletonInstance& instance) {
            return instance.pose.joints[i].rotation;
        };
        EXPECT_NEAR(angleBetween(rotationOf(between), rotationOf(ready)),
                    angleBetween(rotationOf(fallen), rotationOf(ready)) / 2, 1e-3);
        EXPECT_LT(angleBetween(rotationOf(layered), rotationOf(arm[i] ? fallen : ready)), 1e-3);
    }
}

TEST(Clips, AnInterruptedCrossFadeContinuesFromTheCurrentPose) {
    const model::DocumentPtr whole =
        figure(R"("machine": "m")", R"(, {"id": "m", "kind": "machine", "states": [
        {"name": "a", "entry": [{"clip": "attack", "speed": 0, "fade": 0}]},
        {"name": "b", "entry": [{"clip": "fall", "speed": 50, "fade": 2}]},
        {"name": "c", "entry": [{"clip": "look_round", "speed": 0, "fade": 2}]}], "transitions": [
        {"from": "a", "to": "b", "conditions": [{"seconds": 1}]}, {"from": "b", "to": "c", "conditions": [{"seconds": 1}]}]})");
    const model::DocumentPtr uninterrupted = with(whole, "m.transitions.1.conditions.0.seconds=9");
    EXPECT_LT(maxJointDistance(skeletonInstanceOf(frameAt(whole, 2.01)),
                               skeletonInstanceOf(frameAt(uninterrupted, 2.01))),
              1e-3);

    sim::SeekableSimulation simulation(whole);
    sim::SkeletonInstance last = skeletonInstanceOf(simulation.frameAt(toTicks(1.5)));
    for (int step = 91; step < 420; ++step) {
        const sim::SkeletonInstance now =
            skeletonInstanceOf(simulation.frameAt(Rate(60).timeOf(step)));
        ASSERT_LT(maxJointDistance(std::exchange(last, now), now), 0.04) << step;
    }
    last.world = glm::dmat4(1);
    EXPECT_LT(maxJointDistance(last, skeletonPlaying(R"({"clip": "look_round"})", 0)), 1e-6);
}

TEST(Clips, RootMotionAccumulatesOverLoops) {
    // The walk covers 1.25 m in its one second.
    const auto at = [](const char* root) {
        return frameAt(
            figure(
                fmt::format(
                    R"("rotation": [0, 90, 0], "clips": [{{"clip": "walk", "loop": true, "root_motion": "{}"}}])",
                    root),
                R"(, {"id": "child", "kind": "group", "parent": "e"})"),
            4.41);
    };
    EXPECT_TRUE(isNear(at("travels").find("child")->pose.position(), {-1.25 * 4.41, 0, 0}, 1e-3));
    EXPECT_NEAR(jointPosition(at("travels"), "hips").x, -1.25 * 4.41, 1e-3);
    EXPECT_NEAR(jointPosition(at("recorded"), "hips").x, -1.25 * 0.41, 1e-3);
    EXPECT_NEAR(jointPosition(at("in_place"), "hips").x, 0, 1e-3);
}

TEST(Clips, FootstepsFireAnEmitterAtTheFeet) {
    const model::DocumentPtr document = figure(
        R"("clips": [{"clip": "walk", "loop": true, "root_motion": "travels"}], "clip_events": [{"clip": "walk", "time": 0.25, "event": "puff"}],
        "reactions": [{"event": "footstep", "emitter": "dust", "count": 1}, {"event": "puff", "emitter": "breath", "count": 2}])",
        R"(, {"id": "dust", "kind": "emitter", "trigger_only": true, "speed": 0, "lifetime": 99},
        {"id": "breath", "kind": "emitter", "trigger_only": true, "lifetime": 99})");
    const sim::InstanceBatch dust = particlesAt(document, 2.2, "dust");
    ASSERT_EQ(dust.count(), 5U);
    for (std::size_t i = 0; i < 5; ++i)
        EXPECT_TRUE(isNear(glm::dvec3(dust.positions[i]),
                           jointPosition(frameAt(document, 0.5 * static_cast<double>(i)),
                                         i % 2 == 0 ? "left_foot" : "right_foot"),
                           0.005));
    EXPECT_EQ(particlesAt(document, 2.2, "breath").count(), 4U);
    EXPECT_THAT(authoring::findSceneWarnings(kinds::allAuthoring(), *document), testing::IsEmpty());
}

TEST(Attachments, HandOverByAKeyedWeight) {
    const model::DocumentPtr document = figure(
        R"("clips": [{"clip": "attack", "loop": true}])",
        R"(, {"id": "cup", "kind": "shape", "position": [5, 0, 0], "attachments": [{"to": "e", "joint": "left_hand"},
        {"to": "e", "joint": "right_hand", "offset": [0, -0.1, 0]}], "tracks": {
        "attachments.0.weight": {"keys": [{"time": 1, "value": 0}, {"time": 2, "value": 1}]},
        "attachments.1.weight": {"keys": [{"time": 3, "value": 0}, {"time": 4, "value": 1}]}}},
        {"id": "steam", "kind": "emitter", "parent": "cup", "bursts": [{"time": 4.405, "count": 1}], "speed": 0})");
    const auto cupAt = [&](double seconds) {
        return frameAt(document, seconds).find("cup")->pose.position();
    };
    const auto rightAt = [&](double seconds) {
        return geometry::transformPoint(jointMatrix(frameAt(document, seconds), "right_hand"),
                                        {0, -0.1, 0});
    };
    EXPECT_EQ(cupAt(0.5), glm::dvec3(5, 0, 0));
    EXPECT_TRUE(isNear(cupAt(2.41), jointPosition(frameAt(document, 2.41), "left_hand"), 1e-9));
    EXPECT_TRUE(isNear(cupAt(3.5),
                       (jointPosition(frameAt(document, 3.5), "left_hand") + rightAt(3.5)) / 2.0,
                       1e-9));
    EXPECT_TRUE(isNear(cupAt(4.41), rightAt(4.41), 1e-9));
    EXPECT_TRUE(isNear(glm::dvec3(particlesAt(document, 5, "steam").positions.at(0)),
                       rightAt(4.405), 0.02));
    EXPECT_THROW(with(document, R"(e.attachments=[{"to": "cup"}])"), std::exception);
}

TEST(IkTargets, BlendFromFkToIkAndFollowAnAttachedTarget) {
    const model::DocumentPtr document = figure(
        R"("position": [1, 0, 0], "scale": [2, 2, 2], "clips": [{"clip": "walk", "root_motion": "travels"}],
        "reaches": [{"joint": "left_hand", "target": "torch"}])",
        R"(, {"id": "torch", "kind": "group", "attachments": [{"to": "e", "joint": "chest", "offset": [-0.4, 0, -0.7]}]})");
    const auto missWith = [&](const std::vector<std::string>& changes) {
        const sim::Frame frame = frameAt(withAll(document, changes), 0.71);
        return glm::distance(jointPosition(frame, "left_hand"),
                             frame.find("torch")->pose.position());
    };
    EXPECT_LT(missWith({}), 1e-6);
    EXPECT_LT(missWith({"e.reaches.0.method=chain", "e.reaches.0.bones=2"}), 1e-3);
    EXPECT_NEAR(missWith({"e.reaches.0.weight=0.5"}) / missWith({"e.reaches.0.weight=0"}), 0.5,
                0.12);

    const sim::Frame matched = frameAt(with(document, "e.reaches.0.match_rotation=true"), 0.71);
    EXPECT_LT(angleBetween(rigs::JointPose::fromMatrix(jointMatrix(matched, "left_hand")).rotation,
                           matched.find("torch")->pose.orientation),
              1e-3);
}

TEST(IkTargets, AChainFollowsAnUnreachableGoalSmoothly) {
    sim::SeekableSimulation simulation(
        figure(R"("reaches": [{"joint": "left_hand", "method": "chain", "point": [-0.4, 0, -0.9]}],
        "tracks": {"reaches.0.point.y": {"keys": [{"time": 0, "value": 0.5, "interpolation": "linear"}, {"time": 4, "value": 2.5}]}})"));
    sim::SkeletonInstance last = skeletonInstanceOf(simulation.frameAt(0));
    for (int step = 1; step < 240; ++step) {
        const sim::SkeletonInstance now =
            skeletonInstanceOf(simulation.frameAt(Rate(60).timeOf(step)));
        ASSERT_LT(maxJointDistance(std::exchange(last, now), now), 0.02) << step;
    }
}

/// The point of a convex workspace that is nearest to a goal moves no faster than the goal.
TEST(IkTargets, AHandAtItsJointLimitsDoesNotOutrunItsGoal) {
    for (std::uint64_t sweep = 0; sweep < 8; ++sweep) {
        const double x = -0.1 - 0.7 * hashToUnitInterval(hashCombine(sweep, 0));
        const double z = -0.8 - 0.2 * hashToUnitInterval(hashCombine(sweep, 1));
        sim::SeekableSimulation simulation(figure(fmt::format(
            R"("reaches": [{{"joint": "left_hand", "method": "chain", "point": [{}, 0, {}]}}], "tracks":
            {{"reaches.0.point.y": {{"keys": [{{"time": 0, "value": 0.8, "interpolation": "linear"}}, {{"time": 2, "value": 1.4}}]}}}})",
            x, z)));
        const auto handAt = [&](int step) {
            return jointMatrix(simulation.frameAt(Rate(60).timeOf(step)), "left_hand")[3];
        };
        for (int step = 0; step < 120; ++step)
            ASSERT_LT(glm::distance(handAt(step), handAt(step + 1)), 1.2 * 0.6 / 120)
                << sweep << ", " << step;
    }
}

TEST(Attachments, AttachmentsAndKeysWaitForTheirStartEvent) {
    const model::DocumentPtr document =
        scene(R"({"id": "s", "kind": "script", "code": "if time >= 1 then send('go') end"},
        {"id": "key", "kind": "group", "position": [5, 0, 0], "attachments": [{"to": "s", "cue": "go"}]},
        {"id": "door", "kind": "group", "cued_by": "s", "cue": "go", "tracks": {"position.x": {"keys":
        [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 4, "value": 4}]}}})");
    EXPECT_EQ(frameAt(document, 0.9).find("key")->pose.position().x, 5);
    EXPECT_EQ(frameAt(document, 0.9).find("door")->pose.position().x, 0);
    EXPECT_EQ(frameAt(document, 3).find("key")->pose.position().x, 0);
    EXPECT_NEAR(frameAt(document, 3).find("door")->pose.position().x, 2, 1e-9);
}

TEST(Attachments, PathProgressAndSquashWaitForTheStartEvent) {
    const model::DocumentPtr document =
        scene(R"({"id": "s", "kind": "script", "code": "if time >= 1 then send('go') end"},
        {"id": "p", "kind": "path", "points": [{"position": [0, 0, 0]}, {"position": [4, 0, 0]}]},
        {"id": "cart", "kind": "group", "cued_by": "s", "cue": "go", "follow": "p", "follow_orient": false, "tracks": {
        "follow_progress": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 4, "value": 1}]},
        "squash": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 4, "value": 0.4}]}}})");
    EXPECT_NEAR(frameAt(document, 0.9).find("cart")->pose.position().x, 0, 1e-9);

    // Two seconds after the event the cart moves at 1 m/s, with a squash of 0.2 s/m.
    const sim::Pose later = frameAt(document, 3).find("cart")->pose;
    EXPECT_NEAR(later.position().x, 2, 1e-3);
    EXPECT_NEAR(later.scale().x, 1.2, 1e-3);
}

TEST(LookAt, TurnsTheHeadUpToTheMaxAngle) {
    const model::DocumentPtr document =
        figure(R"("gaze": {"joint": "head", "target": "t", "limit": 60})",
               R"(, {"id": "t", "kind": "group", "position": [3, 1.58, -3]})");
    EXPECT_TRUE(isNear(glm::dvec3(-jointMatrix(frameAt(document, 0), "head")[2]),
                       glm::normalize(glm::dvec3(1, 0, -1)), 1e-6));
    EXPECT_NEAR(jointMatrix(frameAt(with(document, "t.position.z=3"), 0), "head")[2].z, 0.5, 1e-6);
}

/// The furthest that the left toe slides in the first half of any stride, while it is planted.
double slideOf(const model::DocumentPtr& document) {
    sim::SeekableSimulation simulation(document);
    double largest = 0;
    for (int stride = 1; stride < 4; ++stride) {
        const auto toeAt = [&](int step) {
            return jointPosition(simulation.frameAt(Rate(100).timeOf(100 * stride + step)),
                                 "left_toe");
        };
        const glm::dvec3 planted = toeAt(2);
        for (int step = 3; step <= 50; ++step)
            largest = std::max(largest, glm::distance(toeAt(step), planted));
    }
    return largest;
}

TEST(FootIk, PlantedFeetSlideLessThanACentimetre) {
    for (const double speed : {0.9, 1.25, 1.5}) {
        const model::DocumentPtr document = figure(fmt::format(
            R"("clips": [{{"clip": "walk", "loop": true, "root_motion": "in_place"}}], "tracks": {{"position.z": {{"keys":
            [{{"time": 0, "value": 0, "interpolation": "linear"}}, {{"time": 10, "value": {}}}]}}}})",
            -10 * speed));
        EXPECT_NEAR(slideOf(document), 0.48 * std::abs(speed - 1.25), 0.01);
        EXPECT_LT(slideOf(with(document, "e.plants_feet=true")), 0.01) << speed;
    }
}

TEST(FootIk, FeetStandOnUnevenGroundFromTheFirstFrame) {
    const model::DocumentPtr document = figure(
        R"("plants_feet": true)",
        R"(, {"id": "slope", "kind": "shape", "shape": "plane", "extent": [9, 0, 9], "rotation": [0, 0, 30], "collides": true})");
    const double rise = 0.1 * std::tan(glm::radians(30.0));
    for (const double seconds : {0, 1}) {
        const sim::Frame frame = frameAt(document, seconds);
        EXPECT_NEAR(jointPosition(frame, "right_foot").y, 0.085 + rise, 0.002);
        EXPECT_NEAR(jointPosition(frame, "left_foot").y, 0.085 - rise, 0.002);
    }
}

TEST(LocomotionClips, StridesMatchTheKeyedDistance) {
    for (const auto& [speed, stride] : std::map<double, double>{{1.25, 1.25}, {2.4 / 0.7, 2.4}}) {
        const model::DocumentPtr document = figure(
            fmt::format(
                R"("gaits": {{"idle": "idle", "walk": "walk", "run": "run"}}, "reactions": [{{"event": "footstep", "emitter": "dust", "count": 1}}],
            "tracks": {{"position.z": {{"keys": [{{"time": 0, "value": 0, "interpolation": "linear"}}, {{"time": 10, "value": {}}}]}}}})",
                -10 * speed),
            R"(, {"id": "dust", "kind": "emitter", "trigger_only": true, "speed": 0, "lifetime": 99})");
        const sim::InstanceBatch footprints = particlesAt(document, 8, "dust");
        EXPECT_NEAR(footprints.positions.at(4).z - footprints.positions.at(12).z, 4 * stride, 0.03);
    }
}

TEST(Character, BakesToReducedKeysThatMatchTheAnimation) {
    const model::DocumentPtr document =
        figure(R"("clips": [{"clip": "walk", "loop": true, "root_motion": "travels"},
        {"clip": "look_round", "mask": "spine"}], "reaches": [{"joint": "left_hand", "point": [-0.2, 1.3, -0.3]}])");
    const model::DocumentPtr baked = edited(document, [](model::Document& all) {
        ASSERT_TRUE(kinds::authoringOf(all.at("e")).operations().at(0).apply(all, "e", {}));
    });
    EXPECT_EQ(baked->at("e").value(propertyPathOf(baked->at("e"), "clips")),
              model::Value(model::Values()));
    for (int frame = 0; frame < 120; frame += 7)
        EXPECT_LT(maxJointDistance(skeletonInstanceOf(frameAt(document, frame / 24.0)),
                                   skeletonInstanceOf(frameAt(baked, frame / 24.0))),
                  0.015);

    std::size_t keys = 0;
    for (const auto& [path, channel] : baked->at("e").channels())
        keys += channel.track->keys().size();
    EXPECT_LT(keys, 121 * baked->at("e").channels().size() / 2);
}

TEST(Scripts, MoveTheirChildrenAndFireEmitters) {
    const model::DocumentPtr document = scene(R"lua({"id": "s", "kind": "script", "code":
        "place(time, position('t'), 0) vars.n = (vars.n or 0) + 1 if vars.n % 60 == 0 then fire('e', 3) end"},
        {"id": "child", "kind": "group", "parent": "s", "position": [0, 0, 1]}, {"id": "t", "kind": "group", "position": [7, 0, 0]},
        {"id": "e", "kind": "emitter", "trigger_only": true, "lifetime": 9})lua");
    EXPECT_TRUE(isNear(frameAt(document, 2.51).find("child")->pose.position(), {2.51, 7, 1}, 1e-9));
    EXPECT_EQ(particlesAt(document, 2.51).count(), 6U);

    sim::SeekableSimulation simulation(document);
    simulation.frameAt(ticksPerSecond);
    simulation.setDocument(with(document, "t.position.x=8"));
    EXPECT_EQ(simulation.frameAt(ticksPerSecond).find("child")->pose.position().y, 8);
}

TEST(Scripts, AnInfiniteLoopIsStoppedAndReported) {
    const model::DocumentPtr document =
        scene(R"({"id": "e", "kind": "script", "code": "move(dt, 0, 0)\nwhile time > 1 do end"})");
    EXPECT_EQ(warningsAt(document, 1), "");
    EXPECT_THAT(warningsAt(document, 600), testing::HasSubstr("line 2"));
    EXPECT_NEAR(frameAt(document, 600).find("e")->pose.position().x, 1, 0.04);
}

TEST(Scripts, AnExpressionModifiesATrackAndIsIgnoredIfItFails) {
    const auto shaped = [](const std::string& code) {
        return scene(
            R"({"id": "e", "kind": "group", "tracks": {"position.x": {"keys": [{"time": 0, "value": 2}],
            "modifiers": [{"type": "expression", "code": ")" +
            code + R"("}]}}})");
    };
    EXPECT_EQ(frameAt(shaped("value * time + 1"), 3).find("e")->pose.position().x, 7);
    EXPECT_THAT(warningsAt(shaped("time < 1 and value or maht.pi"), 2),
                testing::HasSubstr("line 1"));
    for (const char* broken : {"while true do end", "0 / 0", "value +"}) {
        EXPECT_EQ(frameAt(shaped(broken), 3).find("e")->pose.position().x, 2);
        EXPECT_THAT(
            authoring::findSceneWarnings(kinds::allAuthoring(), *shaped(broken)).at(0).message,
            testing::HasSubstr("expression"));
    }
}

TEST(Character, AChainLeansTheTrunkOnlyForWhatTheArmCannotReach) {
    const auto leanFor = [](const glm::dvec3& goal) {
        const sim::Frame frame = frameAt(
            figure(fmt::format(
                R"("reaches": [{{"joint": "right_hand", "method": "chain", "point": [{}, {}, {}]}}])",
                goal.x, goal.y, goal.z)),
            0);
        EXPECT_TRUE(isNear(jointPosition(frame, "right_hand"), goal, 1e-3));
        return glm::distance(jointPosition(frame, "head"), {0, 1.58, 0});
    };

    // The shoulder is at (0.195, 1.43, 0), and the arm is 0.53 m long.
    EXPECT_LT(leanFor({0.3, 1.4, -0.4}), 0.02);
    EXPECT_LT(leanFor({0.4, 1.8, -0.1}), 0.02);
    EXPECT_GT(leanFor({0.2, 1.3, -0.75}), 0.1);
}

TEST(Character, AChainEndingInAHandWithFingersLeavesTheTrunkStill) {
    const auto joint = [](const char* name, const char* offset, const std::string& children) {
        return fmt::format("JOINT {} {{ OFFSET {} CHANNELS 0 {} }}\n", name, offset, children);
    };
    const std::string hand =
        joint("hand", "0.3 0 0", joint("thumb", "0.05 0.02 0", "") + joint("index", "0.1 0 0", ""));
    const ScratchDir scratch;
    scratch.write("arm.bvh",
                  "HIERARCHY ROOT hips { OFFSET 0 0 0 CHANNELS 1 Xrotation\n" +
                      joint("chest", "0 1 0",
                            joint("head", "0 0.5 0", "") +
                                joint("arm", "0.2 0 0", joint("forearm", "0.3 0 0", hand))) +
                      "}\nMOTION\nFrames: 1\nFrame Time: 1\n0\n");
    const sim::Frame frame = frameAt(
        sceneFile(scratch.write(
            "s.ember.json",
            sceneText(
                R"({"id": "e", "kind": "character", "rig": "arm.bvh", "reaches": [{"joint": "hand",
        "method": "chain", "target": "t", "match_rotation": true}]},
        {"id": "t", "kind": "group", "position": [0.45, 1.3, -0.2], "rotation": [0, 30, 20]})"))),
        0);
    EXPECT_TRUE(isNear(jointPosition(frame, "hand"), {0.45, 1.3, -0.2}, 1e-3));
    EXPECT_TRUE(isNear(jointPosition(frame, "head"), {0, 1.5, 0}, 0.005));
}

TEST(Character, ClipStripsMarkWhenEventsAreSent) {
    const model::DocumentPtr document = figure(
        R"("clips": [{"clip": "walk", "loop": true, "start": 0.5, "length": 2, "speed": 1.5, "offset": 0.2, "trim_out": 0.1}],
        "reactions": [{"event": "footstep", "emitter": "dust", "count": 1}])",
        R"(, {"id": "dust", "kind": "emitter", "trigger_only": true, "lifetime": 99})");
    const authoring::ClipStrip strip =
        kinds::toolOf<authoring::ClipStripProvider>(document->at("e"))
            ->clipStrips(*document, document->at("e"))
            .at(0);
    const sim::InstanceBatch footprints = particlesAt(document, 4, "dust");
    ASSERT_EQ(strip.events.size(), footprints.count());
    ASSERT_GT(footprints.count(), 4U);
    std::vector<double> marked;
    for (const auto& event : strip.events)
        marked.push_back(event.first);
    std::ranges::sort(marked);
    for (std::size_t i = 0; i < marked.size(); ++i)
        EXPECT_NEAR(marked[i], 4 - footprints.ages[i], 1.01 / 60);
}

TEST(Character, HoldsAttachedObjectsStillDuringPrewarm) {
    const sim::Frame first = frameAt(
        figure(
            R"("clips": [{"clip": "attack"}])",
            R"(, {"id": "smoke", "kind": "emitter", "rate": 20, "speed": 0, "pre_roll": 1, "attachments": [{"to": "e", "joint": "right_hand"}]})"),
        0);
    ASSERT_GE(particlesOf(first, "smoke").count(), 20U);
    for (const glm::vec3& position : particlesOf(first, "smoke").positions)
        EXPECT_TRUE(isNear(glm::dvec3(position), jointPosition(first, "right_hand"), 1e-5));
}

TEST(Character, BakingRemovesTheDriversOfWhatItReplaces) {
    const model::DocumentPtr document =
        figure(R"("clips": [{"clip": "walk"}], "pose": [{"joint": "head"}],
        "drivers": {"clips.0.weight": "0.5", "pose.0.rotation.y": "10 * time"})");
    const model::DocumentPtr baked = edited(document, [](model::Document& all) {
        ASSERT_TRUE(kinds::authoringOf(all.at("e")).operations().at(0).apply(all, "e", {}));
    });
    EXPECT_TRUE(baked->at("e").drivers.empty());
}

} // namespace
} // namespace ember::test
