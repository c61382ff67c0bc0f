#include "kinds/all_kinds.h"
#include "tests/ui/editor_fixture.h"

#include <QComboBox>
#include <QScrollArea>
#include <QScrollBar>

namespace ember::test {
namespace {

class Fields : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        open(
            R"({"id": "a", "kind": "emitter", "position": [1, 2, 3]}, {"id": "b", "kind": "shape", "position": [4, 5, 6]})");
        click(rowOf("a"));
    }

    QWidget& inspector() { return *find("propertySearch")->parentWidget(); }

    ui::KeyState stateOf(const std::string& path) {
        return session().keyState(object("a"), propertyPathOf(object("a"), path));
    }

    QColor tintOf(const QString& field) {
        hover(&viewport());
        return find(field)->grab().toImage().pixelColor(8, 3);
    }

    /// Opens a row's drop-down list and picks the entry below the present one.
    void pickNext(const QString& path) {
        click(find("row:" + path)->findChild<QComboBox*>());
        pressKeys("Down");
        pressKeys("Return");
    }
};

TEST_F(Fields, ANewTagIsTypedAtOnce) {
    click(find("propertySearch"));
    QTest::keyClicks(QApplication::focusWidget(), "tags");
    click(find("add:tags"));
    ASSERT_NE(QApplication::focusWidget(), nullptr);
    QTest::keyClicks(QApplication::focusWidget(), "threat");
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    EXPECT_THAT(object("a").identity.tags, testing::ElementsAre("threat"));
}

TEST_F(Fields, EveryKindShowsARowForEachPropertyThatApplies) {
    for (const model::Kind* kind : kinds::allKinds().kinds()) {
        addFromMenu(QString::fromStdString(kind->templates[0].label));
        const model::Object added = object(session().selection().back());
        for (const model::Property& property : kind->properties) {
            const bool isUnused =
                property.key == "orientation" ||
                (property.part == model::ObjectPart::Transform && !kind->hasTransform);
            EXPECT_EQ(window.findChild<QWidget*>("row:" + QString::fromStdString(property.key)) !=
                          nullptr,
                      added.applies(property) && !property.isGraphEdited && !property.isMap &&
                          !isUnused)
                << kind->key << '.' << property.key;
        }
    }
}

TEST_F(Fields, TypingTakesArithmeticCommasAndUnits) {
    typeInto("position.x", "2*(1,5+1) m");
    EXPECT_EQ(valueAtPlayhead("a", "position.x"), model::Value(5.0));
    typeInto("position.x", "nonsense");
    typeInto("position.x", "5");
    click(find("position.x"));
    type("77");
    pressKeys("Escape");
    EXPECT_EQ(undoSteps(), 1U);

    typeInto("spread", "999");
    EXPECT_EQ(valueAtPlayhead("a", "spread"), model::Value(180.0));
}

TEST_F(Fields, TabMovesOnToTheNextField) {
    click(find("position.x"));
    for (const char* number : {"7", "8"}) {
        type(number);
        pressKeys("Tab");
    }
    type("9");
    pressKeys("Return");
    EXPECT_EQ(valueAtPlayhead("a", "position"), model::Value(glm::dvec3(7, 8, 9)));
}

TEST_F(Fields, ADragIsOneStepAndEscapeCancelsIt) {
    const WidgetPoint field = find("position.x");
    drag(field, field + QPointF(100, 0));
    EXPECT_EQ(valueAtPlayhead("a", "position.x"), model::Value(2.0));

    press(field);
    moveTo(field + QPointF(-50, 0));
    EXPECT_EQ(valueAtPlayhead("a", "position.x"), model::Value(1.5));
    pressKeys("Delete");
    pressKeys("Escape");
    release(field);
    EXPECT_EQ(valueAtPlayhead("a", "position.x"), model::Value(2.0));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Fields, AnEditThatBringsOutOtherRowsIsKept) {
    pressKeys("Alt+A");
    const auto savedBloom = [&] { return session().committedDocument()->settings().bloom; };
    typeInto("bloom", "0.6");
    EXPECT_EQ(savedBloom(), 0.6);
    EXPECT_TRUE(window.findChild<QWidget*>("row:bloom_threshold"));
    typeInto("bloom", "0");
    EXPECT_EQ(savedBloom(), 0);

    const WidgetPoint field = find("bloom");
    drag(field, field + QPointF(100, 0));
    EXPECT_EQ(savedBloom(), 0.5);
    EXPECT_TRUE(window.findChild<QWidget*>("row:bloom_threshold"));
    EXPECT_EQ(undoSteps(), 3U);
}

