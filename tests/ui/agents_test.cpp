#include "tests/ui/export_fixture.h"

namespace ember::test {
namespace {

class Agents : public Exporting {
protected:
    std::vector<std::string> legend() {
        waitForFrame();
        std::vector<std::string> lines = window.frameEvaluator().debugOverlay().notes;
        for (const sim::DebugOverlay::Mark& mark : window.frameEvaluator().debugOverlay().marks)
            lines.push_back(mark.label);
        return lines;
    }
};

TEST_F(Agents, ClickingAnAgentShowsItsSteeringForcesAndTracksItOverTime) {
    using testing::StartsWith;
    open(
        R"({"id": "e", "kind": "flock", "count": 3, "size": 0.8, "position": [0, 2, 0], "senses": {"mode": "vision", "angle": 360},
        "separation": {"distance": 9, "angle": 360}, "behaviours": [{"type": "seek", "target": "t"}]},
        {"id": "t", "kind": "shape", "shape": "sphere", "radius": 2, "position": [6, 2, 0]})");
    click(rowOf("e"));
    EXPECT_THAT(legend(), testing::ElementsAre(StartsWith("Click an agent")));
    const QImage plain = viewport().grab().toImage();

    click(inViewport(particlesOf(window.frameEvaluator().frame()).positions[2]));
    EXPECT_THAT(legend(), testing::IsSupersetOf({StartsWith("Agent 2"), StartsWith("View"),
                                                 StartsWith("Sees 1"), StartsWith("Neighbours: 2"),
                                                 StartsWith("Separation"), StartsWith("Seek")}));
    EXPECT_TRUE(window.frameEvaluator().debugOverlay().image);
    EXPECT_NE(viewport().grab().toImage(), plain);
    EXPECT_EQ(undoSteps(), 0U);

    // The predicted path matches the path that the agent then takes.
    ASSERT_TRUE(QTest::qWaitFor([&] { return legend().back() == "The next 2 s"; }));
    const glm::vec3 predicted = window.frameEvaluator().debugOverlay().marks.back().lines[0].back();
    click(onRuler(48));
    EXPECT_THAT(legend().front(), StartsWith("Agent 2"));
    EXPECT_EQ(particlesOf(window.frameEvaluator().frame()).positions[2], predicted);
}

TEST_F(Agents, ABehaviourShowsOnlyTheFieldsThatItUses) {
    open(
        R"({"id": "e", "kind": "flock", "behaviours": [{"type": "wander"}, {"type": "navigate"}]})");
    click(rowOf("e"));
    const auto hasRow = [&](const QString& path) {
        return window.findChild<QWidget*>("row:" + path) != nullptr;
    };
    EXPECT_FALSE(hasRow("behaviours.0.target"));
    EXPECT_TRUE(hasRow("behaviours.1.route.prefer"));
    EXPECT_FALSE(hasRow("behaviours.1.route.watcher"));
}

TEST_F(Agents, ANavigationMeshIsShownWhileItIsSelected) {
    addFromMenu("Navigation mesh");
    EXPECT_THAT(legend(), testing::ElementsAre(testing::HasSubstr("needs a floor")));
    addFromMenu("Plane");
    EXPECT_THAT(legend(), testing::IsEmpty());
    addFromMenu("Zone");
    typeInto("cost", "5");
    click(rowOf(document().objects().front()->id));
    EXPECT_THAT(legend(), testing::ElementsAre("Open ground", "High-cost ground"));
}

TEST_F(Agents, AReorderedBehaviourKeepsItsKeysAndListsOnlyValidTargets) {
    open(R"({"id": "e", "kind": "flock", "behaviours": [{"type": "follow_path"}, {"type": "seek"}],
        "tracks": {"behaviours.0.weight": {"keys": [{"time": 0, "value": 3}]}}},
        {"id": "road", "kind": "path", "points": [{}, {"position": [1, 0, 0]}]}, {"id": "lamp", "kind": "light", "tags": ["bright"]})");
    click(rowOf("e"));
    click(find("lower:behaviours.0"));
    EXPECT_EQ(valueAtPlayhead("e", "behaviours.1.weight"), model::Value(3.0));
    EXPECT_EQ(keyView().list().rows().back().label, "Follow path weight");

    auto* targets = find("row:behaviours.1.target")->findChild<QComboBox*>();
    click(targets);
    EXPECT_GE(targets->findText("road"), 0);
    EXPECT_LT(targets->findText("lamp"), 0);
    pressKeys("Escape");
    click(find("row:behaviours.0.tag")->findChild<QToolButton*>());
    chooseFromMenu({"bright"});
    EXPECT_EQ(valueAtPlayhead("e", "behaviours.0.tag"), model::Value("bright"));
}

TEST_F(Agents, OneButtonGivesEachAgentATrail) {
    addFromMenu("Flock");
    typeInto("count", "7");
    runOperation("Add trails");
    const sim::Frame frame = scrubToFrame(24);
    const sim::Ribbons& ribbons = frame.find("trails")->ribbons.value();
    ASSERT_EQ(ribbons.ends.size(), 7U);

    // Trail points are added 30 times a second, behind a bird that flies at up to 3.5 m/s.
    for (const glm::vec3& bird : particlesOf(frame, "flock").positions)
        EXPECT_TRUE(std::ranges::any_of(ribbons.points, [&](const sim::Ribbons::Point& point) {
            return glm::distance(point.position, bird) < 3.5F * 2 / 30;
        }));
}

TEST_F(Agents, ANearMissPicksATinyAgentAndNotAHiddenGuide) {
    open(R"({"id": "e", "kind": "flock", "count": 1, "extent": [0, 0, 0], "size": 0.01},
        {"id": "zone", "kind": "zone", "position": [0, 0, 1]}, {"id": "wall", "kind": "shape", "position": [0, 0, -3]},
        {"id": "c", "kind": "camera", "position": [0, 0, 9]})",
         R"("camera": "c")");
    click(inViewport(glm::dvec3(0)) + QPointF(6, 0));
    EXPECT_EQ(session().focus(), (sim::DebugFocus{"e", 0}));
}

} // namespace
} // namespace ember::test
