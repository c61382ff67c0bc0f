#pragma once

#include <QString>

#include <vector>

/// Scene file names, and the folders where the editor keeps scenes.
namespace ember::ui {

inline const QString sceneSuffix = ".ember.json";
inline const QString backupSuffix = ".bak";

/// The file name without its folder or scene suffixes, such as "shot.v2".
QString sceneNameOf(const QString& path);

/// A subfolder of the user's data folder. It may not exist yet.
QString userDataFolder(const QString& name);

/// A scene file, with the title that menus and thumbnails show for it.
struct SceneEntry {
    QString title;
    QString path;
};

SceneEntry sceneEntryFor(const QString& path);

/// The scenes compiled in under `assets/FOLDER`.
std::vector<SceneEntry> bundledScenes(const QString& folder);

QString userPresetFolder();
std::vector<SceneEntry> userPresets();

} // namespace ember::ui
