#include "algo/geometry/effect_meshes.h"
#include "model/object_edits.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

#include <numbers>

namespace ember::test {
namespace {

model::DocumentPtr oneParticle(const std::string& fields, const std::string& others = {}) {
    return scene(R"({"id": "e", "kind": "emitter", "bursts": [{"count": 1}], )" + fields + '}' +
                 others);
}

double surfaceAreaOf(const geometry::Mesh& mesh) {
    double area = 0;
    for (std::size_t i = 0; i < mesh.triangleCount(); ++i) {
        const geometry::Triangle corners = mesh.triangle(i);
        area += glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
    }
    return area;
}

TEST(EffectMeshes, HaveTheirAreasAndFaceOutwards) {
    using enum geometry::EffectMeshType;
    constexpr double pi = std::numbers::pi;
    for (const auto& [type, area] :
         std::map<geometry::EffectMeshType, double>{{Quad, 1},
                                                    {Ring, pi / 4 * (1 - 0.25)},
                                                    {Arc, pi / 4 * (2 / pi - 0.125)},
                                                    {Cylinder, pi},
                                                    {Cone, pi / 2 * std::sqrt(1.25)},
                                                    {Dome, pi / 2},
                                                    {Sphere, pi},
                                                    {Helix, pi / 4}}) {
        const geometry::Mesh mesh =
            geometry::buildEffectMesh({.type = type, .width = 0.5, .segments = 128});
        EXPECT_NEAR(surfaceAreaOf(mesh) / area, 1, 0.01) << static_cast<int>(type);
        EXPECT_EQ(mesh.uvs.front(), glm::vec2(0));
        EXPECT_EQ(mesh.uvs.back(), glm::vec2(1));

        const std::size_t middle = mesh.triangleCount() / 2 + mesh.triangleCount() / 16;
        const geometry::Vertex& vertex = mesh.vertices[mesh.indices[3 * middle]];
        EXPECT_GT(
            glm::dot(geometry::areaVectorOf(mesh.triangle(middle)), glm::dvec3(vertex.normal)), 0);
        EXPECT_GT(
            glm::dot(vertex.normal, geometry::isFlat(type) ? glm::vec3(0, 0, 1) : vertex.position),
            0);
    }
}

TEST(EffectMeshes, ChangeOverLifeAndFadeAtTheirEdges) {
    const sim::InstanceBatch ring = particlesAt(
        oneParticle(
            R"("draw": "effect-mesh", "effect_mesh": {"width": 1, "edge_fade": 0.25, "segments": 128, "sweep_over_life": [[0, 0], [1, 1]]})"),
        0.5);
    const geometry::Mesh& mesh = *ring.meshOf(0);
    EXPECT_NEAR(surfaceAreaOf(mesh), std::numbers::pi / 4 / 4, 1e-3);
    for (std::size_t i = 0; i < mesh.uvs.size(); ++i)
        EXPECT_NEAR(mesh.colors[i].a,
                    glm::smoothstep(0.0F, 0.25F, 0.5F - std::abs(mesh.uvs[i].y - 0.5F)), 1e-6);
}

TEST(Particles, ScaleAndRotateOnThreeAxesAboutAPivot) {
    const sim::InstanceBatch box = particlesAt(
        oneParticle(
            R"("draw": "mesh", "facing": "axis", "speed": 0, "size": 2, "axis_scale": [1, 3, 1], "size_y_over_life": [[0, 0], [1, 1]],
        "particle_pivot": [0, -0.5, 0], "rotation_x": 30, "rotation_x_over_life": [[0, 0], [1, 120]])"),
        1);
    const glm::dmat4 matrix = box.matrixOf(0, geometry::identityRotation);
    EXPECT_TRUE(isNear(geometry::transformPoint(matrix, {0, -0.5, 0}), {0, 0, 0}, 1e-5));
    EXPECT_TRUE(isNear(geometry::transformPoint(matrix, {0.5, 0.5, 0}), {1, 0, 3}, 1e-5));
}

TEST(Particles, AMeshCanFaceTheCamera) {
    const glm::dquat view = geometry::fromEulerDegrees({-30, 50, 0});
    const glm::dmat4 matrix =
        particlesAt(oneParticle(R"("draw": "mesh", "facing": "view", "size": 1)"), 0)
            .matrixOf(0, view);
    EXPECT_TRUE(isNear(glm::dvec3(matrix[2]), view * glm::dvec3(0, 0, 1), 1e-6));
}

TEST(Particles, AFlipbookPlaysARangeOfFrames) {
    const sim::InstanceBatch smoke =
        particlesAt(oneParticle(R"("sprite": "smoke", "first_frame": 5, "frame_count": 3)"), 1);
    const image::Flipbook whole =
        particlesAt(oneParticle(R"("sprite": "smoke")"), 1).material.texture;
    EXPECT_EQ(smoke.frames[0], 1);
    EXPECT_EQ(image::frameToLinear(smoke.material.texture, 1, false),
              image::frameToLinear(whole, 6, false));
    EXPECT_EQ(
        particlesAt(oneParticle(R"("sprite": "smoke", "first_frame": 99, "frame_count": 3)"), 1)
            .material.texture.frames,
        1);
}

TEST(Particles, VelocityIsShapedOverLife) {
    const sim::InstanceBatch shaped = particlesAt(
        oneParticle(
            R"("start": 0.007, "speed": 4, "speed_over_life": [[0, 1, -1, -1], [1, 0, -1, -1]], "velocity_x_over_life": [[0, 1, 2, 2], [1, 3, 2, 2]])"),
        1.007);
    EXPECT_TRUE(isNear(shaped.velocities[0], {2, 2, 0}, 1e-3));
    EXPECT_TRUE(isNear(shaped.positions[0], {1.5, 3, 0}, 1e-3));
}

TEST(Particles, ASpeedFactorScalesForcesTooAndDragLeavesAddedVelocity) {
    const model::DocumentPtr frozen =
        oneParticle(R"("speed": 0, "speed_over_life": [[0, 1], [0.3, 0], [0.6, 0], [0.8, 1]])",
                    R"(, {"id": "g", "kind": "gravity"})");
    EXPECT_NEAR(particlesAt(frozen, 1).velocities[0].y, 0, 0.02);
    EXPECT_NEAR(particlesAt(frozen, 1.9).velocities[0].y, -9.81 * 1.9, 0.01);

    const model::DocumentPtr dragged = oneParticle(
        R"("speed": 0, "drag_over_life": 3, "velocity_y_over_life": [[0, 2], [0.5, 2], [0.6, 0]])");
    EXPECT_NEAR(particlesAt(dragged, 0.9).velocities[0].y, 2, 1e-3);
    EXPECT_NEAR(particlesAt(dragged, 1.5).velocities[0].y, 0, 0.01);
}

TEST(EffectMeshes, AreInsideTheirObjectsBounds) {
    const sim::Frame frame = frameAt(
        oneParticle(
            R"("draw": "effect-mesh", "size": 1, "effect_mesh": {"shape": "cylinder", "top_radius": 6})"),
        0);
    EXPECT_NEAR(frame.find("e")->bounds().max.x, 3, 1e-5);
}

TEST(SubEmitters, AlignToTheNormalOfTheHit) {
    const sim::Frame frame = frameAt(
        oneParticle(
            R"("direction": [1, 0, 0], "collision": "die", "spawns": [{"on": "collision", "emitter": "decal"}, {"on": "collision", "emitter": "fx"}])",
            R"(, {"id": "wall", "kind": "shape", "position": [1.5, 0, 0], "extent": [1, 9, 9], "collides": true},
        {"id": "decal", "kind": "emitter", "align_to_normal": true, "facing": "flat", "collision": "none"},
        {"id": "fx", "kind": "effect", "source": "src", "trigger_only": true, "align_to_normal": true},
        {"id": "src", "kind": "group"}, {"id": "up", "kind": "emitter", "parent": "src", "collision": "none", "bursts": [{"count": 1}]})"),
        1.5);

    EXPECT_TRUE(isNear(particlesOf(frame, "decal").velocities.at(0), {-1, 0, 0}, 1e-5));
    EXPECT_TRUE(isNear(particlesOf(frame, "decal").orientations.at(0) * glm::vec3(0, 0, 1),
                       {-1, 0, 0}, 1e-5));
    EXPECT_TRUE(isNear(particlesOf(frame, "fx/up").velocities.at(0), {-1, 0, 0}, 1e-5));
}

TEST(Trails, TileByDistance) {
    const sim::Ribbons trail =
        frameAt(oneParticle(R"("speed": 6, "trail": "wake", "trail_tile_length": 0.5)"), 1)
            .find("e")
            ->ribbons.value();
    ASSERT_GT(trail.points.size(), 1U);
    for (std::size_t i = 0; i < trail.points.size(); ++i)
        EXPECT_NEAR(trail.points[i].v + trail.materialInputs[i].offset.y,
                    (6 - trail.points[i].position.y) / 0.5, 1e-4);
}

TEST(Trails, CanOutliveTheirParticles) {
    const model::DocumentPtr document =
        oneParticle(R"("lifetime": 1.005, "trail": "wake", "trail_outlives": true)");
    const sim::Ribbons left = frameAt(document, 1.3).find("e")->ribbons.value();
    EXPECT_NEAR(left.points.at(0).position.y, 1.005, 1e-4);
    EXPECT_NEAR(left.points.back().position.y, 0.8, 1e-4);
    EXPECT_TRUE(frameAt(document, 1.51).find("e")->ribbons->points.empty());
    EXPECT_TRUE(
        frameAt(with(document, "e.trail_outlives=false"), 1.3).find("e")->ribbons->points.empty());
}

TEST(BladeTrails, StayOnTheArcOfAFastSwing) {
    // It turns 75° in each step.
    const sim::Ribbons trail =
        frameAt(scene(R"({"id": "sword", "kind": "group", "drivers": {"rotation.z": "4500 * time"}},
        {"id": "t", "kind": "blade_trail", "parent": "sword", "base": [1, 0, 0], "tip": [3, 0, 0], "duration": 0.05})"),
                0.508)
            .find("t")
            ->ribbons.value();

    EXPECT_GE(trail.points.size(), 225U / 3);
    EXPECT_NEAR(trail.points.front().v, 0, 1e-6);
    EXPECT_NEAR(trail.points.back().v, 1, 1e-6);
    for (std::size_t i = 0; i < trail.points.size(); ++i) {
        const double angle = glm::radians(4500 * (0.508 - 0.05 * trail.points[i].v));
        EXPECT_TRUE(
            isNear(trail.points[i].position + trail.rightAxes[i] * trail.points[i].width / 2.0F,
                   {3 * std::cos(angle), 3 * std::sin(angle), 0}, 1e-3));
    }
}

TEST(BladeTrails, KeepTheirColoursAndRunOutInAFiredInstance) {
    const model::DocumentPtr document = scene(
        R"({"id": "src", "kind": "group", "visible": false}, {"id": "t", "kind": "blade_trail", "parent": "src", "duration": 0.4,
        "tracks": {"rotation.z": {"keys": [{"time": 0, "value": 0}, {"time": 0.5, "value": 90}]}}, "drivers": {"color.a": "time < 0.5"}},
        {"id": "fx", "kind": "effect", "source": "src", "trigger_only": true, "marker": "*"})",
        R"("markers": [{"time": 0}])");

