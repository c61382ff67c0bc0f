#include "algo/curves/spline.h"
#include "algo/matchmove/camera_solver.h"
#include "algo/matchmove/ground_plane.h"
#include "authoring/reparent.h"
#include "io/assets/asset_loader.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "sim/behaviour.h"
#include "sim/camera_framing.h"
#include "tests/support/characters.h"
#include "tests/support/exports.h"
#include "tests/support/images.h"
#include "tests/support/physics_scenes.h"
#include "tests/support/random_edits.h"

namespace ember::test {
namespace {

using testing::HasSubstr;

Result<model::DocumentPtr> applyOperation(const model::DocumentPtr& document,
                                          const model::ObjectId& id, std::size_t operation,
                                          double seconds = 0) {
    model::Document changed = *document;
    const Result<> done = kinds::authoringOf(changed.at(id))
                              .operations()
                              .at(operation)
                              .apply(changed, id, {&kinds::allKinds(), toTicks(seconds)});
    return done ? Result<model::DocumentPtr>(model::publish(changed)) : done.error();
}

double numberIn(const model::DocumentPtr& document, const model::ObjectId& id,
                const std::string& path) {
    return document->at(id).value(propertyPathOf(document->at(id), path)).as<double>();
}

glm::dvec2 gaussianPair(SeededRandom& rng) {
    const double angle = rng.between(0, 6.283185307);
    return glm::dvec2(std::cos(angle), std::sin(angle)) *
           std::sqrt(-2 * std::log(rng.between(1e-12, 1)));
}

/// The example's footage was rendered from `scripts/footage/yard.ember.json`.
model::DocumentPtr trackedYard() {
    const model::DocumentPtr untracked =
        scene(footageLayerJson("plate", sourcePath("assets/examples/footage/yard.mp4")) +
                  R"(, {"id": "t", "kind": "tracker", "parent": "plate"})",
              R"("duration": 3)");
    return *applyOperation(untracked, "t", 0);
}

TEST(Matchmove, FindsTheCameraThatRenderedTheFootage) {
    const model::DocumentPtr truth = sceneFile(sourcePath("scripts/footage/yard.ember.json"));
    const Result<model::DocumentPtr> solved = applyOperation(trackedYard(), "t", 1);
    ASSERT_TRUE(solved) << solved.error().message;
    const sim::View first = sim::cameraView(**solved, 0).value();
    const sim::View trueFirst = sim::cameraView(*truth, 0).value();
    EXPECT_LT(numberIn(*solved, "t", "error"), 0.5);
    EXPECT_NEAR(trueFirst.lens.halfHeightAt(1) / first.lens.halfHeightAt(1), 1, 0.02);

    // The solve has the same ground plane and scale, but a different origin and heading.
    for (const double seconds : {1.0, 2.0, 71.0 / 24}) {
        const sim::View view = sim::cameraView(**solved, toTicks(seconds)).value();
        const sim::View real = sim::cameraView(*truth, toTicks(seconds)).value();
        EXPECT_TRUE(isNear(
            glm::conjugate(first.orientation) * (view.position - first.position),
            glm::conjugate(trueFirst.orientation) * (real.position - trueFirst.position), 0.08));
        EXPECT_NEAR(view.position.y, real.position.y, 0.02);
        EXPECT_NEAR(view.forward().y, real.forward().y, 0.01);
    }

    // Chosen tracks set the origin and the scale, and carry what is attached to them.
    model::ObjectIds onGround;
    const auto pointOf = [](const model::DocumentPtr& document, const model::ObjectId& id) {
        return document->at(id).value(propertyPathOf(document->at(id), "point")).as<glm::dvec3>();
    };
    for (const model::ObjectPtr& object : (*solved)->objects()) {
        if (object->kind().key == "track" && numberIn(*solved, object->id, "error") > 0 &&
            std::abs(pointOf(*solved, object->id).y) < 0.01)
            onGround.push_back(object->id);
    }
    ASSERT_GT(onGround.size(), 10U);
    const model::DocumentPtr again = *applyOperation(
        withAll(*solved,
                {onGround[0] + ".origin=true", onGround[0] + ".measures=true",
                 onGround[1] + ".measures=true", "t.span=7", onGround[0] + ".on_ground=true",
                 onGround[1] + ".on_ground=true", onGround[2] + ".on_ground=true"}),
        "t", 1);
    EXPECT_TRUE(isNear(pointOf(again, onGround[0]), {0, 0, 0}, 1e-4));
    EXPECT_NEAR(glm::length(pointOf(again, onGround[1])), 7, 1e-4);
    EXPECT_NEAR(pointOf(again, onGround[2]).y, 0, 1e-4);
}

/// Points on the ground or in a cloud, filmed with 0.2 px of noise by a lens of 900 px.
matchmove::Observations
syntheticObservations(const std::function<sim::View(double fraction)>& camera, bool isFlat,
                      std::size_t points = 400) {
    SeededRandom rng(11);
    matchmove::Observations seen(60);
    for (std::size_t i = 0; i < points; ++i) {
        const glm::dvec3 point(rng.between(-6, 14), isFlat ? 0 : rng.between(0, 3),
                               rng.between(-9, 0));
        const glm::dvec2 drift = i % 15 == 14 ? glm::dvec2(20, 35) : glm::dvec2(0);
        for (std::size_t frame = 0; frame < seen.size(); ++frame) {
            const double fraction = static_cast<double>(frame) / 59;
            const glm::dvec3 own = geometry::transformPoint(camera(fraction).worldToEye(), point);
            const glm::dvec2 place =
                glm::dvec2(own) * (900 / -own.z) + 0.2 * gaussianPair(rng) + drift * fraction;
            if (own.z < -1 && std::abs(place.x) < 480 && std::abs(place.y) < 270 &&
                (i % 3 == 0 || points < 400))
                seen[frame][i] = place;
        }
    }
    return seen;
}

Result<matchmove::Reconstruction> solveFromObservations(const matchmove::Observations& seen) {
    return matchmove::solveCamera(seen, 650, false, [](double) { return true; });
}

TEST(CameraSolver, CopesWithFlatGroundALongMoveAndTracksThatSlide) {
    for (const bool isFlat : {false, true}) {
        const matchmove::Observations seen = syntheticObservations(
            [](double fraction) {
                return sim::View{{8 * fraction, 2 + fraction, 3},
                                 geometry::fromEulerDegrees({-18, 25 * fraction - 15, 0}),
                                 {}};
            },
            isFlat);
        const Result<matchmove::Reconstruction> solved = solveFromObservations(seen);
        ASSERT_TRUE(solved) << solved.error().message;
        EXPECT_NEAR(solved->focalLength, 900, 18) << isFlat;
        EXPECT_LT(solved->rmsError(), 0.35) << isFlat;
        EXPECT_EQ(solved->cameras.size(), 60U);
    }
}

TEST(CameraSolver, RejectsTooFewTracksOrNoParallax) {
    const auto moving = [](double fraction) {
        return sim::View{{fraction, 2, 3}, geometry::fromEulerDegrees({-18, 0, 0}), {}};
    };
    EXPECT_THAT(solveFromObservations(syntheticObservations(moving, false, 12)).error().message,
                HasSubstr("too few tracks"));
    for (const double pan : {0.0, 30.0})
        EXPECT_THAT(solveFromObservations(syntheticObservations(
                                              [=](double fraction) {
                                                  return sim::View{{0, 2, 3},
                                                                   geometry::fromEulerDegrees(
                                                                       {-18, -pan * fraction, 0}),
                                                                   {}};
                                              },
                                              false))
                        .error()
                        .message,
                    HasSubstr("no parallax"));
}

TEST(CameraSolver, RejectsAZoomAGapOrAnUnobservableFocalLength) {
    for (const double pan : {0.0, 12.0}) {
        matchmove::Observations zoomed = syntheticObservations(
            [=](double fraction) {
                return sim::View{
                    {0, 2, 3}, geometry::fromEulerDegrees({-18, -pan * fraction, 0}), {}};
            },
            false);
        for (std::size_t frame = 0; frame < zoomed.size(); ++frame) {
            for (auto& entry : zoomed[frame])
                entry.second *= 1 + static_cast<double>(frame) / 200;
        }
        EXPECT_THAT(solveFromObservations(zoomed).error().message, HasSubstr("no parallax")) << pan;
    }

    matchmove::Observations trucked = syntheticObservations(
        [](double fraction) {
            return sim::View{{4 * fraction, 2, 3}, geometry::fromEulerDegrees({-18, 0, 0}), {}};
        },
        false);
    const auto withKnownLens = [&] {
        return matchmove::solveCamera(trucked, 900, true, [](double) { return true; });
    };
    EXPECT_THAT(solveFromObservations(trucked).error().message, HasSubstr("Known lens"));
    EXPECT_LT(withKnownLens()->rmsError(), 0.35);
    trucked[23].clear();
    EXPECT_THAT(withKnownLens().error().message, HasSubstr("frame 23 has too few tracks"));
}

TEST(Tracking, FollowsAPointBothWaysAndCarriesALayerAndAnEmitter) {
    const ScratchDir scratch;
    const auto pathAt = [](double frame) {
        return glm::dvec2(40 + 3.3 * frame, 50 + 0.17 * frame * frame);
    };
    for (int frame = 0; frame < 12; ++frame)
        saveTestImage(scratch, fmt::format("{}.png", frame),
                      generateImage({160, 100}, [&](int x, int y) {
                          const glm::dvec2 own = glm::dvec2(x, y) + 0.5 - pathAt(frame);
                          return glm::ivec4(
                              glm::ivec3(static_cast<int>(
                                  128 + 60 * std::sin(own.x / 3) * std::exp(-own.x * own.x / 300) +
                                  60 * std::tanh(own.y / 2))),
                              255);
                      }));
    const auto placeOn = [&](double frame) {
        return glm::dvec3((pathAt(frame) - glm::dvec2(80, 50)) / glm::dvec2(100, -100), 0);
    };
    model::DocumentPtr document =
        scene(footageLayerJson("plate", scratch.path("#.png")) +
                  fmt::format(R"(, {{"id": "t", "kind": "tracker", "parent": "plate"}},
        {{"id": "p", "kind": "track", "parent": "t", "distance": 3, "position": [{}, {}, 0]}}, {{"id": "label", "kind": "layer", "parent": "p", "position": [0, 0.1, 0]}},
        {{"id": "e", "kind": "emitter", "position": [5, 5, 5], "speed": 0, "rate": 24}}, {{"id": "c", "kind": "camera", "position": [1, 2, 3], "rotation": [-20, 30, 0]}})",
                              placeOn(5).x, placeOn(5).y),
              R"("duration": 0.5, "camera": "c")");
    document = *applyOperation(*applyOperation(document, "p", 0, 5 / 24.0), "p", 1, 5 / 24.0);
    document =
        edited(document, [](model::Document& all) { authoring::reparent(all, {"e"}, "p", 0); });

