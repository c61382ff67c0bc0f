#include "algo/agents/fish_mind.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

constexpr double stepSeconds = 1.0 / 60;

TEST(FishMind, RanksItsIntentions) {
    agents::FishMind mind{.hunger = 1, .libido = 1};
    agents::FishPercepts percepts{1, 1, true, false, true, false, true};
    const auto settled = [&] {
        for (int i = 0; i < 240; ++i)
            mind.update({}, percepts, stepSeconds);
        return mind.intention;
    };
    EXPECT_EQ(settled(), agents::Intention::Avoid);
    percepts.obstacle = 0;
    EXPECT_EQ(settled(), agents::Intention::Escape);
    percepts.threat = 0;
    EXPECT_EQ(settled(), agents::Intention::Eat);
    percepts.seesFood = false;
    EXPECT_EQ(settled(), agents::Intention::Mate);
    percepts.seesMate = false;
    EXPECT_EQ(settled(), agents::Intention::School);
    percepts.seesSchoolmates = false;
    EXPECT_EQ(settled(), agents::Intention::Wander);
}

TEST(FishMind, DoesNotDitherWhenPerceptsFlicker) {
    SeededRandom rng(3);
    agents::FishMind mind{.hunger = 1};
    double since = 1;
    int changes = 0;
    for (int step = 0; step < 6000; ++step) {
        const agents::Intention before = mind.intention;
        const double threat = step / 1000 % 2 == 0 ? 0 : rng.between(0.3, 0.4);
        mind.update({}, {.threat = threat, .seesFood = rng.below(2) == 0}, stepSeconds);
        since += stepSeconds;
        if (mind.intention == before)
            continue;
        EXPECT_TRUE(since > 0.99 || mind.intention == agents::Intention::Escape) << step;
        EXPECT_FALSE(before == agents::Intention::Escape && threat > 0) << step;
        since = 0;
        ++changes;
    }
    EXPECT_GT(changes, 6);
}

/// Twenty fish "e" in a tank, with food at one end.
model::DocumentPtr aquarium(const std::vector<std::string>& assignments) {
    return withAll(
        scene(
            R"({"id": "e", "kind": "flock", "count": 20, "medium": "water", "extent": [2, 1, 2], "max_speed": 2,
        "min_speed": 0.3, "max_force": 6, "container": "tank", "separation": {"distance": 0.4},
        "senses": {"mode": "view", "distance": 15}, "instincts": {"enabled": true, "appetite": 0, "ardour": 0}},
        {"id": "tank", "kind": "shape", "extent": [14, 5, 8], "visible": false},
        {"id": "weed", "kind": "zone", "tags": ["food"], "position": [5, 0, 0]},
        {"id": "pike", "kind": "group", "tags": ["predator"], "position": [0, 99, 0]})"),
        assignments);
}

/// Counts the tenths of a second for which the first fish has each intention.
std::map<std::string, int> intentionsOver(const model::DocumentPtr& document, int seconds) {
    sim::SeekableSimulation simulation(document);
    std::map<std::string, int> tenths;
    for (int i = 0; i < 10 * seconds; ++i) {
        simulation.frameAt(Rate(10).timeOf(i));
        ++tenths[authoring::buildDebugOverlay(kinds::allAuthoring(), simulation.instance(),
                                              {"e", 0})
                     .notes.at(1)];
    }
    return tenths;
}

TEST(ArtificialFish, SchoolWhenContentAndFeedUntilFull) {
    auto content = intentionsOver(aquarium({}), 20);
    EXPECT_GT(content["Intention: school"], 100);
    EXPECT_EQ(content["Intention: eat"] + content["Intention: mate"] + content["Intention: escape"],
              0);

    // A meal takes 0.55 off its hunger in 1.1 s, which then needs 5.5 s to come back.
    auto hungry = intentionsOver(aquarium({"e.instincts.appetite=0.1"}), 30);
    EXPECT_GT(hungry["Intention: eat"], 30);
    EXPECT_GT(hungry["Intention: school"] + hungry["Intention: wander"] +
                  hungry["Intention: avoid"],
              120);
    EXPECT_GT(intentionsOver(aquarium({"e.instincts.ardour=0.3"}), 20)["Intention: mate"], 30);
}