TEST_F(Fields, AWarningMovesNoField) {
    open(R"({"id": "a", "kind": "emitter", "trigger_only": true})");
    click(rowOf("a"));
    click(find("row:marker")->findChild<QLineEdit*>());
    const auto place = [&] { return find("row:marker")->mapTo(&window, QPoint()); };
    const QPoint before = place();
    type("boom");
    pressKeys("Return");
    EXPECT_THAT(inspector().findChild<QLabel*>("warning")->text().toStdString(),
                testing::HasSubstr("no marker named \"boom\""));
    EXPECT_EQ(place(), before);
}

TEST_F(Fields, TheScrollIsKeptOnlyForTheSameKind) {
    open(
        R"({"id": "a", "kind": "emitter"}, {"id": "b", "kind": "emitter"}, {"id": "c", "kind": "flock"})");
    click(rowOf("a"));
    const auto& area = dynamic_cast<QScrollArea&>(inspector());
    wheel(area.verticalScrollBar(), -3);
    const int scrolled = area.verticalScrollBar()->value();
    ASSERT_GT(scrolled, 0);
    click(rowOf("b"));
    EXPECT_EQ(area.verticalScrollBar()->value(), scrolled);
    click(rowOf("c"));
    EXPECT_EQ(area.verticalScrollBar()->value(), 0);
}

TEST_F(Fields, ASearchFindsAPropertyByOneOfItsChoices) {
    open(R"({"id": "a", "kind": "emitter"})");
    click(rowOf("a"));
    pressKeys("Ctrl+F");
    type("ribbon");
    const QWidget* page = dynamic_cast<QScrollArea&>(inspector()).widget();
    EXPECT_TRUE(page->findChild<QWidget*>("row:trail"));
    EXPECT_FALSE(page->findChild<QWidget*>("row:rate"));
}

TEST_F(Fields, ASearchNamesWhatIsNotInUse) {
    pressKeys("Alt+A");
    pressKeys("Ctrl+F");
    type("threshold");
    const QList<QLabel*> hints = inspector().findChildren<QLabel*>("hint");
    EXPECT_THAT(hints.back()->text().toStdString(),
                testing::EndsWith("settings: Bloom threshold."));
}

TEST_F(Fields, IKeysTheHoveredFieldAndAltIRemovesTheKey) {
    hover(find("rate"));
    pressKeys("I");
    EXPECT_THAT(keyFrames("a", "rate"), testing::ElementsAre(0));
    EXPECT_EQ(object("a").channels().size(), 1U);
    pressKeys("Alt+I");
    EXPECT_TRUE(object("a").channels().empty());
    EXPECT_EQ(undoSteps(), 2U);
}

TEST_F(Fields, ColoursTellKeyedAnimatedAndChangedApart) {
    click(find("key:rate"));
    EXPECT_NEAR(tintOf("rate").hue(), 50, 8);
    pressKeys("Right");
    EXPECT_NEAR(tintOf("rate").hue(), 125, 15);
    typeInto("rate", "40");
    EXPECT_NEAR(tintOf("rate").hue(), 24, 8);

    // An unkeyed change lasts until the playhead moves, unless it is keyed first.
    pressKeys("Right");
    EXPECT_EQ(valueAtPlayhead("a", "rate"), model::Value(0.0));
    typeInto("rate", "40");
    click(find("key:rate"));
    EXPECT_EQ(object("a").track("rate")->keys(), (std::vector{key(0, 0), key(2.0 / 24, 40)}));
    EXPECT_EQ(undoSteps(), 4U);
}