    sim::SeekableSimulation simulation(document);
    for (int frame = 0; frame < 12; ++frame) {
        const sim::Frame shown = simulation.frameAt(toTicks(frame / 24.0));
        EXPECT_TRUE(isNear(shown.find("label")->pose.position(),
                           placeOn(frame) + glm::dvec3(0, 0.1, 0), 0.001))
            << frame;
        const sim::View view = shown.find("c")->view().value();
        EXPECT_TRUE(isNear(view.project(shown.find("e")->pose.position(), 1),
                           2.0 * glm::dvec2(placeOn(frame)), 0.002))
            << frame;
        EXPECT_NEAR(view.depthOf(shown.find("e")->pose.position()), 3, 1e-9);
    }
    for (const char* change : {"c.fov=20", "p.distance=9", "plate.position=[0.2, 0, 0]"}) {
        simulation.setDocument(document = with(document, change));
        EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(0.4))),
                  sim::hashOf(frameAt(document, 0.4)))
            << change;
    }
    EXPECT_THROW(with(document, "c.look_at=e"), std::exception);
    EXPECT_THAT(applyOperation(document, "t", 1).error().message, HasSubstr("too few tracks"));
}

/// Four 1080p cameras 3 m from the middle, which see markers with 0.5 px of noise.
model::DocumentPtr
captureStudioScene(const std::map<std::string, std::function<glm::dvec3(int frame)>>& markers,
                   bool isHampered) {
    SeededRandom rng(5);
    std::string objects =
        R"({"id": "m", "kind": "markers", "views": [{"tracker": "t0"}, {"tracker": "t1"}, {"tracker": "t2"}, {"tracker": "t3"}]})";
    for (int view = 0; view < 4; ++view) {
        const glm::dquat turn = geometry::fromEulerDegrees({0, 90 * view + 20, 0});
        const sim::View eye{glm::dvec3(0, 1, 0) + turn * glm::dvec3(0, 0, 3), turn, {}};
        objects += fmt::format(
            R"(, {{"id": "c{0}", "kind": "camera", "position": [{1}, 1, {2}], "rotation": [0, {3}, 0]}}, {{"id": "t{0}", "kind": "tracker", "camera": "c{0}"}})",
            view, eye.position.x, eye.position.z, 90 * view + 20);
        for (const auto& [name, path] : markers) {
            std::array<std::vector<std::string>, 2> keys;
            for (int frame = 0; frame < 24; ++frame) {
                const glm::dvec2 place =
                    eye.project(path(frame), 1) / 2.0 +
                    (0.5 * gaussianPair(rng) + (isHampered && view == 0 ? 40.0 : 0.0)) / 1080.0;
                for (int axis = 0; axis < 2 && !(isHampered && view > 0 && frame == 7); ++axis)
                    keys[axis].push_back(
                        fmt::format(R"({{"time": {}, "value": {}}})", frame / 24.0, place[axis]));
            }
            objects += fmt::format(
                R"(, {{"id": "{0}-{1}", "kind": "track", "parent": "t{0}", "marker": "{1}", "tracks": {{"position.x": {{"keys": [{2}]}}, "position.y": {{"keys": [{3}]}}}}}})",
                view, name, fmt::join(keys[0], ","), fmt::join(keys[1], ","));
        }
    }
    return scene(objects, R"("duration": 1, "width": 1920, "height": 1080)");
}

