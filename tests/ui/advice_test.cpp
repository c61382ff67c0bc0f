#include "tests/support/characters.h"
#include "tests/support/pictures.h"
#include "tests/support/solids.h"
#include "tests/ui/export_fixture.h"

namespace ember::test {
namespace {

using testing::HasSubstr;

class Advising : public Exporting {
protected:
    std::string advice() {
        QTest::qWait(1);
        std::string all;
        for (const QLabel* label : window.findChildren<QLabel*>("advice"))
            all += label->isVisible() ? label->text().toStdString() : "";
        return all;
    }
};

TEST_F(Advising, ABodyInAnEmptySceneIsOfferedGravityAndAFloor) {
    add("Rigid body");
    EXPECT_THAT(advice(), HasSubstr("hangs in the air"));
    EXPECT_THAT(session().warnings(), testing::IsEmpty());
    operate("Add gravity and a floor");
    EXPECT_EQ(advice(), "");
    EXPECT_NEAR(frameOn(100).find("rigid body")->pose.position().y, 0.3, 0.005);
    hit("Ctrl+Z");
    EXPECT_EQ(document().objects().size(), 1U);
    EXPECT_THAT(advice(), HasSubstr("hangs in the air"));
}

TEST_F(Advising, AFlockIsWarnedOfAShapeThatItWouldFlyThrough) {
    open(R"({"id": "e", "kind": "flock", "count": 20, "extent": [1, 1, 1], "goal": "t"},
        {"id": "t", "kind": "shape", "position": [0, 0, -9]},
        {"id": "wall", "kind": "shape", "name": "Wall", "extent": [99, 99, 0.1], "position": [0, 0, -4]})");
    const auto meanDepth = [&] {
        const Frame frame = frameOn(96);
        const Population& agents = particlesOf(frame);
        return meanOver(agents, [&](std::size_t i) { return agents.positions[i].z; });
    };
    click(rowOf("e"));
    EXPECT_LT(meanDepth(), -4);
    EXPECT_THAT(advice(), HasSubstr(R"("Wall" does not collide)"));
    operate("Make it collide");
    EXPECT_GT(meanDepth(), -4);
    EXPECT_EQ(advice(), "");
}

TEST_F(Advising, ANewFlockIsAllowedToStopSoThatItFormsAShape) {
    add("Sphere");
    typeInto("radius", "2");
    typeInto("position.y", "2.5");
    add("Flock");
    pickInRow("behaviours.2.type", "Form shape");
    pickInRow("behaviours.2.target", "Sphere");
    typeInto("behaviours.2.weight", "1");
    EXPECT_THAT(advice(), HasSubstr("Form shape"));
    operate("Let it take over");
    EXPECT_EQ(advice(), "");

    const Frame formed = frameOn(100);
    const Population& birds = particlesOf(formed, "flock");
    EXPECT_LT(meanOver(birds,
                       [&](std::size_t i) {
                           return std::abs(glm::distance(birds.positions[i], {0, 2.5, 0}) - 2);
                       }),
              0.1);
}

TEST_F(Advising, HairIsAttachedToTheCrownOfAHeadAndFollowsIt) {
    open(R"({"id": "g", "kind": "gravity"}, {"id": "e", "kind": "character", "rotation": [0, 70, 0],
        "clips": [{"clip": "walk", "loop": true, "root_motion": "travels"}]})");
    add("Hair");
    operate("Put it on the head");
    EXPECT_EQ(advice(), "");

    // The head joint is 0.22 m under the crown, and the skull is 0.2 m long.
    const double scalp = shown("hair", "scalp").as<double>();
    EXPECT_NEAR(scalp, 0.1, 0.005);
    const Frame walking = frameOn(60);
    EXPECT_TRUE(isNear(walking.find("hair")->pose.position(),
                       transformPoint(jointMatrix(walking, "head"), {0, 0.22 - scalp, 0}), 0.01));
    EXPECT_LT(glm::distance(boxOf(walking, "hair").centre(), jointOf(walking, "head")), 0.3);
}

TEST_F(Advising, OutOfRangeOrNonNumericInputShowsAMessage) {
    add("Water");
    typeInto("points", "100000");
    EXPECT_EQ(shown("water", "points"), Value(512.0));
    EXPECT_THAT(find<QLabel>("bubble")->text().toStdString(),
                HasSubstr("most that it can be is 512"));
    typeInto("points", "lots");
    EXPECT_EQ(shown("water", "points"), Value(512.0));
    EXPECT_THAT(find<QLabel>("bubble")->text().toStdString(), HasSubstr("not a number"));
}

TEST_F(Advising, GatheredParticlesTakeTheImageColourAtTheirTargets) {
    savedImage(scratch, "logo.png", paintedImage({16, 8}, [](int x, int) {
                   return glm::ivec4(x < 8 ? 255 : 0, 0, x < 8 ? 0 : 255, 255);
               }));
    open(
        R"({"id": "e", "kind": "emitter", "color": [0, 1, 0, 1], "lifetime": 99, "bursts": [{"count": 200}]},
        {"id": "g", "kind": "gather", "onto": "image", "image": "logo.png"})");
    click(rowOf("g"));
    operate("Give them its colours");
    const Frame gathered = frameOn(110);
    const Population& many = particlesOf(gathered);
    ASSERT_EQ(many.count(), 200U);
    for (std::size_t i = 0; i < many.count(); ++i)
        ASSERT_TRUE(isNear(many.colors[i],
                           many.positions[i].x < 0 ? glm::vec4(1, 0, 0, 1) : glm::vec4(0, 0, 1, 1),
                           1e-3));
}

TEST_F(Advising, NothingIsOfferedThatWouldNotHelp) {
    for (const char* others :
         {R"({"id": "g", "kind": "gravity", "only_tags": ["rain"]})",
          R"({"id": "g", "kind": "gravity"}, {"id": "j", "kind": "joint", "body": "e"})",
          R"({"id": "g", "kind": "gravity"}, {"id": "table", "kind": "body", "release": 99})"}) {
        open(std::string(R"({"id": "e", "kind": "body"}, )") + others);
        click(rowOf("e"));
        EXPECT_EQ(advice(), "") << others;
    }
    for (
        const char* objects :
        {R"({"id": "e", "kind": "flock", "count": 5}, {"id": "b", "kind": "body", "copies": [2, 2, 1]})",
         R"({"id": "e", "kind": "soft", "form": "hair"}, {"id": "g", "kind": "gravity"},
             {"id": "c", "kind": "character", "count": 3})"}) {
        open(objects);
        click(rowOf("e"));
        EXPECT_EQ(advice(), "") << objects;
    }
}

} // namespace
} // namespace ember::test
