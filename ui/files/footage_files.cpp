#include "ui/files/footage_files.h"

#include "io/assets/footage_file.h"
#include "io/assets/image_file.h"
#include "io/files/file_reference.h"
#include "kinds/all_authoring.h"
#include "kinds/all_kinds.h"
#include "sim/behaviour.h"

#include <QFileDialog>
#include <fmt/format.h>

namespace ember::ui {
namespace {

QFileInfo fileInfoOf(const std::string& path) {
    return QFileInfo(QString::fromStdString(path));
}

} // namespace

QString footageSourceLabel(FootageSourceType type) {
    constexpr std::array labels{"Image or video…", "Image sequence…", "Folder of photographs…"};
    return QObject::tr(labels.at(static_cast<std::size_t>(type)));
}

QString fileFilter(const QString& title, const std::vector<std::string>& extensions) {
    return title + QString::fromStdString(fmt::format(" (*.{})", fmt::join(extensions, " *.")));
}

std::string chooseFootage(QWidget* parent, FootageSourceType type) {
    if (type == FootageSourceType::Folder)
        return QFileDialog::getExistingDirectory(parent,
                                                 QObject::tr("Choose a folder of photographs"))
            .toStdString();
    const bool isSequence = type == FootageSourceType::Sequence;
    std::vector<std::string> extensions = io::imageExtensions();
    extensions.insert(extensions.end(), io::videoExtensions().begin(), io::videoExtensions().end());
    const std::string path =
        QFileDialog::getOpenFileName(
            parent,
            isSequence ? QObject::tr("Choose any one of its frames")
                       : QObject::tr("Choose an image or a video"),
            {}, fileFilter(QObject::tr("Footage"), extensions) + QObject::tr(";;All files (*)"))
            .toStdString();
    return isSequence ? io::sequencePatternOf(path) : path;
}

void addFootage(Session& session, const std::string& reference) {
    if (reference.empty())
        return;
    const QFileInfo file =
        fileInfoOf(QDir::cleanPath(QString::fromStdString(reference)).toStdString());
    const bool isFirst = session.document().objects().empty();
    model::ObjectId id;
    const auto add = [&](model::Document& document) {
        id = model::addObject(document, kinds::allKinds(),
                              file.isDir() ? model::TemplateRole::StopMotion
                                           : model::TemplateRole::Footage);
        document.modify(id, [&](model::Object& object) {
            object.identity.name = file.fileName().toStdString();
            object.setValue(model::propertyPathsOfType(object, model::ValueType::File).front(),
                            file.filePath().toStdString());
        });
    };

    // Previewing the edit loads the file, which is needed to fit the scene to it.
    session.preview(add);
    if (!session.document().find(id))
        return;
    const std::vector<authoring::Operation> operations =
        kinds::authoringOf(session.document().at(id)).operations();
    const auto fit = std::ranges::find(operations, true, &authoring::Operation::runsOnFirstImport);
    if (model::Document fitted = session.document();
        isFirst && fit != operations.end() && fit->apply(fitted, id, {}))
        session.preview([&](model::Document& document) { document = fitted; });
    session.commit(QObject::tr("Add a layer"));
    session.select({id});
}

void relinkFootage(Session& session, QWidget* parent, const Session::PropertyRef& ref) {
    const QFileInfo missing =
        fileInfoOf(session.document().at(ref.object).value(ref.propertyPath).as<std::string>());
    const std::string found =
        chooseFootage(parent, missing.fileName().contains('#')      ? FootageSourceType::Sequence
                              : ref.propertyPath.path() == "folder" ? FootageSourceType::Folder
                                                                    : FootageSourceType::File);
    if (found.empty())
        return;

    std::vector<PropertyAssignment> assignments;
    for (const model::ObjectPtr& object : session.document().objects()) {
        for (const auto& [propertyPath, key] : model::requiredAssetsOf(*object)) {
            const std::string sibling =
                fileInfoOf(found).dir().filePath(fileInfoOf(key.path).fileName()).toStdString();
            if (key.path == missing.filePath().toStdString())
                assignments.push_back({object->id, propertyPath, found});
            else if (fileInfoOf(key.path).path() == missing.path() &&
                     io::resolveReference(key.path).empty() &&
                     !io::resolveReference(sibling).empty())
                assignments.push_back({object->id, propertyPath, sibling});
        }
    }
    session.previewValues(assignments);
    session.commit(QObject::tr("Relink"));
}

} // namespace ember::ui
