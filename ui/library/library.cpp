#include "ui/library/library.h"

#include "core/text.h"
#include "io/scene_file.h"
#include "kinds/all_kinds.h"
#include "sim/behaviour.h"
#include "ui/theme/theme.h"

#include <QDir>

namespace ember {
namespace {

bool providesAnything(const Object& object) {
    return std::any_of(allCapabilities.begin(), allCapabilities.end(), [&](Capability capability) {
        return behaviourOf(object).provides(object, capability);
    });
}

/// Forces add up, so a preset's gravity or floor is left out where the scene has its own.
bool isSuppliedBy(const Document& document, const Object& object) {
    return providesAnything(object) &&
           std::any_of(document.objects().begin(), document.objects().end(),
                       [&](const ObjectPtr& other) {
                           return &other->kind() == &object.kind() && providesAnything(*other);
                       });
}

} // namespace

std::vector<std::pair<QString, std::string>> bundledScenes(const QString& folder) {
    std::vector<std::pair<QString, std::string>> scenes;
    for (const QFileInfo& file :
         QDir(":/" + folder).entryInfoList({"*.ember.json"}, QDir::Files, QDir::Name)) {
        const std::string title = labelFor(file.baseName().replace('-', ' ').toStdString());
        scenes.emplace_back(QString::fromStdString(title), file.filePath().toStdString());
    }
    return scenes;
}

Library::Library(Session& session) : session_(session) {
    setFocusPolicy(Qt::NoFocus);
    setSelectionMode(NoSelection);
    setIconSize({theme::iconSize, theme::iconSize});
    setViewportMargins(theme::gap, 0, theme::gap, 0);
    for (const auto& [title, path] : bundledScenes("presets")) {
        auto* item = new QListWidgetItem(theme::icon("emitter"), title, this);
        item->setData(Qt::UserRole, QString::fromStdString(path));
        item->setToolTip(tr("Double-click to add to the scene"));
    }
    connect(this, &QListWidget::itemDoubleClicked, this,
            [this](const QListWidgetItem* item) { addPreset(*item); });
}

void Library::addPreset(const QListWidgetItem& item) {
    const Result<Document> preset =
        loadScene(item.data(Qt::UserRole).toString().toStdString(), allKinds());
    if (!preset) {
        Q_EMIT session_.notice(QString::fromStdString(preset.error().describe()));
        return;
    }

    std::vector<ObjectPtr> objects = preset->objects();
    std::erase_if(objects, [&](const ObjectPtr& object) {
        return object->id == preset->settings().camera ||
               isSuppliedBy(session_.document(), *object);
    });
    ObjectIds added;
    session_.edit(tr("Add %1").arg(item.text().toLower()),
                  [&](Document& document) { added = insertCopies(document, objects); });
    if (!added.empty())
        session_.select({added.front()});
}

} // namespace ember