TEST(Triangulation, IsWithinFiveMillimetresAndOutvotesABadView) {
    const auto path = [](int frame) {
        return glm::dvec3(0.5 * std::sin(frame / 5.0), 0.5 + frame / 24.0, 0.3);
    };
    for (const bool isHampered : {false, true}) {
        const model::DocumentPtr document = captureStudioScene({{"hand", path}}, isHampered);
        for (int frame = 0; frame < 24; ++frame) {
            const sim::InstanceBatch seen = particlesAt(document, frame / 24.0, "m");
            ASSERT_EQ(seen.count(), isHampered && frame == 7 ? 0U : 1U) << frame;
            EXPECT_TRUE(seen.count() == 0 ||
                        isNear<glm::dvec3>(seen.positions[0], path(frame), 0.005))
                << frame;
        }
        EXPECT_TRUE(isNear<glm::dvec3>(
            particlesAt(with(document, "m.longest_gap=0.2"), 7 / 24.0, "m").positions.at(0),
            path(7), 0.01));
    }
}

TEST(Triangulation, GivesMarkersThatAFigureIsFittedTo) {
    const sim::Frame posed =
        frameAt(scene(R"({"id": "e", "kind": "character", "clips": [{"clip": "walk"}]})"), 0.3);
    std::map<std::string, std::function<glm::dvec3(int)>> markers;
    for (const auto& [name, joint] : {std::pair("LASI", "left_thigh"),
                                      {"RASI", "right_thigh"},
                                      {"LKNE", "left_shin"},
                                      {"RKNE", "right_shin"},
                                      {"LANK", "left_foot"},
                                      {"RANK", "right_foot"},
                                      {"LSHO", "left_upper_arm"},
                                      {"RSHO", "right_upper_arm"},
                                      {"LWRA", "left_hand"},
                                      {"RWRA", "right_hand"},
                                      {"LFHD", "head"}})
        markers[name] = [place = jointPosition(posed, joint)](int frame) {
            return place + glm::dvec3(0, 0, -0.02 * frame);
        };
    const Result<model::DocumentPtr> fitted =
        applyOperation(captureStudioScene(markers, false), "m", 0);
    ASSERT_TRUE(fitted) << fitted.error().message;
    const model::ObjectId figure = (*fitted)->objects().back()->id;
    EXPECT_TRUE(isNear(jointPosition(frameAt(*fitted, 20 / 24.0), "left_foot", figure),
                       markers["LANK"](20), 0.1));
}

