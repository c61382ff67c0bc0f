#include "tests/support/characters.h"
#include "tests/ui/export_fixture.h"
#include "ui/states/state_graph.h"
#include "ui/widgets/code_editor.h"

#include <QCheckBox>
#include <QDir>
#include <QTabBar>

namespace ember::test {
namespace {

using testing::HasSubstr;

class Directing : public Exporting {
protected:
    void showTab(int index) {
        auto* tabs = find<QTabBar>("layouts");
        click({tabs, tabs->tabRect(index).center()});
        QTest::qWait(50);
    }

    StateGraph& graph() { return *static_cast<StateGraph*>(find("stateGraph")); }

    const StateDiagram::Box& boxNamed(const QString& name) {
        const auto& boxes = graph().diagram().boxes;
        return boxes.at(std::find_if(boxes.begin(), boxes.end(),
                                     [&](const auto& box) { return box.name == name; }) -
                        boxes.begin());
    }

    Spot onBox(const QString& name) {
        return {&graph(), graph().view().map(boxNamed(name).rect.topLeft() + QPointF(30, 10))};
    }
    Spot onPort(const QString& name) {
        return {&graph(), graph().view().map(boxNamed(name).port())};
    }

    void write(const QString& path, const QString& text) {
        click(find("row:" + path)->findChild<QLineEdit*>());
        hit("Ctrl+A");
        type(text);
        hit("Return");
    }

    /// Picks `name` from the menu at the end of a name field.
    void pickName(const QString& path, const QString& name) {
        click(find("row:" + path)->findChild<QToolButton*>());
        choose({name});
    }

    /// Adds a state with one action, by double-clicking at a fraction of the graph's size.
    void addState(const QString& name, QPointF share, const QString& action) {
        doubleClick({&graph(), {share.x() * graph().width(), share.y() * graph().height()}});
        write(part() + ".name", name);
        click(find("add:" + part() + ".entry"));
        pickInRow(part() + ".entry.0.type", action);
    }

    void addTransition(const QString& from, const QString& to, const QString& condition) {
        drag(onPort(from), onBox(to));
        pickInRow(part() + ".conditions.0.type", condition);
    }

    QString part() { return QString::fromStdString(session().part().value().path()); }

