#include "tests/support/characters.h"
#include "tests/ui/export_fixture.h"
#include "ui/states/state_graph_view.h"
#include "ui/widgets/code_editor.h"

#include <QCheckBox>
#include <QDir>
#include <QTabBar>

namespace ember::test {
namespace {

using testing::HasSubstr;

class Directing : public Exporting {
protected:
    ui::StateGraphView& graph() { return *static_cast<ui::StateGraphView*>(find("stateGraph")); }

    const ui::StateGraphLayout::Box& boxNamed(const QString& name) {
        const auto& boxes = graph().graphLayout().boxes;
        return boxes.at(std::find_if(boxes.begin(), boxes.end(),
                                     [&](const auto& box) { return box.name == name; }) -
                        boxes.begin());
    }

    WidgetPoint onBox(const QString& name) {
        return {&graph(),
                graph().viewTransform().map(boxNamed(name).rect.topLeft() + QPointF(30, 10))};
    }
    WidgetPoint onPort(const QString& name) {
        return {&graph(), graph().viewTransform().map(boxNamed(name).port())};
    }

    void write(const QString& path, const QString& text) {
        click(find("row:" + path)->findChild<QLineEdit*>());
        pressKeys("Ctrl+A");
        type(text);
        pressKeys("Return");
    }

    /// Picks `name` from the menu at the end of a name field.
    void pickName(const QString& path, const QString& name) {
        click(find("row:" + path)->findChild<QToolButton*>());
        chooseFromMenu({name});
    }

    /// Adds a state with one action, by double-clicking at a fraction of the graph's size.
    void addState(const QString& name, QPointF fraction, const QString& action) {
        doubleClick({&graph(), {fraction.x() * graph().width(), fraction.y() * graph().height()}});
        write(part() + ".name", name);
        click(find("add:" + part() + ".entry"));
        pickInRow(part() + ".entry.0.type", action);
    }

    void addTransition(const QString& from, const QString& to, const QString& condition) {
        drag(onPort(from), onBox(to));
        pickInRow(part() + ".conditions.0.type", condition);
    }

    QString part() { return QString::fromStdString(session().selectedEntry().value().path()); }

