#include "ui/files/scene_locations.h"

#include "core/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace ember::ui {
namespace {

std::vector<SceneEntry> listScenesIn(const QDir& folder) {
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

QString userDataFolder(const QString& name) {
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
    return listScenesIn(":/" + folder);
}

QString userPresetFolder() {
    return userDataFolder("presets");
}

std::vector<SceneEntry> userPresets() {
    return listScenesIn(userPresetFolder());
}

} // namespace ember::ui
