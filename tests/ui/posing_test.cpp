#include "authoring/names.h"
#include "tests/support/characters.h"
#include "tests/ui/export_fixture.h"

#include <QStatusBar>

namespace ember::test {
namespace {

class Posing : public Exporting {
protected:
    void openCharacter(const std::string& fields = {}) {
        open(R"({"id": "e", "kind": "character")" + fields +
                 R"(}, {"id": "c", "kind": "camera", "position": [0, 1, 4]})",
             R"("camera": "c")");
        click(rowOf("e"));
    }

    glm::dvec3 joint(const std::string& name) {
        waitForFrame();
        return jointPosition(window.frameEvaluator().frame(), name);
    }

    /// Rotates anticlockwise, using the gizmo ring that faces the camera.
    void rotateElbowQuarterTurn() {
        const WidgetPoint centre = inViewport(joint("right_forearm"));
        pressKeys("E");
        click(centre);
        const WidgetPoint ring = onGizmo(ui::Gizmo::Handle::Type::Ring, 2);
        const QPointF arm = ring.point - centre.point;
        drag(ring, centre + QPointF(arm.y(), -arm.x()), Qt::ControlModifier);
    }

    WidgetPoint onClip(std::size_t index, bool atEnd) {
        const QRectF bar = keyView().clips().barRect(index);
        return {&keyView(), {atEnd ? bar.right() : bar.left() + 8, bar.center().y()}};
    }
    QPointF framesLater(double count) { return onRuler(count).point - onRuler(0).point; }
};

TEST_F(Posing, AClickedJointTakesTheGizmoAndRotatesAboutItself) {
    openCharacter(R"(, "rotation": [0, 180, 0])");
    const glm::dvec3 elbow = joint("right_forearm");
    const glm::dvec3 forearm = joint("right_hand") - elbow;
    rotateElbowQuarterTurn();
    EXPECT_TRUE(isNear(viewport().gizmo().value().pivot(), elbow, 1e-9));
    EXPECT_TRUE(
        isNear(joint("right_hand"), elbow + glm::dvec3(-forearm.y, forearm.x, forearm.z), 1e-3));
    EXPECT_EQ(object("e").transform.rotation, glm::dvec3(0, 180, 0));
    EXPECT_EQ(undoSteps(), 1U);

    click({&viewport(), {60, 120}});
    EXPECT_TRUE(isNear(viewport().gizmo().value().pivot(), glm::dvec3(0), 1e-9));
}

TEST_F(Posing, AMirroredCharactersJointRotatesInTheDragDirection) {
    openCharacter(R"(, "scale": [-1, 1, 1])");
    const glm::dvec3 forearm = joint("right_hand") - joint("right_forearm");
    rotateElbowQuarterTurn();
    EXPECT_TRUE(isNear(joint("right_hand") - joint("right_forearm"),
                       glm::dvec3(-forearm.y, forearm.x, forearm.z), 1e-3));
}

TEST_F(Posing, PosingAJointPastTheLimitIsRefusedWithTheReason) {
    std::string entries = R"({"joint": "spine"})";
    for (std::size_t i = 1; i < model::maxListLength; ++i)
        entries += R"(, {"joint": "spine"})";
    openCharacter(R"(, "pose": [)" + entries + "]");
    const WidgetPoint hips = inViewport(joint("hips"));
    drag(hips, hips + QPointF(40, 0));
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(),
                testing::EndsWith("holds at most 1000 entries"));
    EXPECT_EQ(undoSteps(), 0U);
}

TEST_F(Posing, AClickedHandIsMovedAlongOneAxis) {
    openCharacter();
    const glm::dvec3 hand = joint("right_hand");
    click(inViewport(hand));
    const WidgetPoint arrow = onGizmo(ui::Gizmo::Handle::Type::Axis, 1);
    drag(arrow, arrow + (inViewport(hand + glm::dvec3(0, 0.2, 0)).point - inViewport(hand).point),
         Qt::ControlModifier);
    EXPECT_TRUE(isNear(joint("right_hand"), hand + glm::dvec3(0, 0.2, 0), 1e-3));
}

TEST_F(Posing, ClipsAreBarsOnTheTimelineThatMoveAndStretch) {
    openCharacter(
        R"(, "clips": [{"clip": "walk", "loop": true, "length": 2}, {"clip": "attack", "start": 1}])");
    EXPECT_NEAR(onClip(0, true).point.x(), onRuler(48).point.x(), 1);

    drag(onClip(1, false), onClip(1, false) + framesLater(12));
    EXPECT_EQ(valueAtPlayhead("e", "clips.1.start"), model::Value(1.5));
    drag(onClip(0, true), onClip(0, true) + framesLater(24));
    EXPECT_EQ(valueAtPlayhead("e", "clips.0.length"), model::Value(3.0));
    EXPECT_EQ(undoSteps(), 2U);
    pressKeys("Ctrl+Z");
    EXPECT_NEAR(onClip(0, true).point.x(), onRuler(48).point.x(), 1);

    click(rowOf("c"));
    EXPECT_EQ(keyView().clips().height(), 0);
}

TEST_F(Posing, TracksAreNamedAfterTheirJointsAndStayTogether) {
    std::string entries;
    for (int i = 0; i < 10; ++i)
        entries += R"({"joint": "spine"}, )";
    openCharacter(R"(, "pose": [)" + entries + R"({"joint": "head"}], "tracks": {
        "pose.10.rotation.x": {"keys": [{"time": 0, "value": 0}]},
        "pose.2.rotation.x": {"keys": [{"time": 0, "value": 0}]},
        "pose.2.rotation.y": {"keys": [{"time": 0, "value": 0}]}})");
    click({&keyView(), {20, keyView().list().rowCentreY(1)}});
    QStringList labels;
    for (const ui::ChannelList::Row& row : keyView().list().rows())
        labels.append(row.label);
    EXPECT_EQ(labels, QStringList({"e", "spine", "Joint spine (3) rotation X",
                                   "Joint spine (3) rotation Y", "head"}));
}

TEST_F(Posing, AJointMapIsCorrectedFromMenus) {
    openCharacter(R"(, "motions": [{"file": "figure", "name": "copy"}])");
    runOperation("List joint maps");
    click(find("motions.0.joint_map.4.source")->findChild<QToolButton*>());
    chooseFromMenu({"neck"});
    EXPECT_EQ(valueAtPlayhead("e", "motions.0.joint_map.4.joint"), model::Value("head"));
    EXPECT_EQ(valueAtPlayhead("e", "motions.0.joint_map.4.source"), model::Value("neck"));
}

TEST_F(Posing, AJointMapOffersOnlyTheJointsOfItsOwnMotion) {
    scratch.write("stick.bvh",
                  "HIERARCHY\nROOT stick\n{\nOFFSET 0 0 0\nCHANNELS 1 Xrotation\n"
                  "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 1\nFrame Time: 1\n0\n");
    openCharacter(R"(, "motions": [{"file": "figure", "name": "copy", "joint_map": [{}]},
        {"file": "stick.bvh", "joint_map": [{}]}])");
    const auto offered = [&](const char* path) {
        return authoring::availableNamesFor(kinds::allAuthoring(), document(), object("e"),
                                            *model::PropertyPath::find(object("e").kind(), path));
    };
    using testing::AllOf, testing::Contains, testing::Not;
    EXPECT_THAT(offered("motions.0.joint_map.0.source"),
                AllOf(Contains("neck"), Not(Contains("stick"))));
    EXPECT_THAT(offered("motions.1.joint_map.0.source"),
                AllOf(Contains("stick"), Not(Contains("neck"))));
}

} // namespace
} // namespace ember::test
