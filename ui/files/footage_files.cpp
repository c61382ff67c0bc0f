#include "ui/files/footage_files.h"

#include "io/assets/footage_file.h"
#include "io/assets/image_file.h"
#include "io/files/file_reference.h"
#include "kinds/all_authoring.h"
#include "kinds/all_kinds.h"
#include "sim/behaviour.h"

#include <QFileDialog>
#include <fmt/format.h>

namespace ember {
namespace {

QFileInfo infoOf(const std::string& path) {
    return QFileInfo(QString::fromStdString(path));
}

} // namespace

QString labelOf(FootageSort sort) {
    constexpr std::array labels{"Image or video…", "Image sequence…", "Folder of photographs…"};
    return QObject::tr(labels.at(static_cast<std::size_t>(sort)));
}

QString fileFilter(const QString& title, const std::vector<std::string>& extensions) {
    return title + QString::fromStdString(fmt::format(" (*.{})", fmt::join(extensions, " *.")));
}

std::string chooseFootage(QWidget* parent, FootageSort sort) {
    if (sort == FootageSort::Folder)
        return QFileDialog::getExistingDirectory(parent,
                                                 QObject::tr("Choose a folder of photographs"))
            .toStdString();
    const bool isSequence = sort == FootageSort::Sequence;
    std::vector<std::string> extensions = imageExtensions();
    extensions.insert(extensions.end(), videoExtensions().begin(), videoExtensions().end());
    const std::string path =
        QFileDialog::getOpenFileName(
            parent,
            isSequence ? QObject::tr("Choose any one of its frames")
                       : QObject::tr("Choose an image or a video"),
            {}, fileFilter(QObject::tr("Footage"), extensions) + QObject::tr(";;All files (*)"))
            .toStdString();
    return isSequence ? sequenceOf(path) : path;
}

void addFootage(Session& session, const std::string& reference) {
    if (reference.empty())
        return;
    const QFileInfo file = infoOf(QDir::cleanPath(QString::fromStdString(reference)).toStdString());
    const bool isFirst = session.document().objects().empty();
    ObjectId id;
    const auto add = [&](Document& document) {
        id = addObject(document, allKinds(), file.isDir() ? Need::Photographs : Need::Footage);
        document.modify(id, [&](Object& object) {
            object.identity.name = file.fileName().toStdString();
            object.setValue(slotsOfType(object, ValueType::File).front(),
                            file.filePath().toStdString());
        });
    };

    // Previewing the edit loads the file, which is needed to fit the scene to it.
    session.preview(add);
    if (!session.document().find(id))
        return;
    const std::vector<Operation> operations = authoringOf(session.document().at(id)).operations();
    const auto fit = std::ranges::find(operations, true, &Operation::runsOnFirstImport);
    if (Document fitted = session.document();
        isFirst && fit != operations.end() && fit->apply(fitted, id, {}))
        session.preview([&](Document& document) { document = fitted; });
    session.commit(QObject::tr("Add a layer"));
    session.select({id});
}

void relinkFootage(Session& session, QWidget* parent, const Session::Place& place) {
    const QFileInfo lost =
        infoOf(session.document().at(place.object).value(place.slot).as<std::string>());
    const std::string found =
        chooseFootage(parent, lost.fileName().contains('#')   ? FootageSort::Sequence
                              : place.slot.path() == "folder" ? FootageSort::Folder
                                                              : FootageSort::File);
    if (found.empty())
        return;

    std::vector<Assignment> assignments;
    for (const ObjectPtr& object : session.document().objects()) {
        for (const auto& [slot, key] : assetsOf(*object)) {
            const std::string beside =
                infoOf(found).dir().filePath(infoOf(key.path).fileName()).toStdString();
            if (key.path == lost.filePath().toStdString())
                assignments.push_back({object->id, slot, found});
            else if (infoOf(key.path).path() == lost.path() && filesOf(key.path).empty() &&
                     !filesOf(beside).empty())
                assignments.push_back({object->id, slot, beside});
        }
    }
    session.previewValues(assignments);
    session.commit(QObject::tr("Relink"));
}

} // namespace ember
