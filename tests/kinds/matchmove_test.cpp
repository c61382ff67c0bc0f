#include "algo/curves/spline.h"
#include "algo/matchmove/camera_solver.h"
#include "authoring/reparent.h"
#include "io/assets/asset_loader.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "sim/behaviour.h"
#include "sim/scene_view.h"
#include "tests/support/characters.h"
#include "tests/support/exports.h"
#include "tests/support/pictures.h"
#include "tests/support/random_edits.h"
#include "tests/support/solids.h"

namespace ember::test {
namespace {

using testing::HasSubstr;

Result<DocumentPtr> operated(const DocumentPtr& document, const ObjectId& id, std::size_t operation,
                             double seconds = 0) {
    Document changed = *document;
    const Result<> done = authoringOf(changed.at(id))
                              .operations()
                              .at(operation)
                              .apply(changed, id, {&allKinds(), toTicks(seconds)});
    return done ? Result<DocumentPtr>(publish(changed)) : done.error();
}

double numberIn(const DocumentPtr& document, const ObjectId& id, const std::string& path) {
    return document->at(id).value(slotOf(document->at(id), path)).as<double>();
}

glm::dvec2 gaussianPair(Dice& dice) {
    const double angle = dice.between(0, 6.283185307);
    return glm::dvec2(std::cos(angle), std::sin(angle)) *
           std::sqrt(-2 * std::log(dice.between(1e-12, 1)));
}

/// The example's footage was rendered from `scripts/footage/yard.ember.json`.
DocumentPtr trackedYard() {
    const DocumentPtr untracked =
        scene(layerOf("plate", sourcePath("assets/examples/footage/yard.mp4")) +
                  R"(, {"id": "t", "kind": "tracker", "parent": "plate"})",
              R"("duration": 3)");
    return *operated(untracked, "t", 0);
}

TEST(Matchmove, FindsTheCameraThatRenderedTheFootage) {
    const DocumentPtr truth = sceneFile(sourcePath("scripts/footage/yard.ember.json"));
    const Result<DocumentPtr> solved = operated(trackedYard(), "t", 1);
    ASSERT_TRUE(solved) << solved.error().cause;
    const View first = cameraView(**solved, 0).value();
    const View trueFirst = cameraView(*truth, 0).value();
    EXPECT_LT(numberIn(*solved, "t", "error"), 0.5);
    EXPECT_NEAR(trueFirst.lens.halfHeightAt(1) / first.lens.halfHeightAt(1), 1, 0.02);

    // The solve has the same ground plane and scale, but a different origin and heading.
    for (const double seconds : {1.0, 2.0, 71.0 / 24}) {
        const View view = cameraView(**solved, toTicks(seconds)).value();
        const View real = cameraView(*truth, toTicks(seconds)).value();
        EXPECT_TRUE(isNear(
            glm::conjugate(first.orientation) * (view.position - first.position),
            glm::conjugate(trueFirst.orientation) * (real.position - trueFirst.position), 0.08));
        EXPECT_NEAR(view.position.y, real.position.y, 0.02);
        EXPECT_NEAR(view.forward().y, real.forward().y, 0.01);
    }

    // Chosen tracks set the origin and the scale, and carry what is attached to them.
    ObjectIds onGround;
    const auto pointOf = [](const DocumentPtr& document, const ObjectId& id) {
        return document->at(id).value(slotOf(document->at(id), "point")).as<glm::dvec3>();
    };
    for (const ObjectPtr& object : (*solved)->objects()) {
        if (object->kind().key == "track" && numberIn(*solved, object->id, "error") > 0 &&
            std::abs(pointOf(*solved, object->id).y) < 0.01)
            onGround.push_back(object->id);
    }
    ASSERT_GT(onGround.size(), 10U);
    const DocumentPtr again = *operated(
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
Sightings filmed(const std::function<View(double share)>& camera, bool isFlat,
                 std::size_t points = 400) {
    Dice dice(11);
    Sightings seen(60);
    for (std::size_t i = 0; i < points; ++i) {
        const glm::dvec3 point(dice.between(-6, 14), isFlat ? 0 : dice.between(0, 3),
                               dice.between(-9, 0));
        const glm::dvec2 drift = i % 15 == 14 ? glm::dvec2(20, 35) : glm::dvec2(0);
        for (std::size_t frame = 0; frame < seen.size(); ++frame) {
            const double share = static_cast<double>(frame) / 59;
            const glm::dvec3 own = transformPoint(camera(share).worldToEye(), point);
            const glm::dvec2 place =
                glm::dvec2(own) * (900 / -own.z) + 0.2 * gaussianPair(dice) + drift * share;
            if (own.z < -1 && std::abs(place.x) < 480 && std::abs(place.y) < 270 &&
                (i % 3 == 0 || points < 400))
                seen[frame][i] = place;
        }
    }
    return seen;
}

Result<Bundle> solvedFrom(const Sightings& seen) {
    return solveCamera(seen, 650, false, [](double) { return true; });
}

TEST(CameraSolver, CopesWithFlatGroundALongMoveAndTracksThatSlide) {
    for (const bool isFlat : {false, true}) {
        const Sightings seen = filmed(
            [](double share) {
                return View{
                    {8 * share, 2 + share, 3}, fromEulerDegrees({-18, 25 * share - 15, 0}), {}};
            },
            isFlat);
        const Result<Bundle> solved = solvedFrom(seen);
        ASSERT_TRUE(solved) << solved.error().cause;
        EXPECT_NEAR(solved->focal, 900, 18) << isFlat;
        EXPECT_LT(solved->error(), 0.35) << isFlat;
        EXPECT_EQ(solved->eyes.size(), 60U);
    }
}

TEST(CameraSolver, RejectsTooFewTracksOrNoParallax) {
    const auto moving = [](double share) {
        return View{{share, 2, 3}, fromEulerDegrees({-18, 0, 0}), {}};
    };
    EXPECT_THAT(solvedFrom(filmed(moving, false, 12)).error().cause, HasSubstr("too few tracks"));
    for (const double pan : {0.0, 30.0})
        EXPECT_THAT(
            solvedFrom(filmed(
                           [=](double share) {
                               return View{{0, 2, 3}, fromEulerDegrees({-18, -pan * share, 0}), {}};
                           },
                           false))
                .error()
                .cause,
            HasSubstr("no parallax"));
}

TEST(CameraSolver, RejectsAZoomAGapOrAnUnobservableFocalLength) {
    for (const double pan : {0.0, 12.0}) {
        Sightings zoomed = filmed(
            [=](double share) {
                return View{{0, 2, 3}, fromEulerDegrees({-18, -pan * share, 0}), {}};
            },
            false);
        for (std::size_t frame = 0; frame < zoomed.size(); ++frame) {
            for (auto& entry : zoomed[frame])
                entry.second *= 1 + static_cast<double>(frame) / 200;
        }
        EXPECT_THAT(solvedFrom(zoomed).error().cause, HasSubstr("no parallax")) << pan;
    }

    Sightings trucked = filmed(
        [](double share) {
            return View{{4 * share, 2, 3}, fromEulerDegrees({-18, 0, 0}), {}};
        },
        false);
    const auto withKnownLens = [&] {
        return solveCamera(trucked, 900, true, [](double) { return true; });
    };
    EXPECT_THAT(solvedFrom(trucked).error().cause, HasSubstr("Known lens"));
    EXPECT_LT(withKnownLens()->error(), 0.35);
    trucked[23].clear();
    EXPECT_THAT(withKnownLens().error().cause, HasSubstr("frame 23 has too few tracks"));
}

TEST(Tracking, FollowsAPointBothWaysAndCarriesALayerAndAnEmitter) {
    const Scratch scratch;
    const auto pathAt = [](double frame) {
        return glm::dvec2(40 + 3.3 * frame, 50 + 0.17 * frame * frame);
    };
    for (int frame = 0; frame < 12; ++frame)
        savedImage(scratch, fmt::format("{}.png", frame),
                   paintedImage({160, 100}, [&](int x, int y) {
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
    DocumentPtr document =
        scene(layerOf("plate", scratch.path("#.png")) +
                  fmt::format(R"(, {{"id": "t", "kind": "tracker", "parent": "plate"}},
        {{"id": "p", "kind": "track", "parent": "t", "distance": 3, "position": [{}, {}, 0]}}, {{"id": "label", "kind": "layer", "parent": "p", "position": [0, 0.1, 0]}},
        {{"id": "e", "kind": "emitter", "position": [5, 5, 5], "speed": 0, "rate": 24}}, {{"id": "c", "kind": "camera", "position": [1, 2, 3], "rotation": [-20, 30, 0]}})",
                              placeOn(5).x, placeOn(5).y),
              R"("duration": 0.5, "camera": "c")");
    document = *operated(*operated(document, "p", 0, 5 / 24.0), "p", 1, 5 / 24.0);
    document = edited(document, [](Document& all) { reparent(all, {"e"}, "p", 0); });

    Simulation simulation(document);
    for (int frame = 0; frame < 12; ++frame) {
        const Frame shown = simulation.frameAt(toTicks(frame / 24.0));
        EXPECT_TRUE(isNear(shown.find("label")->pose.position(),
                           placeOn(frame) + glm::dvec3(0, 0.1, 0), 0.001))
            << frame;
        const View view = shown.find("c")->view().value();
        EXPECT_TRUE(isNear(view.project(shown.find("e")->pose.position(), 1),
                           2.0 * glm::dvec2(placeOn(frame)), 0.002))
            << frame;
        EXPECT_NEAR(view.depthOf(shown.find("e")->pose.position()), 3, 1e-9);
    }
    for (const char* change : {"c.fov=20", "p.distance=9", "plate.position=[0.2, 0, 0]"}) {
        simulation.setDocument(document = with(document, change));
        EXPECT_EQ(hashOf(simulation.frameAt(toTicks(0.4))), hashOf(frameAt(document, 0.4)))
            << change;
    }
    EXPECT_THROW(with(document, "c.look_at=e"), std::exception);
    EXPECT_THAT(operated(document, "t", 1).error().cause, HasSubstr("too few tracks"));
}

/// Four 1080p cameras 3 m from the middle, which see markers with 0.5 px of noise.
DocumentPtr studioSeeing(const std::map<std::string, std::function<glm::dvec3(int frame)>>& markers,
                         bool isHampered) {
    Dice dice(5);
    std::string objects =
        R"({"id": "m", "kind": "markers", "views": [{"tracker": "t0"}, {"tracker": "t1"}, {"tracker": "t2"}, {"tracker": "t3"}]})";
    for (int view = 0; view < 4; ++view) {
        const glm::dquat turn = fromEulerDegrees({0, 90 * view + 20, 0});
        const View eye{glm::dvec3(0, 1, 0) + turn * glm::dvec3(0, 0, 3), turn, {}};
        objects += fmt::format(
            R"(, {{"id": "c{0}", "kind": "camera", "position": [{1}, 1, {2}], "rotation": [0, {3}, 0]}}, {{"id": "t{0}", "kind": "tracker", "camera": "c{0}"}})",
            view, eye.position.x, eye.position.z, 90 * view + 20);
        for (const auto& [name, path] : markers) {
            std::array<std::vector<std::string>, 2> keys;
            for (int frame = 0; frame < 24; ++frame) {
                const glm::dvec2 place =
                    eye.project(path(frame), 1) / 2.0 +
                    (0.5 * gaussianPair(dice) + (isHampered && view == 0 ? 40.0 : 0.0)) / 1080.0;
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
        const DocumentPtr document = studioSeeing({{"hand", path}}, isHampered);
        for (int frame = 0; frame < 24; ++frame) {
            const Population seen = particlesAt(document, frame / 24.0, "m");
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
    const Frame posed =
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
        markers[name] = [place = jointOf(posed, joint)](int frame) {
            return place + glm::dvec3(0, 0, -0.02 * frame);
        };
    const Result<DocumentPtr> fitted = operated(studioSeeing(markers, false), "m", 0);
    ASSERT_TRUE(fitted) << fitted.error().cause;
    const ObjectId figure = (*fitted)->objects().back()->id;
    EXPECT_TRUE(isNear(jointOf(frameAt(*fitted, 20 / 24.0), "left_foot", figure),
                       markers["LANK"](20), 0.1));
}

/// The example's videos were rendered from the stage, whose balls are named as the markers are.
TEST(Triangulation, TheExampleFindsTheBallsThatWereFilmed) {
    const DocumentPtr stage = sceneFile(sourcePath("scripts/footage/stage.ember.json"));
    const DocumentPtr example = sceneFile(sourcePath("assets/examples/motion-capture.ember.json"));
    for (int frame = 0; frame < 48; ++frame) {
        const Frame truth = frameAt(stage, frame / 24.0);
        const Population found = particlesAt(example, frame / 24.0, "markers");
        ASSERT_EQ(found.count(), 14U) << frame;
        for (std::size_t i = 0; i < found.count(); ++i) {
            const ObjectId ball = lowercase(found.labels[i]);
            EXPECT_LT(
                glm::distance(glm::dvec3(found.positions[i]), truth.find(ball)->pose.position()),
                stage->at(ball).value(*Slot::find(stage->at(ball).kind(), "radius")).as<double>())
                << ball << " on frame " << frame;
        }
    }
}

TEST(Matchmove, AnOperationIsAppliedFromTheCommandLine) {
    const Scratch scratch;
    const std::string file = scratch.write(
        "s.ember.json", sceneText(layerOf("e", sourcePath("assets/examples/footage/yard.mp4"))));
    succeed({"apply", file, "e", "fit the scene to it", "-o", file});
    const SceneSettings fitted = sceneFile(file)->settings();
    EXPECT_EQ(std::tuple(fitted.width, fitted.height, fitted.frameCount()),
              std::tuple(960, 540, 72));
    EXPECT_THAT(runEmberline({"apply", file, "e", "Add a traker", "-o", file}).err,
                HasSubstr("did you mean \"add a tracker\""));
}

} // namespace
} // namespace ember::test
