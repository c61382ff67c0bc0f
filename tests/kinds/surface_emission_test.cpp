#include "sim/seekable_simulation.h"
#include "tests/support/images.h"
#include "tests/support/physics_scenes.h"

namespace ember::test {
namespace {

/// Motionless white particles on the object "m".
std::string emitterOnModel(const std::string& more) {
    return fmt::format(
        R"(, {{"id": "e", "kind": "emitter", "shape": "mesh", "mesh": "m", "speed": 0, "lifetime": 9, "blend": "alpha", "color": [1, 1, 1, 1], {}}})",
        more);
}

/// The distance from a point to the nearest triangle of "m".
double distanceToModel(const sim::Frame& frame, const glm::dvec3& point) {
    double nearest = HUGE_VAL;
    for (const sim::Surface& surface : frame.find("m")->surfaces) {
        for (std::size_t i = 0; i < surface.mesh->triangleCount(); ++i) {
            geometry::Triangle corners = surface.mesh->triangle(i);
            for (glm::dvec3& corner : corners)
                corner = geometry::transformPoint(surface.world, corner);
            nearest = std::min(
                nearest, glm::distance(point, geometry::closestPointOnTriangle(point, corners)));
        }
    }
    return nearest;
}

/// From 0 to 1 in two seconds.
const std::string dissolveKeys =
    R"("tracks": {"dissolve.amount": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 2, "value": 1}]}})";

class SurfaceEmission : public testing::Test {
protected:
    /// Red above blue.
    std::string twoColorTexture() {
        return fmt::format(R"("color": [1, 1, 1, 1], "texture": "{}")",
                           saveTestImage(scratch, "t.png", generateImage({8, 8}, [](int, int y) {
                                             return y < 4 ? glm::ivec4(255, 0, 0, 255)
                                                          : glm::ivec4(0, 0, 255, 255);
                                         })));
    }

