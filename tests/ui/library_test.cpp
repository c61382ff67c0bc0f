#include "io/assets/image_file.h"
#include "tests/support/exports.h"
#include "tests/support/images.h"
#include "tests/ui/editor_fixture.h"
#include "ui/library/preset_renderer.h"
#include "ui/library/presets.h"

#include <QDir>
#include <QDropEvent>
#include <QMimeData>
#include <QStatusBar>

#include <filesystem>

namespace ember::test {
namespace {

class LibraryPanel : public Editor {
protected:
    void TearDown() override { QDir(ui::userPresetFolder()).removeRecursively(); }

    QStringList searchFor(const QString& words) {
        click(find("presetSearch"));
        pressKeys("Ctrl+A");
        type(words);
        QStringList titles;
        for (int i = 0; i < list().count(); ++i) {
            if (!list().item(i)->isHidden())
                titles.append(list().item(i)->text());
        }
        return titles;
    }

    WidgetPoint tileOf(const QString& title) {
        searchFor(title);
        const QListWidgetItem* tile = list().findItems(title, Qt::MatchExactly).at(0);
        list().scrollToItem(tile);
        return {list().viewport(), list().visualItemRect(tile).center()};
    }

    auto countOf(const char* kind) {
        return std::count_if(
            document().objects().begin(), document().objects().end(),
            [&](const model::ObjectPtr& each) { return each->kind().key == kind; });
    }

