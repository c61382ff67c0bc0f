#include "io/pack/pack.h"
#include "tests/ui/export_fixture.h"
#include "ui/test_drive/test_drive_window.h"

#include <QPushButton>

namespace ember::test {
namespace {

const std::string gunEffect =
    R"lua({"id": "all", "kind": "group", "parameters": {"Size": 1, "Fire": false}},
    {"id": "e", "kind": "emitter", "parent": "all", "rate": 50, "speed": 0, "lifetime": 900, "drivers": {"size": "param('Size')"}},
    {"id": "shot", "kind": "emitter", "parent": "all", "trigger_only": true, "marker": "Fire", "lifetime": 900, "bursts": [{"count": 5}]})lua";

class TestDriving : public Exporting {
protected:
    ui::TestDriveWindow& testDrive() { return *window.findChild<ui::TestDriveWindow*>(); }

    bool waitForParticles(const model::ObjectId& id,
                          const std::function<bool(const sim::InstanceBatch&)>& isDone) {
        return QTest::qWaitFor(
            [&] {
                const sim::Frame& shown = testDrive().frame();
                return shown.find(id) && shown.find(id)->instances &&
                       isDone(particlesOf(shown, id));
            },
            30'000);
    }
};

TEST_F(TestDriving, DraggingAndFiringPlayLiveAndLeaveTheDocumentAlone) {
    open(gunEffect);
    const model::DocumentPtr before = session().committedDocument();
    pressKeys("F5");
    focusOn(testDrive());
    ASSERT_TRUE(waitForParticles("e", [](const auto& particles) { return particles.count() > 0; }));

    auto* view = find<ui::TestDriveView>();
    drag(view, WidgetPoint(view) + QPointF(150, -60));
    const glm::vec3 dragged = view->position();
    EXPECT_GT(glm::length(dragged), 0.5);
    EXPECT_TRUE(waitForParticles("e", [&](const auto& particles) {
        return isNear(particles.positions.back(), dragged, 1e-4);
    }));
    EXPECT_EQ(particlesOf(testDrive().frame()).positions.front(), glm::vec3(0));

    click(find("testDrive.parameters.Fire"));
    EXPECT_TRUE(
        waitForParticles("shot", [](const auto& particles) { return particles.count() == 5; }));
    typeInto("testDrive.parameters.Size", "3");
    EXPECT_TRUE(
        waitForParticles("e", [](const auto& particles) { return particles.sizes.back() == 3; }));

    toggleCheckBox(find("testDrive.emitting"));
    click(find("testDrive.restart"));
    EXPECT_TRUE(
        waitForParticles("e", [](const auto& particles) { return particles.count() == 0; }));
    EXPECT_EQ(session().committedDocument(), before);
    EXPECT_EQ(undoSteps(), 0U);
}

TEST_F(Exporting, AGameEffectIsThePackOfTheCommandLine) {
    open(gunEffect);
    openExport();
    pickFrom(find<QComboBox>("export.format"), "Game effect");
    exportTo(scratch.path("gun/effect.json"));
    runEmberlineOrThrow(
        {"pack", scratch.write("gun.ember.json", sceneText(gunEffect)), "-o", scratch.path("cli")});
    EXPECT_EQ(contentsOf(scratch.path("gun/effect.json")),
              contentsOf(scratch.path("cli/effect.json")));
}

TEST_F(Exporting, WhatAGameCannotPlayIsNamedBeforehand) {
    open(R"({"id": "b", "kind": "body", "name": "Crate"})");
    openExport();
    pickFrom(find<QComboBox>("export.format"), "Game effect");
    EXPECT_FALSE(find("export.start")->isEnabled());
    EXPECT_TRUE(std::ranges::any_of(dialog().findChildren<QLabel*>(), [](const QLabel* label) {
        return label->isVisible() && label->text().contains(R"("Crate" is a )");
    }));
}

} // namespace
} // namespace ember::test
