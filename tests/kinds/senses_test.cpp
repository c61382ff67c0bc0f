#include "tests/support/scenes.h"

namespace ember::test {
namespace {

/// One agent "e" that can barely move, and that seeks "t" if it knows of it.
class Sensing : public testing::Test {
protected:
    void SetUp() override {
        document = scene(
            R"({"id": "e", "kind": "flock", "count": 1, "extent": [0, 0, 0], "max_speed": 0.001,
            "medium": "ground", "turn_rate": 0, "min_speed": 0.001, "behaviours": [{"type": "seek", "target": "t"}],
            "senses": {"mode": "view", "angle": 120}},
            {"id": "t", "kind": "shape", "shape": "sphere", "radius": 0.5, "tags": ["toy"]},
            {"id": "u", "kind": "group", "tags": ["toy"], "position": [0, 99, 0]},
            {"id": "wall", "kind": "shape", "shape": "sphere", "radius": 0.1, "position": [0, 99, 0], "collides": true})");
        ahead = glm::normalize(particlesAt(document, 0).velocities[0]);
    }

    /// A point at the agent's eye height, `degrees` to the left of its heading.
    glm::dvec3 pointAt(double degrees, double distance) const {
        return glm::dvec3(0, 0.1, 0) +
               geometry::fromEulerDegrees({0, degrees, 0}) * ahead * distance;
    }
    void place(const model::ObjectId& id, double degrees, double distance) {
        document = edited(document, [&](model::Document& all) {
            all.modify(id, [&](model::Object& object) {
                object.transform.position = pointAt(degrees, distance);
            });
        });
    }
    void set(const std::string& assignment) { document = with(document, assignment); }

    std::vector<std::string> labelsAt(double seconds) const {
        sim::SeekableSimulation simulation(document);
        simulation.frameAt(toTicks(seconds));
        std::vector<std::string> labels;
        for (const sim::DebugOverlay::Mark& mark :
             authoring::buildDebugOverlay(kinds::allAuthoring(), simulation.instance(), {"e", 0})
                 .marks)
            labels.push_back(mark.label);
        return labels;
    }
    bool seeks() const {
        const std::vector<std::string> labels = labelsAt(0.5);
        EXPECT_THAT(labels, testing::Contains(testing::StartsWith("Seek")));
        return !testing::Value(labels, testing::Contains("Seek  0.00"));
    }

    model::DocumentPtr document;
    glm::dvec3 ahead{0};
};

TEST_F(Sensing, ATargetMustBeInTheConeOfView) {
    place("t", 55, 9);
    EXPECT_TRUE(seeks());
    place("t", 65, 9);
    EXPECT_FALSE(seeks());
    place("t", 20, 11);
    EXPECT_FALSE(seeks());
    set("e.senses.mode=everything");
    EXPECT_TRUE(seeks());
}

TEST_F(Sensing, AThinPostBlocksLineOfSightButNotVision) {
    place("t", 10, 4);
    place("wall", 10, 3);
    EXPECT_TRUE(seeks());
    set("e.senses.mode=line_of_sight");
    EXPECT_FALSE(seeks());
    set("e.senses.mode=vision");
    EXPECT_TRUE(seeks());
    set("wall.radius=0.5");
    EXPECT_FALSE(seeks());
}

TEST_F(Sensing, ATargetWithAColliderDoesNotOccludeItself) {
    place("t", 10, 4);
    set("t.collides=true");
    for (const std::string mode : {"line_of_sight", "vision"}) {
        set("e.senses.mode=" + mode);
        EXPECT_TRUE(seeks()) << mode;
    }
}

TEST_F(Sensing, AttentionDependsOnTagDistanceAndMotion) {
    place("t", 30, 3);
    place("u", -30, 5);
    EXPECT_THAT(labelsAt(0.5), testing::Not(testing::Contains(testing::StartsWith("Watching"))));
    set(R"(e.senses.interests=[{"tag": "toy"}])");
    EXPECT_THAT(labelsAt(0.5), testing::Contains("Watching t"));

    const model::DocumentPtr still = document;
    document = edited(still, [](model::Document& all) {
        all.modify("u", [](model::Object& object) {
            object.setTrack(
                propertyPathOf(object, "position.y"),
                model::Track(model::TrackType::Number,
                             {key(0, 0, curves::InterpolationMethod::Linear), key(1, 2)}));
        });
    });
    EXPECT_THAT(labelsAt(0.5), testing::Contains("Watching u"));

    document =
        withAll(still, {R"(u.tags=["prey"])",
                        R"(e.senses.interests=[{"tag": "toy"}, {"tag": "prey", "weight": 2}])"});
    EXPECT_THAT(labelsAt(0.5), testing::Contains("Watching u"));
}

TEST_F(Sensing, TheGazeTurnsAtItsRateAndBringsMoreIntoView) {
    // Looking at "u" takes 2 s, and "t" comes into view after 1.
    place("u", 50, 2);
    place("t", 85, 9);
    set(R"(e.senses.interests=[{"tag": "toy"}])");
    set("e.senses.gaze_rate=25");
    EXPECT_THAT(labelsAt(0.9), testing::Contains("Sees 1"));
    EXPECT_THAT(labelsAt(1.1), testing::Contains("Sees 2"));
    set("e.senses.gaze_limit=20");
    EXPECT_THAT(labelsAt(3), testing::Contains("Sees 1"));
}

TEST(Zones, AreReachedAtTheirEdgeAndFledFromWithin) {
    const model::DocumentPtr document =
        scene(R"({"id": "e", "kind": "flock", "count": 9, "max_force": 12,
        "separation": {"weight": 0}, "alignment": {"weight": 0}, "cohesion": {"weight": 0},
        "behaviours": [{"type": "arrive", "tag": "home"}]},
        {"id": "z", "kind": "zone", "tags": ["home"], "position": [20, 0, 0], "extent": [10, 10, 10]})");
    for (const glm::vec3& at : particlesAt(document, 10).positions)
        EXPECT_NEAR(at.x, 15.1, 0.1);
    const sim::InstanceBatch fled =
        particlesAt(withAll(document, {"z.position.x=1", "e.behaviours.0.type=flee"}), 5);
    ASSERT_EQ(fled.count(), 9U);
    for (std::size_t i = 0; i < fled.count(); ++i) {
        EXPECT_GT(glm::length(fled.positions[i]), 7);
        EXPECT_GT(glm::length(fled.velocities[i]), 3) << "it has coasted at its initial 2 m/s";
    }
}

TEST_F(Sensing, TheVisionPreviewReportsAnEmptyViewAndShowsFlockmates) {
    const auto captionNow = [&] {
        sim::SeekableSimulation simulation(document);
        simulation.frameAt(0);
        return authoring::buildDebugOverlay(kinds::allAuthoring(), simulation.instance(), {"e", 0})
            .caption;
    };
    place("t", 180, 3);
    EXPECT_EQ(captionNow(), "Nothing in sight");
    set("e.count=60");
    set("e.extent=[3,0,3]");
    EXPECT_EQ(captionNow(), "Through its eyes");
}

} // namespace
} // namespace ember::test
