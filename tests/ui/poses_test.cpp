#include "tests/support/characters.h"
#include "tests/ui/editor_fixture.h"
#include "ui/viewport/onion_skins.h"

#include <QListWidget>

namespace ember::test {
namespace {

class Poses : public Editor {
protected:
    void openFigure(const std::string& fields = {}) {
        open(R"({"id": "e", "kind": "character", "rotation": [0, 180, 0])" + fields +
                 R"(}, {"id": "c", "kind": "camera", "position": [0, 1, 4]})",
             R"("camera": "c")");
        click(rowOf("e"));
    }

    sim::SkeletonInstance skeletonAt(double frameNumber) {
        return skeletonInstanceOf(frameAt(session().snapshot(), frameNumber / 24));
    }
    sim::SkeletonInstance skeleton() { return skeletonAt(static_cast<double>(frame())); }
    glm::dvec3 positionOf(const std::string& joint) {
        return jointPosition(frameAt(session().snapshot(), toSeconds(session().time())), joint);
    }

    void dragJoint(const std::string& joint, const glm::dvec3& offset) {
        waitForFrame();
        drag(inViewport(positionOf(joint)), inViewport(positionOf(joint) + offset));
        waitForFrame();
    }

    /// The head is turned, and the right hand is raised by IK.
    void strikePose() {
        dragJoint("right_hand", {-0.2, 0.5, 0});
        click(inViewport(positionOf("head")));
        pressKeys("Shift+E");
        type("y40");
        pressKeys("Return");
    }