TEST(ArtificialFish, FleeFromAVisiblePredator) {
    const model::DocumentPtr document =
        aquarium({"pike.position=[0, 0, 0]", "e.instincts.alarm_distance=5"});
    for (const glm::vec3& at : particlesAt(document, 3).positions)
        EXPECT_GT(glm::length(at), 2);
    EXPECT_GT(intentionsOver(document, 3)["Intention: escape"], 0);
    EXPECT_EQ(intentionsOver(with(document, "e.senses.distance=0.001"), 3)["Intention: escape"], 0);
}

model::DocumentPtr heroFish(const std::vector<std::string>& assignments = {}) {
    return withAll(
        scene(
            R"({"id": "e", "kind": "flock", "count": 1, "heroes": 1, "medium": "water", "model": "fish",
        "extent": [0, 0, 0], "size": 0.5, "min_speed": 1, "max_speed": 1},
        {"id": "bait", "kind": "group", "position": [3, 1.5, 3]})"),
        assignments);
}

TEST(HeroFish, MovesForwardWithItsMusclesOnAndNotWithThemOff) {
    const glm::vec3 nose = particlesAt(heroFish(), 0).orientations[0] * glm::vec3(0, 0, -1);
    const sim::InstanceBatch swum = particlesAt(heroFish(), 5);
    EXPECT_GT(glm::dot(swum.positions[0], nose), 4);
    EXPECT_NEAR(glm::length(swum.velocities[0]), 1, 0.15);
    EXPECT_LT(glm::length(particlesAt(heroFish({"e.muscles=0"}), 5).positions[0]), 1e-3);
}

TEST(HeroFish, LiesStillWithSlackMusclesWhereverItWantsToGo) {
    EXPECT_LT(glm::length(particlesAt(heroFish({"e.muscles=0", "e.goal=bait"}), 5).positions[0]),
              1e-3);
}

TEST(HeroFish, IsSweptAlongWholeByAFastWall) {
    for (const char* speed : {"0", "1"}) {
        const sim::InstanceBatch fish = particlesAt(
            scene(std::string(
                      R"({"id": "e", "kind": "flock", "count": 1, "heroes": 1, "medium": "water",
            "model": "fish", "extent": [0, 0, 0], "size": 1, "max_speed": )") +
                  speed + R"(},
            {"id": "wall", "kind": "shape", "extent": [1, 30, 30], "collides": true, "tracks": {"position.x":
            {"keys": [{"time": 1, "value": -5}, {"time": 1.1, "value": 15}]}}})"),
            2);
        EXPECT_GT(fish.positions[0].x, 15.5);
        EXPECT_LT(fish.positions[0].x, 18);
        for (const geometry::Vertex& vertex :
             fish.meshFrames[static_cast<std::size_t>(fish.frames[0])]->vertices)
            ASSERT_LT(glm::length(vertex.position), 1);
    }
}

TEST(HeroFish, BendsAsItSwimsAndSteersToItsGoal) {
    sim::SeekableSimulation simulation(heroFish({"e.goal=bait"}));
    double nearest = model::maxPropertyValue;
    float leftmost = 0;
    float rightmost = 0;
    for (int frame = 0; frame < 200; ++frame) {
        const sim::InstanceBatch instances =
            particlesOf(simulation.frameAt(Rate(24).timeOf(frame)));
        nearest = std::min<double>(nearest, glm::distance(instances.positions[0], {3, 1.5, 3}));
        for (const geometry::Vertex& vertex :
             instances.meshFrames[static_cast<std::size_t>(instances.frames[0])]->vertices) {
            if (vertex.position.z > 0.3) {
                leftmost = std::min(leftmost, vertex.position.x);
                rightmost = std::max(rightmost, vertex.position.x);
            }
        }
    }
    EXPECT_LT(nearest, 0.25);
    EXPECT_LT(leftmost, -0.1);
    EXPECT_GT(rightmost, 0.1);
}

} // namespace
} // namespace ember::test