    void awaitStateHistory(const model::ObjectId& id) {
        waitForFrame();
        ASSERT_TRUE(QTest::qWaitFor(
            [&] {
                const sim::StateHistories& histories = window.frameEvaluator().stateHistories();
                return histories.contains(id) &&
                       histories.at(id).until == toTicks(session().settings().duration);
            },
            20'000));
    }
};

TEST_F(Directing, AGuardPatrolsInspectsAndDies) {
    typeInto("duration", "16");
    addFromMenu("Path");
    toggleCheckBox(find("row:closed")->findChild<QCheckBox*>());
    addFromMenu("Sound source");
    typeInto("time", "3");
    typeInto("position.z", "-3");
    addFromMenu("Sphere");
    typeInto("position.x", "4");
    typeInto("position.z", "-5");
    addFromMenu("Emitter");
    toggleCheckBox(find("row:trigger_only")->findChild<QCheckBox*>());
    addFromMenu("Character");
    click(find("add:reactions"));
    pickName("reactions.0.event", "footstep");
    pickInRow("reactions.0.emitter", "Emitter");

    // The torch rides on the chest, and the hand reaches for it.
    addFromMenu("Cylinder");
    click(find("add:attachments"));
    pickInRow("attachments.0.to", "Character");
    pickName("attachments.0.joint", "chest");
    typeInto("attachments.0.offset.z", "-0.35");
    click(rowOf("character"));
    click(find("add:reaches"));
    pickName("reaches.0.joint", "left_hand");
    pickInRow("reaches.0.target", "Cylinder");

    showTab(3);
    click(find("addMachine"));
    write("states.0.name", "patrol");
    click(find("add:states.0.entry"));
    pickInRow("states.0.entry.0.type", "Patrol");
    pickInRow("states.0.entry.0.path", "Path");
    addState("inspect", {0.8, 0.15}, "Walk to");
    addState("attack", {0.8, 0.75}, "Play clip");
    pickName(part() + ".entry.0.clip", "attack");
    addState("dead", {0.2, 0.75}, "Play clip");
    pickName(part() + ".entry.0.clip", "fall");
    EXPECT_THAT(graph().warningAt("states.1").toStdString(), HasSubstr("nothing leads to"));

    addTransition("patrol", "inspect", "Hears");
    addTransition("inspect", "attack", "Near");
    pickInRow(part() + ".conditions.0.target", "Sphere");
    typeInto(part() + ".conditions.0.distance", "4");
    addTransition("attack", "patrol", "Clip ended");
    EXPECT_EQ(graph().warningAt("states.1"), "");

    // A key forces its death on frame 288.
    click(rowOf("character"));
    click(find("add:directions"));
    pickName("directions.0.state", "dead");
    click(onRuler(288));
    toggleCheckBox(find("row:directions.0.on")->findChild<QCheckBox*>());
    click(find("key:directions.0.on"));
    EXPECT_THAT(session().warnings(), testing::IsEmpty());

    const sim::Frame patrolling = scrubToFrame(60);
    EXPECT_TRUE(graph().isActiveState(boxNamed("patrol")));
    EXPECT_TRUE(isNear(jointPosition(patrolling, "left_hand", "character"),
                       patrolling.find("cylinder")->pose.position(), 1e-3));
    EXPECT_GT(particlesOf(patrolling, "emitter").count(), 19U);
    EXPECT_LT(jointPosition(scrubToFrame(340), "head", "character").y, 0.3);
    EXPECT_TRUE(graph().isActiveState(boxNamed("dead")));
    EXPECT_THAT(find<QLabel>("reasons")->text().toStdString(), HasSubstr("A key forces dead"));

    // Back in the timeline, a click on the strip says why.
    showTab(0);
    awaitStateHistory("character");
    click({&keyView(),
           {keyView().axis().xOf(toTicks(3.3)), keyView().states().rowRect(0).center().y()}});
    EXPECT_EQ(frame(), 72);
    EXPECT_THAT(find<QLabel>("reasons")->text().toStdString(),
                HasSubstr("patrol → inspect\n• hears anything: Sound source was"));
    showTab(3);
    EXPECT_TRUE(graph().isActiveState(boxNamed("inspect")));
    EXPECT_FALSE(graph().isActiveState(boxNamed("dead")));
    click(onBox("attack"));
    pressKeys("]");
    waitForFrame();
    const sim::StateHistory entry =
        skeletonInstanceOf(window.frameEvaluator().frame(), "character").stateHistory;
    EXPECT_EQ(sim::currentStateOf(entry), "attack");
    EXPECT_EQ(entry->begin, session().time());

    // With its rig in a file beside it, the folder is moved.
    QDir().mkpath(QString::fromStdString(scratch.path("project")));
    runEmberlineOrThrow(
        {"export",
         scratch.write(
             "rig.ember.json",
             sceneText(R"({"id": "e", "kind": "character", "clips": [{"clip": "run"}]})")),
         "-o", scratch.path("project/dash.bvh")});
    click(rowOf("character"));
    click(find("add:motions"));
    answerFileDialog(scratch.path("project/dash.bvh"));
    pickInRow("motions.0.file", "Rig or motion file…");
    pickName("gaits.run", "dash");
    const std::uint64_t before = sim::hashOf(scrubToFrame(100));
    answerFileDialog(scratch.path("project/guard.ember.json"));
    pressKeys("Ctrl+S");
    ASSERT_TRUE(QDir().rename(QString::fromStdString(scratch.path("project")),
                              QString::fromStdString(scratch.path("moved"))));
    ASSERT_TRUE(
        window.files().open(QString::fromStdString(scratch.path("moved/guard.ember.json"))));
    EXPECT_THAT(session().warnings(), testing::IsEmpty());
    EXPECT_EQ(sim::hashOf(scrubToFrame(100)), before);

    // The reasons panel that a click opened closes along with its scene.
    showTab(0);
    awaitStateHistory("character");
    click({&keyView(),
           {keyView().axis().xOf(toTicks(3.3)), keyView().states().rowRect(0).center().y()}});
    const QLabel* reasons = find<QLabel>("reasons");
    EXPECT_TRUE(reasons->isVisible());
    open("");
    EXPECT_FALSE(reasons->isVisible());
}

TEST_F(Directing, TheInspectorRunsDownBesideTheStatesTab) {
    const QWidget* inspector = find("propertySearch")->parentWidget();
    const QSize before = inspector->size();
    showTab(3);
    EXPECT_GT(inspector->mapTo(&window, inspector->rect().bottomLeft()).y(),
              graph().mapTo(&window, graph().rect().center()).y());
    showTab(0);
    EXPECT_TRUE(QTest::qWaitFor([&] { return inspector->size() == before; }));
}

TEST_F(Directing, StatesAreMovedRenamedNestedDeletedAndUndone) {
    open(
        R"({"id": "m", "kind": "machine", "states": [{"name": "a"}, {"name": "b"}], "transitions": [{"from": "a", "to": "b"}]})");
    const model::Document original = document();
    showTab(3);
    const QRectF before = boxNamed("b").rect;
    drag(onBox("b"), onBox("b") + QPointF(40, -20));
    EXPECT_EQ(boxNamed("b").rect, before.translated(40, -20));
    write("states.1.name", "<b>");
    EXPECT_EQ(valueAtPlayhead("m", "transitions.0.to"), model::Value("<b>"));
    EXPECT_EQ(boxNamed("<b>").rect, before.translated(40, -20));

    click(onBox("<b>"), {}, Qt::RightButton);
    chooseFromMenu({"Add a state inside"});
    EXPECT_TRUE(boxNamed("<b>").rect.contains(boxNamed("state").rect));
    click(onBox("<b>"));
    pressKeys("Delete");
    EXPECT_EQ(graph().graphLayout().boxes.size(), 2U);
    EXPECT_THAT(graph().graphLayout().arrows, testing::IsEmpty());
    for (int i = 0; i < 4; ++i)
        pressKeys("Ctrl+Z");
    EXPECT_EQ(document(), original);
}

TEST_F(Directing, DraggingAHandSolvesArmIkOrRotatesItsBone) {
    open(
        R"({"id": "e", "kind": "character"}, {"id": "c", "kind": "camera", "position": [0, 1, 4]})",
        R"("camera": "c")");
    click(rowOf("e"));
    waitForFrame();
    const glm::dvec3 hand = jointPosition(window.frameEvaluator().frame(), "right_hand");
    const glm::dvec3 elbow = jointPosition(window.frameEvaluator().frame(), "right_forearm");
    const glm::dvec3 goal(0.6, 1.5, hand.z);
    drag(inViewport(hand), inViewport(goal));
    waitForFrame();
    EXPECT_TRUE(isNear(jointPosition(window.frameEvaluator().frame(), "right_hand"), goal, 0.01));
    EXPECT_GT(glm::distance(jointPosition(window.frameEvaluator().frame(), "right_forearm"), elbow),
              0.1);
    EXPECT_EQ(undoSteps(), 1U);

    pressKeys("Ctrl+Z");
    pressKeys("E");
    session().setAutoKey(true);
    click(rowOf("e"));
    waitForFrame();
    drag(inViewport(hand), inViewport(elbow + glm::dvec3(0.5, 0, -0.025)));
    waitForFrame();
    EXPECT_TRUE(
        isNear(jointPosition(window.frameEvaluator().frame(), "right_forearm"), elbow, 1e-9));
    EXPECT_TRUE(isNear(jointPosition(window.frameEvaluator().frame(), "right_hand"),
                       elbow + glm::dvec3(0.25, 0, -0.0125), 0.01));
    EXPECT_NE(object("e").track("pose.0.rotation.z"), nullptr);

    click(find("Bake to keys"));
    waitForFrame();
    EXPECT_TRUE(isNear(jointPosition(window.frameEvaluator().frame(), "right_hand"),
                       elbow + glm::dvec3(0.25, 0, -0.0125), 0.01));
    EXPECT_EQ(undoSteps(), 2U);
}

TEST_F(Directing, AScriptShowsItsErrorAtItsLineAndAnEndlessOneLeavesTheEditorUsable) {
    addFromMenu("Script");
    auto* editor = static_cast<ui::CodeEditor*>(
        find("row:code")->findChild<QPlainTextEdit*>()->parentWidget()->parentWidget());
    click(editor->findChild<QPlainTextEdit*>()->viewport());
    pressKeys("Ctrl+A");
    type("move(1, 0, 0)");
    pressKeys("Return");
    type("while true do");
    EXPECT_EQ(editor->errorLine(), 2);
    type(" end");
    EXPECT_EQ(editor->errorLine(), 0);
    pressKeys("Ctrl+Return");
    waitForFrame();
    EXPECT_EQ(editor->errorLine(), 2);
    EXPECT_THAT(sim::collectFrameWarnings(scrubToFrame(100)),
                testing::ElementsAre(HasSubstr(R"("script" was stopped: line 2)")));
    pressKeys("Ctrl+Z");
    EXPECT_THAT(sim::collectFrameWarnings(scrubToFrame(50)), testing::IsEmpty());
}

} // namespace
} // namespace ember::test
