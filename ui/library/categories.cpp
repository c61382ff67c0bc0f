#include "ui/library/categories.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace ember::ui {

std::vector<SceneCategory> presetCategories() {
    QFile index(":/library.json");
    index.open(QFile::ReadOnly);
    std::vector<SceneCategory> categories;
    for (const auto& listed : QJsonDocument::fromJson(index.readAll()).array()) {
        SceneCategory& category =
            categories.emplace_back(SceneCategory{listed.toObject().value("name").toString(), {}});
        for (const auto& name : listed.toObject().value("presets").toArray())
            category.scenes.push_back(sceneEntryFor(":/presets/" + name.toString() + sceneSuffix));
    }
    return categories;
}

} // namespace ember::ui