TEST_F(Fields, BackspaceResetsToTheDefault) {
    hover(find("position.y"));
    pressKeys("Backspace");
    EXPECT_EQ(valueAtPlayhead("a", "position"), model::Value(glm::dvec3(0)));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Fields, AMultipleSelectionEditsTogether) {
    click(rowOf("b"), Qt::ControlModifier);
    typeInto("position.y", "9");
    EXPECT_EQ(valueAtPlayhead("a", "position"), model::Value(glm::dvec3(1, 9, 3)));
    EXPECT_EQ(valueAtPlayhead("b", "position"), model::Value(glm::dvec3(4, 9, 6)));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Fields, ChoicesListsAndRangesAreEditable) {
    pickNext("shape");
    typeInto("length", "3");
    EXPECT_EQ(valueAtPlayhead("a", "length"), model::Value(3.0));

    click(find("add:bursts"));
    click(find("add:bursts"));
    typeInto("bursts.1.count", "12");
    click(find("remove:bursts.0"));
    waitForFrame();
    EXPECT_EQ(particlesOf(window.frameEvaluator().frame(), "a").count(), 12U);

    click(find("row:lifetime")->findChild<QToolButton*>());
    typeInto("lifetime.max", "6");
    EXPECT_EQ(valueAtPlayhead("a", "lifetime"), model::Value(model::Range{1.5, 6}));

    pickNext("parent");
    EXPECT_EQ(object("a").identity.parent, "b");
}

TEST_F(Fields, OneEndOfAKeyedRangePushesTheOther) {
    click(find("row:lifetime")->findChild<QToolButton*>());
    click(find("key:lifetime"));
    typeInto("lifetime.max", "1");
    EXPECT_EQ(valueAtPlayhead("a", "lifetime"), model::Value(model::Range{1, 1}));
}

TEST_F(Fields, AColourIsPickedInADialog) {
    inNextDialog([&](QWidget& dialog) {
        for (QLineEdit* line : dialog.findChildren<QLineEdit*>()) {
            if (line->text().startsWith('#'))
                click(line);
        }
        pressKeys("Ctrl+A");
        type("#ff3300");
        pressKeys("Return");
    });
    click(find("row:color"));
    EXPECT_EQ(valueAtPlayhead("a", "color"), model::Value(image::Color(1, 0.2, 0, 1)));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Fields, WithNothingSelectedTheSceneIsEdited) {
    click(find("Scene settings"));
    typeInto("fps", "23,976");
    EXPECT_EQ(session().settings().frameRate().timeOf(24'000), 1001 * ticksPerSecond);
}

TEST_F(Fields, AColourIsDraggedOutLiveAndEscapePutsItBack) {
    const model::Value before = valueAtPlayhead("a", "color");
    inNextDialog([&](QWidget& dialog) {
        const auto at = [&](const char* name, QPointF share) {
            auto* pad = dialog.findChild<QWidget*>(name);
            return WidgetPoint(pad, {share.x() * pad->width(), share.y() * pad->height()});
        };
        click(at("hue", {0.5, 0.5}));
        drag(at("shade", {0.5, 0.5}), at("shade", {1.2, -0.2}));
        click(at("opacity", {0.25, 0.5}));
        EXPECT_TRUE(
            isNear(valueAtPlayhead("a", "color").as<image::Color>(), {0, 1, 1, 0.25}, 0.02));
        pressKeys("Escape");
    });
    click(find("row:color"));
    EXPECT_EQ(valueAtPlayhead("a", "color"), before);
    EXPECT_EQ(undoSteps(), 0U);
}

} // namespace

} // namespace ember::test
