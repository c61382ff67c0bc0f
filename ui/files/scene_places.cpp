#include "ui/files/scene_places.h"

#include "core/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace ember {
namespace {

std::vector<SceneEntry> scenesIn(const QDir& folder) {
    std::vector<SceneEntry> scenes;
    for (const QFileInfo& file : folder.entryInfoList({'*' + sceneSuffix}, QDir::Files, QDir::Name))
        scenes.push_back(sceneEntryFor(file.filePath()));
    return scenes;
}

} // namespace

QString sceneNameOf(const QString& path) {
    static const QRegularExpression suffixes(R"((\.ember)?(\.json)?(\.bak)?$)",
                                             QRegularExpression::CaseInsensitiveOption);
    return QFileInfo(path).fileName().remove(suffixes);
}

QString dataFolder(const QString& name) {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/emberline/" +
           name;
}

SceneEntry sceneEntryFor(const QString& path) {
    QString name = sceneNameOf(path);
    if (path.startsWith(':'))
        name = QString::fromStdString(labelFor(name.replace('-', ' ').toStdString()));
    return {name, path};
}

std::vector<SceneEntry> bundledScenes(const QString& folder) {
    return scenesIn(":/" + folder);
}

QString ownPresetFolder() {
    return dataFolder("presets");
}

std::vector<SceneEntry> ownPresets() {
    return scenesIn(ownPresetFolder());
}

} // namespace ember
