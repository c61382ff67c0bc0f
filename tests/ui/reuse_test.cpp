#include "model/named_objects.h"
#include "tests/ui/editor_fixture.h"
#include "ui/library/presets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace ember::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Effect instances, parameters and drivers.
class Reuse : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        open(
            R"({"id": "e", "kind": "emitter", "name": "Sparks", "rate": 20, "lifetime": 9}, {"id": "l", "kind": "light", "position": [2, 0, 0], "intensity": 4})",
            R"("fps": 10)");
    }

    void chooseOnField(const QString& field, const QString& entry) {
        click(find(field), {}, Qt::RightButton);
        chooseFromMenu({entry});
    }

    /// Runs `open`, then `act` in the dialog that it opens, and closes that with a button.
    void inDialog(const std::function<void()>& open, const std::function<void()>& act,
                  QDialogButtonBox::StandardButton button = QDialogButtonBox::Ok) {
        bool isClosed = false;
        inNextDialog([&](QWidget& dialog) {
            activate(dialog);
            act();
            click(dialog.findChild<QDialogButtonBox*>()->button(button));
            isClosed = true;
        });
        open();
        ASSERT_TRUE(QTest::qWaitFor([&] { return isClosed; }, 30'000));
        activate(window);
    }

    model::ObjectId makeEffectOfSparks() {
        click(rowOf("e"));
        chooseFromMenuBar({"Edit", "Make effect"});
        return session().selection().at(0);
    }

    std::size_t countAtOneSecond(const model::ObjectId& id) {
        return particlesOf(scrubToFrame(10), id).count();
    }
    double intensityAt(double frameNumber) {
        return scrubToFrame(frameNumber).find("l")->light.value().color.r;
    }
};

TEST_F(Reuse, EditingASourceUpdatesEveryInstanceUntilOneIsUnlinked) {
    const model::ObjectId first = makeEffectOfSparks();
    pressKeys("Ctrl+D");
    const model::ObjectId second = session().selection().at(0);

    doubleClick(rowOf(second));
    EXPECT_TRUE(scrubToFrame(10).find("e")->visible);
    EXPECT_FALSE(session().passesSoloFilter(first));
    click(rowOf("e"));
    typeInto("rate", "50");
    clickButton("Back to the scene");
    EXPECT_THAT(session().selection(), ElementsAre(second));
    EXPECT_FALSE(scrubToFrame(10).find("e")->visible);
    EXPECT_EQ(countAtOneSecond(first + "/e"), 50U);
    EXPECT_EQ(countAtOneSecond(second + "/e"), 50U);

    clickButton("Unlink");
    ASSERT_TRUE(QTest::qWaitFor([&] { return document().find("e-2") != nullptr; }, 30'000));
    click(rowOf("e-2"));
    typeInto("rate", "7");
    EXPECT_EQ(countAtOneSecond("e-2"), 7U);
    EXPECT_EQ(countAtOneSecond(first + "/e"), 50U);
    EXPECT_EQ(undoSteps(), 5U);
}

TEST_F(Reuse, OnlyWhatIsShownIsCountedOrLightsAnEditedSource) {
    click(rowOf("e"));
    click(rowOf("l"), Qt::ControlModifier);
    chooseFromMenuBar({"Edit", "Make effect"});
    pressKeys("Ctrl+D");
    const auto shownLights = [&] {
        return std::ranges::count_if(scrubToFrame(10).objects, [](const sim::FrameObject& object) {
            return object.light && object.visible;
        });
    };
    const auto status = [&] { return viewport().statusLines().at(0).first.toStdString(); };
    EXPECT_EQ(shownLights(), 2);
    EXPECT_THAT(status(), HasSubstr(" 40 particles"));

    doubleClick(rowOf(session().selection().at(0)));
    EXPECT_EQ(shownLights(), 1);
    EXPECT_THAT(status(), HasSubstr(" 20 particles"));

    clickButton("Back to the scene");
    EXPECT_EQ(shownLights(), 2);
}

TEST_F(Reuse, AnEditedSourceIsShownWhateverHidesIt) {
    open(
        R"lua({"id": "outer", "kind": "group", "visible": false}, {"id": "beside", "kind": "light", "parent": "outer"},
        {"id": "inner", "kind": "group", "parent": "outer", "tracks": {"visible": {"keys": [{"time": 0, "value": false}]}}},
        {"id": "e", "kind": "emitter", "parent": "inner", "rate": 5},
        {"id": "fx", "kind": "effect", "source": "inner", "drivers": {"visible": "time > 0.5"}})lua",
        R"("fps": 10)");
    const auto isShown = [&](const model::ObjectId& id) {
        return scrubToFrame(10).find(id)->visible;
    };
    EXPECT_FALSE(isShown("e"));
    EXPECT_TRUE(isShown("fx/e"));

    doubleClick(rowOf("fx"));
    EXPECT_TRUE(isShown("e"));
    EXPECT_FALSE(isShown("fx/e"));
    EXPECT_FALSE(isShown("beside"));
}

TEST_F(Reuse, AnInstanceIsPickedByItsParticlesAndEnteredByADoubleClick) {
    const model::ObjectId instance = makeEffectOfSparks();
    click(rowOf("l"));
    scrubToFrame(30);

    click(inViewport({0, 1.5, 0}));
    EXPECT_THAT(session().selection(), ElementsAre(instance));
    doubleClick(inViewport({0, 1.5, 0}));
    EXPECT_EQ(session().enteredSource(), model::sourceOf(object(instance)));
    clickButton("Back to the scene");

    drag(onDopeSheet(instance, "", 20), onDopeSheet(instance, "", 25));
    EXPECT_EQ(countAtOneSecond(instance + "/e"), 10U);
    doubleClick(onDopeSheet(instance, "", 20));
    EXPECT_FALSE(session().enteredSource().empty());
}

TEST_F(Reuse, ASourceFileIsEditedAndLeftThroughABanner) {
    scratch.write("part.ember.json", sceneText(R"({"id": "e", "kind": "emitter", "rate": 5})"));
    open(R"({"id": "fx", "kind": "effect", "source": "part.ember.json"})", R"("fps": 10)");
    const QString title = window.files().title();

    doubleClick(rowOf("fx"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return document().find("e") != nullptr; }, 30'000));
    click(rowOf("e"));
    typeInto("rate", "8");
    pressKeys("Ctrl+S");
    clickButton("Back to " + title);
    EXPECT_EQ(countAtOneSecond("fx/e"), 8U);
}

TEST_F(Reuse, TheLibraryLinksToOneSource) {
    chooseFromMenuBar({"File", "Link effects from the Library"});
    typeInto("presetSearch", "candle");
    auto* presets = find<QListWidget>("presets");
    for (int i = 0; i < 2; ++i)
        doubleClick({presets->viewport(), QPointF(40, 40)});
    ui::setLinksPresets(false);

    const auto playsTheCandle = [](const model::ObjectPtr& each) {
        return model::sourceOf(*each) == "candle";
    };
    EXPECT_EQ(std::ranges::count_if(document().objects(), playsTheCandle), 2);
    EXPECT_FALSE(object("candle").identity.visible);
    const std::size_t flames = countAtOneSecond(session().selection().at(0) + "/flame");
    typeInto("parameters.Intensity", "0");
    EXPECT_GT(flames, 10U);
    EXPECT_EQ(countAtOneSecond(session().selection().at(0) + "/flame"), 0U);
}

TEST_F(Reuse, AnExposedParameterIsInheritedSetKeyedAndReset) {
    const model::ObjectId instance = makeEffectOfSparks();
    click(rowOf("e"));
    inDialog([&] { chooseOnField("rate", "Expose as parameter…"); }, [&] { type("Amount"); });
    EXPECT_EQ(object("e").drivers.at("rate"), R"(param("Amount"))");

    click(rowOf(model::sourceOf(object(instance))));
    typeInto("parameters.Amount", "30");
    EXPECT_EQ(countAtOneSecond(instance + "/e"), 30U);

    click(rowOf(instance));
    click(find("key:parameters.Amount"));
    EXPECT_THAT(keyFrames(instance, "parameters.0.number"), ElementsAre(10));
    chooseOnField("parameters.Amount", "Reset to default");
    EXPECT_TRUE(model::parametersOf(object(instance)).empty());
    typeInto("parameters.Amount", "6");
    EXPECT_EQ(countAtOneSecond(instance + "/e"), 6U);
    EXPECT_EQ(countAtOneSecond("e"), 30U);
}

TEST_F(Reuse, ATriggerIsAddedRenamedAndFired) {
    open(
        R"({"id": "e", "kind": "emitter", "trigger_only": true, "marker": "Hit", "bursts": [{"count": 4}]})",
        R"("fps": 10)");
    click(find("add:parameters"));
    inDialog([&] { chooseFromMenu({"Trigger"}); }, [&] { type("Hit"); });
    inDialog([&] { chooseOnField("row:parameters.Hit", "Rename parameter…"); },
             [&] { type("Bang"); });
    for (const int frameNumber : {3, 6}) {
        scrubToFrame(frameNumber);
        click(find("parameters.Bang"));
    }

    EXPECT_EQ(countAtOneSecond("e"), 8U);
    EXPECT_TRUE(session().warnings().empty());
}

TEST_F(Reuse, LinkToMapsAnotherObjectsProperty) {
    click(rowOf("l"));
    chooseOnField("intensity", "Link to…");
    click(rowOf("e"));
    inDialog([&] { click(find("rate")); },
             [&] {
                 EXPECT_EQ(find<QLabel>("driverResult")->text(), "At the playhead it gives 4.");
                 typeInto("toHigh", "10");
             });
    EXPECT_EQ(object("l").drivers.at("intensity"), R"(remap(prop("e.rate"), 0, 20, 0, 10))");
    EXPECT_THAT(session().selection(), ElementsAre("l"));
    EXPECT_EQ(undoSteps(), 1U);

    click(rowOf("e"));
    typeInto("rate", "40");
    EXPECT_EQ(intensityAt(0), 20);

    click(rowOf("l"));
    inDialog([&] { chooseOnField("intensity", "Edit driver…"); },
             [&] { click(WidgetPoint(find("clamps"), QPointF(8, 10))); });
    EXPECT_EQ(intensityAt(0), 10);
    chooseOnField("intensity", "Remove driver");
    EXPECT_EQ(intensityAt(0), 4);
}

TEST_F(Reuse, EscapeEndsALinkAndCancelDropsADriver) {
    click(rowOf("l"));
    chooseOnField("position.y", "Link to…");
    pressKeys("Escape");
    typeInto("intensity", "2");

    inDialog([&] { chooseOnField("position.y", "Add driver…"); },
             [&] {
                 typeInto("toHigh", "3");
                 EXPECT_EQ(object("l").drivers.at("position.y"), "value + remap(time, 0, 1, 0, 3)");
             },
             QDialogButtonBox::Cancel);
    EXPECT_TRUE(object("l").drivers.empty());
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Reuse, AnExpressionIsCheckedDrawnAndBaked) {
    click(rowOf("l"));
    const QColor plain = find("intensity")->grab().toImage().pixelColor(8, 4);
    inDialog([&] { chooseOnField("intensity", "Add driver…"); },
             [&] {
                 click(find("expression"));
                 pressKeys("Ctrl+A");
                 type("time * time +");
                 EXPECT_THAT(find<QLabel>("driverResult")->text().toStdString(),
                             HasSubstr("not valid Lua"));
                 type(" 1");
             });
    EXPECT_EQ(intensityAt(20), 5);
    const QColor driven = find("intensity")->grab().toImage().pixelColor(8, 4);
    EXPECT_GT(driven.blue() - driven.green(), plain.blue() - plain.green() + 15);

    showCurves();
    ASSERT_EQ(keyView().list().tracks().size(), 1U);
    const QPointF onCurve(onRuler(30).point.x(),
                          keyView().curveGraph().scaleOf(keyView().list().tracks()[0].ref).yOf(10));
    EXPECT_EQ(keyView().curveGraph().tracksAt(onCurve).size(), 1U);

    chooseOnField("intensity", "Bake driver to keys");
    EXPECT_TRUE(object("l").drivers.empty());
    EXPECT_EQ(keyFrames("l", "intensity").size(), 51U);
    EXPECT_EQ(intensityAt(20), 5);
}

TEST_F(Reuse, TheScenesExposureAndBloomAreKeyedAndMovedOnTheTimeline) {
    typeInto("exposure", "2");
    click(find("key:exposure"));
    drag(onDopeSheet(model::sceneId, "exposure", 0), onDopeSheet(model::sceneId, "exposure", 20));

    EXPECT_THAT(keyFrames(model::sceneId, "exposure"), ElementsAre(20));
}

} // namespace

} // namespace ember::test