    const sim::Ribbons trail = frameAt(document, 0.7).find("fx/t")->ribbons.value();
    EXPECT_EQ(trail.points.at(0).color.a, 0);
    EXPECT_EQ(trail.points.back().color.a, 1);
}

TEST(BladeTrails, FollowAJoint) {
    const model::DocumentPtr document = edited(
        sceneFile(sourcePath("assets/presets/footstep-dust.ember.json")), [](model::Document& all) {
            const model::ObjectId walker =
                (*std::ranges::find_if(all.objects(), [](const model::ObjectPtr& each) {
                    return each->kind().key == "character";
                }))->id;
            model::Object trail =
                scene(
                    R"({"id": "t", "kind": "blade_trail", "base": [0, -0.1, 0], "tip": [0, 0.1, 0]})")
                    ->at("t");
            trail.transform.attachments.push_back({.holder = walker, .joint = "left_hand"});
            model::insertCopies(all, {std::make_shared<const model::Object>(trail)});
        });

    const sim::Ribbons trail = frameAt(document, 1).find("t")->ribbons.value();
    EXPECT_TRUE(isNear(trail.points.front().position,
                       frameAt(document, 1).find("t")->pose.position(), 1e-3));
    EXPECT_TRUE(isNear(trail.points.back().position,
                       frameAt(document, 0.75).find("t")->pose.position(), 1e-3));
    EXPECT_GT(glm::distance(trail.points.front().position, trail.points.back().position), 0.05);
}

TEST(Beams, JoinTwoObjectsWithNoiseAndBranches) {
    const model::DocumentPtr document = scene(
        R"({"id": "b", "kind": "beam", "position": [1, 0, 0], "target": "t", "noise": 0.3, "branches": 3, "segments": 8},
        {"id": "t", "kind": "group", "drivers": {"position.x": "5 * time"}})");
    const sim::Ribbons beam = frameAt(document, 1).find("b")->ribbons.value();

    ASSERT_EQ(beam.ends.size(), 4U);
    EXPECT_TRUE(isNear(beam.points[0].position, {1, 0, 0}, 1e-6));
    EXPECT_TRUE(isNear(beam.points[8].position, {5, 0, 0}, 1e-6));
    const float wander = glm::distance(beam.points[4].position, {3, 0, 0});
    EXPECT_GT(wander, 0.001);
    EXPECT_LT(wander, 0.85);

    const sim::Ribbons half =
        frameAt(withAll(document, {"b.noise=0", "b.reach=0.5", "b.arch=2"}), 1)
            .find("b")
            ->ribbons.value();
    EXPECT_TRUE(isNear(half.points[8].position, {3, 2, 0}, 1e-6));
}

} // namespace

} // namespace ember::test
