#pragma once

#include <QString>

#include <vector>

/// What scenes are called, and where the editor keeps them.
namespace ember {

inline const QString sceneSuffix = ".ember.json";
inline const QString backupSuffix = ".bak";

/// Without its folder and its suffixes: "shot.v2".
QString sceneNameOf(const QString& path);

/// A folder of the artist's own data. It may not exist yet.
QString dataFolder(const QString& name);

struct SceneEntry {
    QString title;
    QString path;
};

SceneEntry sceneEntryFor(const QString& path);

/// The scenes compiled in under `assets/FOLDER`.
std::vector<SceneEntry> bundledScenes(const QString& folder);

QString ownPresetFolder();
std::vector<SceneEntry> ownPresets();

} // namespace ember