    QListWidget& list() { return *find<QListWidget>("presets"); }
};

TEST_F(LibraryPanel, SearchesNamesAndTags) {
    EXPECT_GE(list().count(), 30);
    EXPECT_EQ(searchFor("WEATHER flakes"), QStringList{"Snow"});
    EXPECT_THAT(searchFor("water"), testing::IsSupersetOf({"Fountain", "Rain", "Waterfall"}));
    EXPECT_THAT(searchFor("zzz"), testing::IsEmpty());
}

TEST_F(LibraryPanel, ShowsAThumbnailAndPlaysAPreviewOnHover) {
    const WidgetPoint tile = tileOf("Campfire");
    const auto isFiery = [](const QImage& image) {
        const QColor middle = image.pixelColor(image.width() / 2, image.height() * 6 / 11);
        return middle.red() > 200 && middle.red() > middle.blue() + 20;
    };
    const QRect thumbnailRect(tile.point.toPoint() - QPoint(52, 49), QSize(104, 78));
    EXPECT_TRUE(QTest::qWaitFor([&] { return isFiery(tile.widget->grab(thumbnailRect).toImage()); },
                                60'000));

    hover(tile);
    auto* preview = window.findChild<QWidget*>("presetPreview");
    ASSERT_TRUE(QTest::qWaitFor([&] { return preview->isVisible(); }));
    std::vector<QImage> seen;
    EXPECT_TRUE(QTest::qWaitFor(
        [&] {
            if (const QImage now = preview->grab().toImage(); seen.empty() || seen.back() != now)
                seen.push_back(now);
            return seen.size() > 3;
        },
        60'000));
    hover(&viewport());
    EXPECT_FALSE(preview->isVisible());
}

TEST(PresetThumbnail, IsMadeAfterAPreviewThatInterruptedIt) {
    const ScratchDir scratch;
    const auto copyOf = [&](const std::string& name) {
        return QString::fromStdString(
            scratch.write(name, contentsOf(sourcePath("assets/presets/" + name))));
    };
    const QString slow = copyOf("chimney.ember.json");
    const QString quick = copyOf("campfire.ember.json");
    std::map<QString, QImage> thumbnails;
    const QObject receiver;
    ui::PresetRenderer renderer;
    QObject::connect(&renderer, &ui::PresetRenderer::thumbnailReady, &receiver,
                     [&](const QString& path, const QImage& image) { thumbnails[path] = image; });

    // The latest request is served first, so the slow one begins when the quick one is ready.
    renderer.requestThumbnail(slow);
    renderer.requestThumbnail(quick);
    ASSERT_TRUE(QTest::qWaitFor([&] { return thumbnails.contains(quick); }, 600'000));
    renderer.requestPreview(scratch.path("missing.ember.json").c_str());
    ASSERT_TRUE(QTest::qWaitFor([&] { return thumbnails.contains(slow); }, 600'000));
    EXPECT_EQ(thumbnails[slow].size(), ui::PresetRenderer::thumbnailSize);
}

TEST_F(LibraryPanel, PresetsShareTheScenesGravityAndFloorAndKeepTheirOwnForces) {
    open("");
    doubleClick(tileOf("Rain"));
    const std::uint64_t alone =
        sim::hashOf(*frameAt(model::publish(document()), 0.5).find("splash"));
    doubleClick(tileOf("Snow"));
    EXPECT_EQ(sim::hashOf(*frameAt(model::publish(document()), 0.5).find("splash")), alone);
    EXPECT_EQ(undoSteps(), 2U);
    EXPECT_EQ(countOf("gravity"), 1);
    EXPECT_EQ(countOf("shape"), 1);
    EXPECT_EQ(countOf("camera"), 0);
}

TEST_F(LibraryPanel, NoPresetChangesHowTheScenesOwnObjectsMove) {
    open(
        R"({"id": "e", "kind": "emitter", "rate": 30, "speed": 6, "spread": 180, "position": [0, 0.5, 0]},
        {"id": "b", "kind": "body", "position": [0, 0.6, 0], "velocity": [0.5, -1, 0]},
        {"id": "f", "kind": "flock", "count": 5, "behaviours": [{"type": "flee", "tag": "fire"}]},
        {"id": "p", "kind": "plant"})");
    const sim::Frame before = frameAt(session().snapshot(), 0.3);
    for (const ui::SceneEntry& preset : ui::bundledScenes("presets")) {
        ui::addPreset(session(), preset.path, glm::dvec3(0), false);
        ASSERT_GT(document().objects().size(), 4U) << preset.title.toStdString();
        const sim::Frame after = frameAt(session().snapshot(), 0.3);
        for (const sim::FrameObject& own : before.objects)
            EXPECT_EQ(sim::hashOf(*after.find(own.id)), sim::hashOf(own))
                << preset.title.toStdString() << ' ' << own.id;
        session().undo();
    }
}

TEST_F(LibraryPanel, AnIsolatedPresetStillHasItsOwnGravityAndFloor) {
    open(R"({"id": "e", "kind": "emitter", "rate": 9})");
    doubleClick(tileOf("Rain"));
    EXPECT_TRUE(object("rain").identity.isolated);
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(),
                testing::HasSubstr("It is isolated"));
    EXPECT_EQ(particlesAt(session().snapshot(), 0.5, "splash").positions,
              particlesAt(sceneFile(presetFile("rain")), 0.5, "splash").positions);
}

TEST_F(LibraryPanel, AnEmptySceneTakesAPresetsLightAndSaysSo) {
    open("");
    doubleClick(tileOf("Smoke column"));
    const model::DocumentPtr preset = sceneFile(presetFile("smoke-column"));
    sim::Frame expected = frameAt(preset, 1);
    std::erase_if(expected.objects,
                  [](const sim::FrameObject& each) { return static_cast<bool>(each.lens); });
    EXPECT_EQ(sim::hashOf(frameAt(session().snapshot(), 1)), sim::hashOf(expected));
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(),
                testing::HasSubstr("environment, background"));
    doubleClick(tileOf("Campfire"));
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(),
                testing::HasSubstr("adds light to the whole scene"));
}

TEST_F(LibraryPanel, AUserPresetIncludesItsFiles) {
    saveSolidColorImage(scratch, "cat.png", {9, 99, 199, 255});
    open(R"({"id": "e", "kind": "emitter", "sprite": "cat.png"})");
    click(rowOf("e"));
    ASSERT_TRUE(ui::saveUserPreset(session(), "Cats"));
    std::filesystem::remove(scratch.path("cat.png"));
    std::filesystem::copy(ui::userPresetFolder().toStdString(), scratch.path("moved"),
                          std::filesystem::copy_options::recursive);
    QDir(ui::userPresetFolder()).removeRecursively();
    const sim::InstanceBatch cats =
        particlesAt(sceneFile(scratch.path("moved/Cats.ember.json")), 0);
    EXPECT_EQ(glm::ivec4(cats.material.texture.sheet->at(0, 0)), glm::ivec4(9, 99, 199, 255));
}

TEST_F(LibraryPanel, ADroppedPresetLandsUnderThePointer) {
    open("");
    searchFor("Torch");
    const QModelIndex torch =
        list().indexFromItem(list().findItems("Torch", Qt::MatchExactly).at(0));
    const std::unique_ptr<QMimeData> dragged(list().model()->mimeData({torch}));
    drop(*dragged, inViewport({2, 0, 1}));
    EXPECT_TRUE(isNear(object("torch").transform.position, {2, 0, 1}, 0.05));
    EXPECT_EQ(session().selection(), model::ObjectIds{"torch"});
    pressKeys("Ctrl+Z");
    EXPECT_THAT(document().objects(), testing::IsEmpty());
}

TEST_F(LibraryPanel, AUserPresetIsSavedWithItsDependencies) {
    open(
        R"({"id": "e", "kind": "emitter", "rate": 9, "spawns": [{"emitter": "pop"}]}, {"id": "pop", "kind": "emitter"},
        {"id": "g", "kind": "gravity"}, {"id": "prop", "kind": "shape"})");
    const std::uint64_t before = sim::hashOf(*frameAt(model::publish(document()), 3).find("pop"));
    click(rowOf("e"));
    inNextDialog([&](QWidget&) {
        type("<b>Mine/2");
        pressKeys("Return");
    });
    chooseFromMenuBar({"File", "Save the selection to the Library…"});

    open("");
    doubleClick(tileOf("<b>Mine-2"));
    EXPECT_EQ(document().objects().size(), 3U);
    EXPECT_EQ(sim::hashOf(*frameAt(model::publish(document()), 3).find("pop")), before);
}

TEST_F(LibraryPanel, AnEmitterFileIsImportedWithAListOfWhatWasLost) {
    open("");
    const std::string path =
        scratch.write("puff.pex", "<c><maxParticles value='40'/><particleLifeSpan value='1'/>"
                                  "<duration value='-1'/><wobble value='2'/></c>");
    QString warning;
    inNextDialog([&](QWidget& dialog) {
        for (const QLabel* label : dialog.findChildren<QLabel*>())
            warning += label->text();
        pressKeys("Return");
    });
    QMimeData dragged;
    dragged.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
    drop(dragged, inViewport({0, 0, 0}));
    EXPECT_TRUE(QTest::qWaitFor([&] { return warning.contains("wobble"); }));
    EXPECT_EQ(particlesAt(model::publish(document()), 0.5, "emitter").count(), 20U);
}

TEST_F(LibraryPanel, AMeshFileIsImportedAsAShape) {
    answerFileDialog(scratch.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    pressKeys("Ctrl+I");
    waitForFrame();
    EXPECT_EQ(
        frameAt(model::publish(document()), 0).find("mesh")->surfaces.at(0).mesh->triangleCount(),
        1U);
}

} // namespace
} // namespace ember::test