/// The example's videos were rendered from the stage, whose balls are named as the markers are.
TEST(Triangulation, TheExampleFindsTheBallsThatWereFilmed) {
    const model::DocumentPtr stage = sceneFile(sourcePath("scripts/footage/stage.ember.json"));
    const model::DocumentPtr example =
        sceneFile(sourcePath("assets/examples/motion-capture.ember.json"));
    for (int frame = 0; frame < 48; ++frame) {
        const sim::Frame truth = frameAt(stage, frame / 24.0);
        const sim::InstanceBatch found = particlesAt(example, frame / 24.0, "markers");
        ASSERT_EQ(found.count(), 14U) << frame;
        for (std::size_t i = 0; i < found.count(); ++i) {
            const model::ObjectId ball = lowercase(found.labels[i]);
            EXPECT_LT(
                glm::distance(glm::dvec3(found.positions[i]), truth.find(ball)->pose.position()),
                stage->at(ball)
                    .value(*model::PropertyPath::find(stage->at(ball).kind(), "radius"))
                    .as<double>())
                << ball << " on frame " << frame;
        }
    }
}

TEST(Matchmove, AnOperationIsAppliedFromTheCommandLine) {
    const ScratchDir scratch;
    const std::string file = scratch.write(
        "s.ember.json",
        sceneText(footageLayerJson("e", sourcePath("assets/examples/footage/yard.mp4"))));
    runEmberlineOrThrow({"apply", file, "e", "fit the scene to it", "-o", file});
    const model::SceneSettings fitted = sceneFile(file)->settings();
    EXPECT_EQ(std::tuple(fitted.width, fitted.height, fitted.frameCount()),
              std::tuple(960, 540, 72));
    EXPECT_THAT(runEmberline({"apply", file, "e", "Add a traker", "-o", file}).err,
                HasSubstr("did you mean \"add a tracker\""));
}

