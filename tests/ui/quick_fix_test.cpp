#include "tests/support/characters.h"
#include "tests/support/images.h"
#include "tests/support/physics_scenes.h"
#include "tests/ui/export_fixture.h"

namespace ember::test {
namespace {

using testing::HasSubstr;

class QuickFixes : public Exporting {
protected:
    std::string quickFixText() {
        QTest::qWait(1);
        std::string all;
        for (const QLabel* label : window.findChildren<QLabel*>("quickFix"))
            all += label->isVisible() ? label->text().toStdString() : "";
        return all;
    }
};

TEST_F(QuickFixes, ABodyInAnEmptySceneIsOfferedGravityAndAFloor) {
    addFromMenu("Rigid body");
    EXPECT_THAT(quickFixText(), HasSubstr("hangs in the air"));
    EXPECT_THAT(session().warnings(), testing::IsEmpty());
    runOperation("Add gravity and a floor");
    EXPECT_EQ(quickFixText(), "");
    EXPECT_NEAR(scrubToFrame(100).find("rigid body")->pose.position().y, 0.3, 0.005);
    pressKeys("Ctrl+Z");
    EXPECT_EQ(document().objects().size(), 1U);
    EXPECT_THAT(quickFixText(), HasSubstr("hangs in the air"));
}

TEST_F(QuickFixes, AFlockIsWarnedOfAShapeThatItWouldFlyThrough) {
    open(R"({"id": "e", "kind": "flock", "count": 20, "extent": [1, 1, 1], "goal": "t"},
        {"id": "t", "kind": "shape", "position": [0, 0, -9]},
        {"id": "wall", "kind": "shape", "name": "Wall", "extent": [99, 99, 0.1], "position": [0, 0, -4]})");
    const auto meanDepth = [&] {
        const sim::Frame frame = scrubToFrame(96);
        const sim::InstanceBatch& agents = particlesOf(frame);
        return meanOver(agents, [&](std::size_t i) { return agents.positions[i].z; });
    };
    click(rowOf("e"));
    EXPECT_LT(meanDepth(), -4);
    EXPECT_THAT(quickFixText(), HasSubstr(R"("Wall" does not collide)"));
    runOperation("Make it collide");
    EXPECT_GT(meanDepth(), -4);
    EXPECT_EQ(quickFixText(), "");
}

TEST_F(QuickFixes, ANewFlockIsAllowedToStopSoThatItFormsAShape) {
    addFromMenu("Sphere");
    typeInto("radius", "2");
    typeInto("position.y", "2.5");
    addFromMenu("Flock");
    pickInRow("behaviours.2.type", "Form shape");
    pickInRow("behaviours.2.target", "Sphere");
    typeInto("behaviours.2.weight", "1");
    EXPECT_THAT(quickFixText(), HasSubstr("Form shape"));
    runOperation("Let it take over");
    EXPECT_EQ(quickFixText(), "");

    const sim::Frame formed = scrubToFrame(100);
    const sim::InstanceBatch& birds = particlesOf(formed, "flock");
    EXPECT_LT(meanOver(birds,
                       [&](std::size_t i) {
                           return std::abs(glm::distance(birds.positions[i], {0, 2.5, 0}) - 2);
                       }),
              0.1);
}

TEST_F(QuickFixes, HairIsAttachedToTheCrownOfAHeadAndFollowsIt) {
    open(R"({"id": "g", "kind": "gravity"}, {"id": "e", "kind": "character", "rotation": [0, 70, 0],
        "clips": [{"clip": "walk", "loop": true, "root_motion": "travels"}]})");
    addFromMenu("Hair");
    runOperation("Put it on the head");
    EXPECT_EQ(quickFixText(), "");

    // The head joint is 0.22 m under the crown, and the skull is 0.2 m long.
    const double scalp = valueAtPlayhead("hair", "scalp").as<double>();
    EXPECT_NEAR(scalp, 0.1, 0.005);
    const sim::Frame walking = scrubToFrame(60);
    EXPECT_TRUE(isNear(walking.find("hair")->pose.position(),
                       geometry::transformPoint(jointMatrix(walking, "head"), {0, 0.22 - scalp, 0}),
                       0.01));
    EXPECT_LT(
        glm::distance(worldBoundsOf(walking, "hair").centre(), jointPosition(walking, "head")),
        0.3);
}

TEST_F(QuickFixes, OutOfRangeOrNonNumericInputShowsAMessage) {
    addFromMenu("Water");
    typeInto("points", "100000");
    EXPECT_EQ(valueAtPlayhead("water", "points"), model::Value(512.0));
    EXPECT_THAT(find<QLabel>("toast")->text().toStdString(), HasSubstr("maximum is 512"));
    typeInto("points", "lots");
    EXPECT_EQ(valueAtPlayhead("water", "points"), model::Value(512.0));
    EXPECT_THAT(find<QLabel>("toast")->text().toStdString(), HasSubstr("not a number"));
}

TEST_F(QuickFixes, GatheredParticlesTakeTheImageColourAtTheirTargets) {
    saveTestImage(scratch, "logo.png", generateImage({16, 8}, [](int x, int) {
                      return glm::ivec4(x < 8 ? 255 : 0, 0, x < 8 ? 0 : 255, 255);
                  }));
    open(
        R"({"id": "e", "kind": "emitter", "color": [0, 1, 0, 1], "lifetime": 99, "bursts": [{"count": 200}]},
        {"id": "g", "kind": "gather", "onto": "image", "image": "logo.png"})");
    click(rowOf("g"));
    runOperation("Give them its colours");
    const sim::Frame gathered = scrubToFrame(110);
    const sim::InstanceBatch& instances = particlesOf(gathered);
    ASSERT_EQ(instances.count(), 200U);
    for (std::size_t i = 0; i < instances.count(); ++i)
        ASSERT_TRUE(isNear(
            instances.colors[i],
            instances.positions[i].x < 0 ? glm::vec4(1, 0, 0, 1) : glm::vec4(0, 0, 1, 1), 1e-3));
}

TEST_F(QuickFixes, NothingIsOfferedThatWouldNotHelp) {
    for (const char* others :
         {R"({"id": "g", "kind": "gravity", "only_tags": ["rain"]})",
          R"({"id": "g", "kind": "gravity"}, {"id": "j", "kind": "joint", "body": "e"})",
          R"({"id": "g", "kind": "gravity"}, {"id": "table", "kind": "body", "release": 99})"}) {
        open(std::string(R"({"id": "e", "kind": "body"}, )") + others);
        click(rowOf("e"));
        EXPECT_EQ(quickFixText(), "") << others;
    }
    for (
        const char* objects :
        {R"({"id": "e", "kind": "flock", "count": 5}, {"id": "b", "kind": "body", "copies": [2, 2, 1]})",
         R"({"id": "e", "kind": "soft", "form": "hair"}, {"id": "g", "kind": "gravity"},
             {"id": "c", "kind": "character", "count": 3})"}) {
        open(objects);
        click(rowOf("e"));
        EXPECT_EQ(quickFixText(), "") << objects;
    }
}

} // namespace
} // namespace ember::test