    ScratchDir scratch;
};

TEST_F(SurfaceEmission, ParticlesStartOnTheSurfaceAsItIsDrawn) {
    for (
        const char* source :
        {R"({"id": "m", "kind": "character", "clips": [{"clip": "run"}], "position": [3, 0, 0]})",
         R"({"id": "m", "kind": "shape", "morphs": [{"target": "t", "weight": 0.7}]}, {"id": "t", "kind": "shape", "shape": "cone", "extent": [3, 3, 3]})",
         R"({"id": "m", "kind": "soft", "pins": [{"part": "left"}]}, {"id": "g", "kind": "gravity"})",
         R"({"id": "m", "kind": "body", "copies": [2, 2, 1]}, {"id": "g", "kind": "gravity"})",
         R"({"id": "m", "kind": "plant", "rules": "F [ + F L ] F", "generations": 1})",
         R"({"id": "m", "kind": "terrain", "points": 12})"}) {
        const sim::Frame frame = frameAt(
            scene(source + emitterOnModel(R"("bursts": [{"time": 0.5, "count": 40}])")), 0.5);
        ASSERT_EQ(particlesOf(frame).count(), 40U) << source;
        for (const glm::vec3& position : particlesOf(frame).positions)
            ASSERT_LT(distanceToModel(frame, position), 1e-4) << source;
    }
}

TEST_F(SurfaceEmission, ParticlesTakeTheVelocityOfTheirPoint) {
    const std::string spinning =
        R"({"id": "m", "kind": "shape", "tracks": {"rotation.y": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 1, "value": 90}]}}})";
    const sim::InstanceBatch particles = particlesAt(
        scene(spinning +
              emitterOnModel(R"("surface_velocity": 1, "bursts": [{"time": 0.5, "count": 40}])")),
        0.5);
    ASSERT_EQ(particles.count(), 40U);
    for (std::size_t i = 0; i < particles.count(); ++i)
        EXPECT_TRUE(isNear(particles.velocities[i],
                           glm::cross(glm::vec3(0, glm::radians(90.0F), 0), particles.positions[i]),
                           0.02));
}

TEST_F(SurfaceEmission, ParticlesStartWhereTheFrontIsAndEvenlyOverTheArea) {
    for (const char* front : {"noise", "plane", "sphere"}) {
        const std::string shape = fmt::format(
            R"({{"id": "m", "kind": "shape", "shape": "sphere", "dissolve": {{"shape": "{}", "centre": [0, 0.5, 0], "noise": 0.05}}, {}}})",
            front, dissolveKeys);
        const model::DocumentPtr document =
            scene(shape + emitterOnModel(R"("at_dissolve_front": true, "rate": 2000)"));
        const sim::Frame frame = frameAt(document, 3);
        const materials::DissolveField field =
            frame.find("m")->surfaces.at(0).material->dissolve.value().field;
        const sim::InstanceBatch& particles = particlesOf(frame);
        ASSERT_GT(particles.count(), 1000U) << front;

        const auto error = [&](std::size_t i) {
            return std::abs(field.valueAt(particles.positions[i]) - (3 - particles.ages[i]) / 2);
        };
        for (std::size_t i = 0; i < particles.count(); ++i)
            ASSERT_LT(error(i), 0.0051) << front;
        EXPECT_LT(meanOver(particles, error), 0.0005) << front;

        // Equal slices of a sphere have equal areas.
        EXPECT_NEAR(
            meanOver(particles,
                     [&](std::size_t i) { return particles.positions[i].y > 0.25 ? 1 : 0; }),
            0.25, 0.04)
            << front;
    }
}

TEST_F(SurfaceEmission, NothingStartsOnAPartThatIsGone) {
    const sim::InstanceBatch particles = particlesAt(
        scene(
            R"({"id": "m", "kind": "shape", "dissolve": {"shape": "plane", "amount": 0.75, "noise": 0}})" +
            emitterOnModel(R"("bursts": [{"count": 400}])")),
        0);
    EXPECT_NEAR(static_cast<double>(particles.count()), 400.0 / 3, 30);
    for (const glm::vec3& position : particles.positions)
        EXPECT_LE(position.y, -0.2499);
}

TEST_F(SurfaceEmission, ATexturedShapeGivesEachParticleItsColour) {
    const sim::InstanceBatch particles = particlesAt(
        scene(R"({"id": "m", "kind": "shape", "shape": "sphere", )" + twoColorTexture() + "}" +
              emitterOnModel(R"("surface_colors": true, "bursts": [{"count": 200}])")),
        0);
    ASSERT_EQ(particles.count(), 200U);
    for (std::size_t i = 0; i < particles.count(); ++i)
        EXPECT_TRUE(isNear(glm::vec3(particles.colors[i]),
                           particles.positions[i].y > 0 ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, 1),
                           1e-3));
}

TEST_F(SurfaceEmission, ADissolvingCharacterEmitsInItsOwnColoursAndScrubsExactly) {
    const model::DocumentPtr document = scene(
        R"({"id": "m", "kind": "character", "clips": [{"clip": "walk"}], "dissolve": {"shape": "noise"}, )" +
        twoColorTexture() + ", " + dissolveKeys + "}" +
        emitterOnModel(
            R"("surface_colors": true, "surface_velocity": 1, "at_dissolve_front": true, "rate": 500)"));
    const sim::InstanceBatch particles = particlesAt(document, 1.9);
    const auto shareOf = [&](int channel) {
        return meanOver(particles,
                        [&](std::size_t i) { return particles.colors[i][channel] > 0 ? 1 : 0; });
    };
    EXPECT_EQ(shareOf(1), 0);
    EXPECT_NEAR(shareOf(0) + shareOf(2), 1, 1e-9);
    EXPECT_NEAR(shareOf(0), 0.5, 0.3);

    sim::SeekableSimulation simulation(document);
    for (const double seconds : {1.9, 0.31, 1.234, 0.8, 2.5, 1.9})
        EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(seconds))),
                  sim::hashOf(frameAt(document, seconds)))
            << seconds;
    for (const char* edit :
         {"m.color=[0.5, 1, 1, 1]", "m.dissolve.noise_size=0.5", "m.uv_tiling=[1, 3]"}) {
        simulation.setDocument(with(document, edit));
        EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(1.9))),
                  sim::hashOf(frameAt(with(document, edit), 1.9)))
            << edit;
    }
}

} // namespace
} // namespace ember::test