    const std::string walking =
        R"(, "clips": [{"clip": "walk", "loop": true, "root_motion": "in_place"}])";
};

TEST_F(Poses, AJointPickedInTheOutlinerIsKeyedAndGetsARow) {
    openFigure();
    auto* outliner = find<ui::Outliner>();
    const auto clickRow = [&](const char* text, Qt::KeyboardModifiers modifiers) {
        const QTreeWidgetItem* item = outliner->findItems(text, Qt::MatchRecursive).at(0);
        outliner->scrollToItem(item);
        click({outliner->viewport(), outliner->visualItemRect(item).center()}, modifiers);
    };
    clickRow("Joints", {});
    clickRow("neck", {});
    clickRow("head", Qt::ControlModifier);
    EXPECT_EQ(session().selectedJoints(), authoring::JointNames({"neck", "head"}));

    scrubToFrame(6);
    hover(&viewport());
    pressKeys("I");
    EXPECT_EQ(keyFrames("e", "pose.1.rotation.y"), std::vector{6.0});
    EXPECT_FALSE(object("e").isKeyed(model::ObjectPart::Transform));
    drag(onDopeSheet("e", "head", 6), onDopeSheet("e", "head", 9));
    EXPECT_EQ(keyFrames("e", "pose.1.rotation.z"), std::vector{9.0});
    EXPECT_EQ(keyFrames("e", "pose.0.rotation.z"), std::vector{6.0});
}

TEST_F(Poses, TheFirstAutoKeyLeavesEarlierFramesAsTheyWere) {
    openFigure(walking);
    const std::array before{skeletonAt(0), skeletonAt(11), skeletonAt(12)};
    pressKeys("Shift+K");
    scrubToFrame(12);
    strikePose();
    EXPECT_LT(maxJointDistance(skeletonAt(0), before[0]), 1e-9);
    EXPECT_LT(maxJointDistance(skeletonAt(11), before[1]), 1e-9);
    EXPECT_GT(maxJointDistance(skeletonAt(12), before[2]), 0.4);
    EXPECT_EQ(keyFrames("e", "pose.0.rotation.y"), std::vector({11.0, 12.0}));
}

TEST_F(Poses, AfterAWholePoseIsKeyedTheNextPoseBlendsFromIt) {
    openFigure();
    const glm::dvec3 lowered = positionOf("right_hand");
    pressKeys("Shift+I");
    pressKeys("Shift+K");
    scrubToFrame(12);
    strikePose();
    const double rise =
        jointPosition(frameAt(session().snapshot(), 0.25), "right_hand").y - lowered.y;
    EXPECT_GT(rise, 0.02);
    EXPECT_LT(rise, 0.4);
}

TEST_F(Poses, MirroringReflectsThePoseAndTwiceRestoresIt) {
    openFigure(
        R"(, "pose": [{"joint": "left_thigh", "rotation": [50, 20, -30]}, {"joint": "hips", "rotation": [5, 25, 10], "offset": [0.1, -0.1, 0.05]}])");
    strikePose();
    const sim::SkeletonInstance original = skeleton();
    const std::array before{positionOf("right_hand"), positionOf("left_foot"), positionOf("head")};
    pressKeys("Ctrl+M");
    const std::array after{positionOf("left_hand"), positionOf("right_foot"), positionOf("head")};
    for (std::size_t i = 0; i < before.size(); ++i)
        EXPECT_TRUE(isNear(after[i], before[i] * glm::dvec3(-1, 1, 1), 1e-4));
    pressKeys("Ctrl+M");
    EXPECT_LT(maxJointDistance(skeleton(), original), 1e-5);
}

TEST_F(Poses, APoseIsCopiedResetAndPasted) {
    openFigure();
    const sim::SkeletonInstance rest = skeleton();
    strikePose();
    const sim::SkeletonInstance posed = skeleton();
    pressKeys("Ctrl+Alt+C");
    pressKeys("Ctrl+Alt+R");
    EXPECT_LT(maxJointDistance(skeleton(), rest), 1e-9);
    pressKeys("Ctrl+Alt+V");
    EXPECT_LT(maxJointDistance(skeleton(), posed), 1e-5);
    EXPECT_EQ(undoSteps(), 4U);
}

TEST_F(Poses, SwitchingBetweenIkAndFkKeepsThePoseAndTheEarlierFrames) {
    openFigure(walking);
    pressKeys("Shift+K");
    scrubToFrame(4);
    dragJoint("right_hand", {-0.2, 0.5, 0});
    for (const auto& [frameNumber, weight] : {std::pair(10, 0.0), {16, 1.0}}) {
        scrubToFrame(frameNumber);
        const std::array before{skeletonAt(frameNumber - 3), skeletonAt(frameNumber)};
        pressKeys("K");
        EXPECT_EQ(valueAtPlayhead("e", "reaches.0.weight"), model::Value(weight));
        EXPECT_LT(maxJointDistance(skeletonAt(frameNumber - 3), before[0]), 1e-5);
        EXPECT_LT(maxJointDistance(skeleton(), before[1]), 1e-4);
    }
}

TEST_F(Poses, TheLibrarySavesShowsAndBlendsAPose) {
    openFigure(R"(, "pose": [{"joint": "head", "rotation": [0, 60, 0]}])");
    chooseFromMenuBar({"Pose", "Save pose to the library"});
    pressKeys("Ctrl+Alt+R");
    auto* grid = find<QListWidget>("poses");
    ASSERT_EQ(grid->count(), 1);
    const QImage thumbnail = grid->item(0)->icon().pixmap(92).toImage();
    EXPECT_GT(thumbnail.pixelColor(46, 32).lightness(),
              thumbnail.pixelColor(2, 2).lightness() + 40);

    click(find("blendPose"));
    pressKeys("Return");
    EXPECT_NEAR(valueAtPlayhead("e", "pose.0.rotation.y").as<double>(), 30, 1e-5);
    doubleClick({grid->viewport(), grid->visualItemRect(grid->item(0)).center()});
    EXPECT_NEAR(valueAtPlayhead("e", "pose.0.rotation.y").as<double>(), 60, 1e-5);
}

TEST_F(Poses, OnionSkinsAreThePosesOfOtherFrames) {
    openFigure(
        R"(, "gaits": {"walk": "walk"}, "directions": [{"type": "task", "on": true, "target": "c"}])");
    const std::vector<sim::Surface> skins = ui::OnionSkins(session()).surfacesAt(toTicks(1));
    const sim::Surface earliest =
        frameAt(session().snapshot(), 15 / 24.0).find("e")->surfaces.at(0);
    ASSERT_GE(skins.size(), 6U);
    EXPECT_EQ(skins[0].world, earliest.world);
    EXPECT_EQ(skins[0].mesh->vertices.back().position, earliest.mesh->vertices.back().position);
}

} // namespace
} // namespace ember::test