    void awaitJournal(const ObjectId& id) {
        settle();
        ASSERT_TRUE(QTest::qWaitFor(
            [&] {
                const Journals& journals = window.live().journals();
                return journals.contains(id) &&
                       journals.at(id).until == toTicks(session().settings().duration);
            },
            20'000));
    }
};

TEST_F(Directing, JobEAGuard) {
    typeInto("duration", "16");
    add("Path");
    tick(find("row:closed")->findChild<QCheckBox*>());
    add("Noise");
    typeInto("time", "3");
    typeInto("position.z", "-3");
    add("Sphere");
    typeInto("position.x", "4");
    typeInto("position.z", "-5");
    add("Emitter");
    tick(find("row:trigger_only")->findChild<QCheckBox*>());
    add("Character");
    click(find("add:reactions"));
    pickName("reactions.0.event", "footstep");
    pickInRow("reactions.0.emitter", "Emitter");

    // The torch rides on the chest, and the hand reaches for it.
    add("Cylinder");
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
    tick(find("row:directions.0.on")->findChild<QCheckBox*>());
    click(find("key:directions.0.on"));
    EXPECT_THAT(session().warnings(), testing::IsEmpty());

    const Frame patrolling = frameOn(60);
    EXPECT_TRUE(graph().isLit(boxNamed("patrol")));
    EXPECT_TRUE(isNear(jointOf(patrolling, "left_hand", "character"),
                       patrolling.find("cylinder")->pose.position(), 1e-3));
    EXPECT_GT(particlesOf(patrolling, "emitter").count(), 19U);
    EXPECT_LT(jointOf(frameOn(340), "head", "character").y, 0.3);
    EXPECT_TRUE(graph().isLit(boxNamed("dead")));
    EXPECT_THAT(find<QLabel>("reasons")->text().toStdString(), HasSubstr("A key forces dead"));

    // Back in the timeline, a click on the strip says why.
    showTab(0);
    awaitJournal("character");
    click({&keyView(),
           {keyView().axis().xOf(toTicks(3.3)), keyView().states().rowOf(0).center().y()}});
    EXPECT_EQ(frame(), 72);
    EXPECT_THAT(find<QLabel>("reasons")->text().toStdString(),
                HasSubstr("patrol → inspect\n• hears anything: Noise was"));
    showTab(3);
    EXPECT_TRUE(graph().isLit(boxNamed("inspect")));
    EXPECT_FALSE(graph().isLit(boxNamed("dead")));
    click(onBox("attack"));
    hit("]");
    settle();
    const Journal entry = puppetOf(window.live().frame(), "character").journal;
    EXPECT_EQ(stateIn(entry), "attack");
    EXPECT_EQ(entry->begin, session().time());

    // With its rig in a file beside it, the folder is moved.
    QDir().mkpath(QString::fromStdString(scratch.path("project")));
    succeed({"export",
             scratch.write(
                 "rig.ember.json",
                 sceneText(R"({"id": "e", "kind": "character", "clips": [{"clip": "run"}]})")),
             "-o", scratch.path("project/dash.bvh")});
    click(rowOf("character"));
    click(find("add:motions"));
    answerFileDialog(scratch.path("project/dash.bvh"));
    pickInRow("motions.0.file", "Rig or motion file…");
    pickName("gaits.run", "dash");
    const std::uint64_t before = hashOf(frameOn(100));
    answerFileDialog(scratch.path("project/guard.ember.json"));
    hit("Ctrl+S");
    ASSERT_TRUE(QDir().rename(QString::fromStdString(scratch.path("project")),
                              QString::fromStdString(scratch.path("moved"))));
    ASSERT_TRUE(
        window.files().open(QString::fromStdString(scratch.path("moved/guard.ember.json"))));
    EXPECT_THAT(session().warnings(), testing::IsEmpty());
    EXPECT_EQ(hashOf(frameOn(100)), before);

    // The reasons panel that a click opened closes along with its scene.
    showTab(0);
    awaitJournal("character");
    click({&keyView(),
           {keyView().axis().xOf(toTicks(3.3)), keyView().states().rowOf(0).center().y()}});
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
    const Document original = document();
    showTab(3);
    const QRectF before = boxNamed("b").rect;
    drag(onBox("b"), onBox("b") + QPointF(40, -20));
    EXPECT_EQ(boxNamed("b").rect, before.translated(40, -20));
    write("states.1.name", "<b>");
    EXPECT_EQ(shown("m", "transitions.0.to"), Value("<b>"));
    EXPECT_EQ(boxNamed("<b>").rect, before.translated(40, -20));

    click(onBox("<b>"), {}, Qt::RightButton);
    choose({"Add a state inside"});
    EXPECT_TRUE(boxNamed("<b>").rect.contains(boxNamed("state").rect));
    click(onBox("<b>"));
    hit("Delete");
    EXPECT_EQ(graph().diagram().boxes.size(), 2U);
    EXPECT_THAT(graph().diagram().arrows, testing::IsEmpty());
    for (int i = 0; i < 4; ++i)
        hit("Ctrl+Z");
    EXPECT_EQ(document(), original);
}

TEST_F(Directing, DraggingAHandSolvesArmIkOrRotatesItsBone) {
    open(
        R"({"id": "e", "kind": "character"}, {"id": "c", "kind": "camera", "position": [0, 1, 4]})",
        R"("camera": "c")");
    click(rowOf("e"));
    settle();
    const glm::dvec3 hand = jointOf(window.live().frame(), "right_hand");
    const glm::dvec3 elbow = jointOf(window.live().frame(), "right_forearm");
    const glm::dvec3 goal(0.6, 1.5, hand.z);
    drag(inViewport(hand), inViewport(goal));
    settle();
    EXPECT_TRUE(isNear(jointOf(window.live().frame(), "right_hand"), goal, 0.01));
    EXPECT_GT(glm::distance(jointOf(window.live().frame(), "right_forearm"), elbow), 0.1);
    EXPECT_EQ(undoSteps(), 1U);

    hit("Ctrl+Z");
    hit("E");
    session().setAutoKey(true);
    click(rowOf("e"));
    settle();
    drag(inViewport(hand), inViewport(elbow + glm::dvec3(0.5, 0, -0.025)));
    settle();
    EXPECT_TRUE(isNear(jointOf(window.live().frame(), "right_forearm"), elbow, 1e-9));
    EXPECT_TRUE(isNear(jointOf(window.live().frame(), "right_hand"),
                       elbow + glm::dvec3(0.25, 0, -0.0125), 0.01));
    EXPECT_NE(object("e").track("pose.0.rotation.z"), nullptr);

    click(find("Bake to keys"));
    settle();
    EXPECT_TRUE(isNear(jointOf(window.live().frame(), "right_hand"),
                       elbow + glm::dvec3(0.25, 0, -0.0125), 0.01));
    EXPECT_EQ(undoSteps(), 2U);
}

TEST_F(Directing, AScriptShowsItsErrorAtItsLineAndAnEndlessOneLeavesTheEditorUsable) {
    add("Script");
    auto* editor = static_cast<CodeEditor*>(
        find("row:code")->findChild<QPlainTextEdit*>()->parentWidget()->parentWidget());
    click(editor->findChild<QPlainTextEdit*>()->viewport());
    hit("Ctrl+A");
    type("move(1, 0, 0)");
    hit("Return");
    type("while true do");
    EXPECT_EQ(editor->errorLine(), 2);
    type(" end");
    EXPECT_EQ(editor->errorLine(), 0);
    hit("Ctrl+Return");
    settle();
    EXPECT_EQ(editor->errorLine(), 2);
    EXPECT_THAT(warningsIn(frameOn(100)),
                testing::ElementsAre(HasSubstr(R"("script" was stopped: line 2)")));
    hit("Ctrl+Z");
    EXPECT_THAT(warningsIn(frameOn(50)), testing::IsEmpty());
}

} // namespace
} // namespace ember::test
