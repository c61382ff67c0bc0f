#include "tests/ui/editor_fixture.h"
#include "ui/files/scene_locations.h"
#include "ui/library/categories.h"

#include <QComboBox>
#include <QDir>
#include <QListWidget>

namespace ember::test {
namespace {

class Materials : public Editor {
protected:
    void TearDown() override {
        for (const char* folder : {"materials", "curves"})
            QDir(ui::userDataFolder(folder)).removeRecursively();
    }

    void pickTexture(const QString& path, const QString& words) {
        click(find("pick:" + path));
        type(words);
        pressKeys("Return");
    }
};

TEST_F(Materials, ThePickerFindsATextureAndAPartUnfoldsWithIt) {
    open(R"({"id": "e", "kind": "emitter"})");
    click(rowOf("e"));
    EXPECT_FALSE(window.findChild<QWidget*>("row:material.second_tiling"));

    pickTexture("material.second_texture", "voronoi foam");
    EXPECT_EQ(valueAtPlayhead("e", "material.second_texture"), model::Value("cell-edges"));
    typeInto("material.second_tiling.y", "3");
    EXPECT_EQ(valueAtPlayhead("e", "material.second_tiling"), model::Value(glm::dvec3(1, 3, 0)));

    click(find("key:material.second_tiling"));
    EXPECT_EQ(object("e").channels().size(), 2U);
    for (int i = 0; i < 3; ++i)
        pressKeys("Ctrl+Z");
    EXPECT_EQ(valueAtPlayhead("e", "material.second_texture"), model::Value(""));
}

TEST_F(Materials, AreCopiedBetweenKindsAndSavedForOtherScenes) {
    open(
        R"({"id": "e", "kind": "emitter", "material": {"scroll": [1, 2], "mask_texture": "band"}}, {"id": "b", "kind": "beam"})");
    const model::Value material = valueAtPlayhead("e", "material");
    click(rowOf("e"));
    click(find("transfer:material"));
    chooseFromMenu({"Copy material"});
    click(rowOf("b"));
    click(find("transfer:material"));
    chooseFromMenu({"Paste material"});
    EXPECT_EQ(valueAtPlayhead("b", "material"), material);

    inNextDialog([&](QWidget&) {
        type("../Fast 1.5");
        pressKeys("Return");
    });
    click(find("transfer:material"));
    chooseFromMenu({"Save material as…"});
    open(R"({"id": "t", "kind": "blade_trail"})");
    click(rowOf("t"));
    click(find("transfer:material"));
    chooseFromMenu({"Saved materials", "../Fast 1.5"});
    EXPECT_EQ(valueAtPlayhead("t", "material"), material);
}

TEST_F(Materials, ACurveIsPastedOnlyWhereItFits) {
    open(R"({"id": "e", "kind": "emitter", "size_over_life": [[0, 0], [1, 3]]})");
    click(rowOf("e"));
    const auto choose = [&](const QString& path, const QString& entry) {
        click(find(path), {}, Qt::RightButton);
        chooseFromMenu({entry});
    };
    choose("size_over_life", "Copy curve");
    choose("material.offset_u_over_life", "Paste curve");
    EXPECT_EQ(valueAtPlayhead("e", "material.offset_u_over_life"),
              valueAtPlayhead("e", "size_over_life"));

    choose("opacity_over_life", "Paste curve");
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Materials, TheSwordSlashRecipeGivesItsExample) {
    const auto pickOption = [&](const QString& path, int steps) {
        click(find("row:" + path)->findChild<QComboBox*>());
        for (int i = 0; i < steps; ++i)
            pressKeys("Down");
        pressKeys("Return");
    };
    const auto shapeCurve = [&](const QString& path, const QString& preset) {
        click(find(path), {}, Qt::RightButton);
        chooseFromMenu({preset});
    };
    addFromMenu("Effect mesh");
    pickOption("effect_mesh.shape", 1);
    pickTexture("sprite", "slash");
    pickOption("facing", 3);
    for (const auto& [field, text] :
         std::map<QString, QString>{{"lifetime", "0.5"},
                                    {"size", "4"},
                                    {"brightness", "4"},
                                    {"effect_mesh.arc_sweep", "240"},
                                    {"effect_mesh.width", "0.6"},
                                    {"rotation.x", "35"},
                                    {"rotation.z", "-15"},
                                    {"angle", "120"},
                                    {"spin", "-1200"},
                                    {"material.erosion_softness", "0.2"}})
        typeInto(field, text);
    pickTexture("material.erosion_texture", "streaks");
    shapeCurve("spin_over_life", "Fall");
    shapeCurve("material.erosion_over_life", "Rise");

    model::Object made = object(session().selection().back());
    const model::Object expected =
        sceneFile(sourcePath("assets/examples/simple-slash.ember.json"))->at("slash");
    made.id = expected.id;
    made.identity = expected.identity;
    EXPECT_TRUE(made == expected);
}

TEST_F(Materials, TheLibraryShowsOneCategoryAtATime) {
    click(find("presetCategory"));
    pressKeys("Down");
    pressKeys("Return");

    const QListWidget& list = *find<QListWidget>("presets");
    QStringList shown;
    for (int i = 0; i < list.count(); ++i) {
        if (!list.item(i)->isHidden())
            shown.append(list.item(i)->text());
    }
    EXPECT_EQ(shown.size(), ui::presetCategories().front().scenes.size());
    EXPECT_TRUE(shown.contains("Sword slash"));
}

TEST_F(Materials, EveryPresetIsInOneCategory) {
    QStringList listed;
    for (const ui::SceneCategory& category : ui::presetCategories()) {
        for (const ui::SceneEntry& preset : category.scenes)
            listed.append(preset.path);
    }
    QStringList bundled;
    for (const ui::SceneEntry& preset : ui::bundledScenes("presets"))
        bundled.append(preset.path);
    EXPECT_THAT(listed, testing::UnorderedElementsAreArray(bundled));
}

} // namespace

} // namespace ember::test