TEST(GroundPlane, IsFoundAtAnyScaleButNotFromALine) {
    for (const double size : {0.01, 1.0, 100.0}) {
        const std::vector<glm::dvec3> corner{{0, 0, 0}, {size, 0, 0}, {0, 0, size}};
        const std::vector<glm::dvec3> line{{0, 0, 0}, {size, 0, 0}, {2 * size, 0, size / 1000}};
        EXPECT_TRUE(matchmove::fitPlane(corner, {0, 1, 0})) << size;
        EXPECT_FALSE(matchmove::fitPlane(line, {0, 1, 0})) << size;
    }
}

TEST(Matchmove, ATrackWithADrivenPositionGivesNoMarker) {
    const model::DocumentPtr document = scene(R"({"id": "c", "kind": "camera"},
        {"id": "t", "kind": "tracker", "camera": "c"},
        {"id": "p", "kind": "track", "parent": "t", "marker": "m",
         "drivers": {"position.x": "time", "position.y": "time"}},
        {"id": "m", "kind": "markers", "views": [{"tracker": "t"}]})");
    EXPECT_FALSE(frameAt(document, 0.1).find("m")->instances);
}

TEST(Matchmove, ASolveReplacesTheCamerasDrivers) {
    const model::DocumentPtr solved = *applyOperation(trackedYard(), "t", 1);
    const model::ObjectId camera = solved->settings().camera;
    const model::DocumentPtr driven = edited(solved, [&](model::Document& all) {
        all.modify(camera, [](model::Object& object) {
            object.drivers = {{"position.x", "time"}, {"fov", "20"}};
        });
    });
    EXPECT_TRUE((*applyOperation(driven, "t", 1))->at(camera).drivers.empty());
}

} // namespace
} // namespace ember::test
