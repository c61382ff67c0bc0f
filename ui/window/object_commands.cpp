#include "ui/window/object_commands.h"

#include "authoring/reparent.h"
#include "authoring/rotation_mode.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"

#include <QClipboard>
#include <QGuiApplication>

namespace ember {
namespace {

/// Runs an edit that makes objects, and selects them.
void addAndSelect(Session& session, const QString& label,
                  const std::function<ObjectIds(Document&)>& make) {
    ObjectIds made;
    session.edit(label, [&](Document& document) { made = make(document); });
    session.select(made);
}

/// Assigns a new object to each empty scene reference that accepts its kind, such as the camera.
void offerToScene(Document& document, const ObjectId& id) {
    for (const Slot& slot : slotsOfType(document.scene(), ValueType::Reference)) {
        if (document.at(id).kind().hasRole(slot.property().role) &&
            document.scene().value(slot) == Value(""))
            document.modify(sceneId, [&](Object& scene) { scene.setValue(slot, id); });
    }
}

void addStarters(Commands& commands, Session& session) {
    for (const Kind* kind : allKinds().kinds()) {
        for (const Starter& starter : kind->starters) {
            const QString label = QString::fromStdString(starter.label);
            const auto add = [=, &session, &starter] {
                addAndSelect(session, QObject::tr("Add %1").arg(label.toLower()),
                             [&](Document& document) {
                                 const ObjectId id = addObject(document, *kind, starter);
                                 offerToScene(document, id);
                                 return ObjectIds{id};
                             });
            };
            const QString menu =
                kind->family.empty() ? "Add" : "Add/" + QString::fromStdString(kind->family);
            commands.add(menu, {label, {}, add, QString::fromStdString(starter.icon)})
                ->setStatusTip(QString::fromStdString(kind->help));
        }
    }
}

/// The system clipboard receives a scene file, so objects can be pasted into another window or a
/// text editor. A file cannot refer to objects outside it, so the original objects are kept too.
struct Copied {
    QString text;
    std::vector<ObjectPtr> objects;
    std::vector<Link> cutLinks{}; ///< References that Cut broke, for Paste to restore.
};

Copied copySelection(const Session& session) {
    Document loose = session.document();
    reparent(loose, session.selection(), {}, session.time());
    Document copied;
    insertCopies(copied, withDescendants(loose, session.selection()));
    const QString text = QString::fromStdString(writeScene(copied, "/"));
    QGuiApplication::clipboard()->setText(text);
    return {text, withDescendants(session.document(), session.selection())};
}

void paste(Session& session, const Copied& own) {
    const QString text = QGuiApplication::clipboard()->text();
    const Result<Document> copied = readScene(text.toStdString(), allKinds(), "/");
    const auto insert = [&](Document& document) {
        return text == own.text ? insertCopies(document, own.objects, own.cutLinks)
                                : insertCopies(document, copied->objects());
    };
    if (copied)
        addAndSelect(session, QObject::tr("Paste"), insert);
    else
        Q_EMIT session.notice(QObject::tr("The clipboard holds no objects."));
}

void deleteSelection(Session& session, const QString& label) {
    session.edit(label, [&](Document& document) { removeObjects(document, session.selection()); });
}

std::vector<Session::Place> transformPlaces(const Session& session) {
    std::vector<Session::Place> places;
    for (const ObjectId& id : session.selection()) {
        const Object& object = session.document().at(id);
        for (const char* path :
             {"position", rotatesByQuaternion(object) ? "orientation" : "rotation", "scale"})
            places.push_back({id, *Slot::find(object.kind(), path)});
    }
    return places;
}

void addUndoAndRedo(Commands& commands, Session& session) {
    QAction* undo = commands.add("Edit", {QObject::tr("Undo"),
                                          {"Ctrl+Z"},
                                          [&] { session.undo(); },
                                          "undo",
                                          [&] { return session.canUndo(); }});
    QAction* redo =
        commands.add("Edit", {QObject::tr("Redo"),
                              {"Ctrl+Shift+Z", "Ctrl+Y"},
                              [&] { session.redo(); },
                              "redo",
                              [&] { return session.history().redoLabel().has_value(); }});
    QObject::connect(&commands.menu("Edit"), &QMenu::aboutToShow, undo, [undo, redo, &session] {
        const auto what = [](const std::optional<std::string>& label) {
            return QString::fromStdString(label.value_or("")).toLower();
        };
        undo->setText(
            withKeys(QObject::tr("Undo %1").arg(what(session.history().undoLabel())), undo));
        redo->setText(
            withKeys(QObject::tr("Redo %1").arg(what(session.history().redoLabel())), redo));
    });
}

} // namespace

void addObjectCommands(Commands& commands, Session& session) {
    const auto onSelection = [&](const char* menu, const QString& text,
                                 const QStringList& shortcuts, std::function<void()> run) {
        commands.add(menu, {text, shortcuts, std::move(run), {}, [&] {
                                return !session.selection().empty();
                            }});
    };

    addUndoAndRedo(commands, session);
    commands.menu("Edit").addSeparator();
    const auto copied = std::make_shared<Copied>();
    onSelection("Edit", QObject::tr("Cut"), {"Ctrl+X"}, [copied, &session] {
        *copied = copySelection(session);
        copied->cutLinks = linksInto(session.keyed(), copied->objects);
        deleteSelection(session, QObject::tr("Cut"));
    });
    QObject::connect(&session, &Session::changed, &commands, [copied](Session::Changes changes) {
        if (changes & Session::Opened)
            copied->cutLinks.clear();
    });
    onSelection("Edit", QObject::tr("Copy"), {"Ctrl+C"},
                [copied, &session] { *copied = copySelection(session); });
    commands.add("Edit", {QObject::tr("Paste"), {"Ctrl+V"}, [copied, &session] {
                              paste(session, *copied);
                          }});
    onSelection("Edit", QObject::tr("Duplicate"), {"Ctrl+D", "Shift+D"}, [&] {
        addAndSelect(session, QObject::tr("Duplicate"), [&](Document& document) {
            return insertCopies(document, withDescendants(document, session.selection()));
        });
    });
    onSelection("Edit", QObject::tr("Delete"), {"Delete"},
                [&] { deleteSelection(session, QObject::tr("Delete")); });

    commands.menu("Edit").addSeparator();
    commands.add("Edit", {QObject::tr("Select all"), {"Ctrl+A"}, [&] {
                              ObjectIds ids;
                              for (const ObjectPtr& object : session.document().objects())
                                  ids.push_back(object->id);
                              session.select(ids);
                          }});
    commands.add("Edit",
                 {QObject::tr("Scene settings"), {"Alt+A"}, [&] { session.select({}); }, "scene"});
    onSelection("Edit", QObject::tr("Hide or show"), {"H"},
                [&] { session.toggleVisible(session.selection()); });
    onSelection("Edit", QObject::tr("Solo"), {"/"}, [&] {
        for (const ObjectId& id : session.selection())
            session.toggleSolo(id);
    });

    addStarters(commands, session);

    commands.add("Keys", {QObject::tr("Auto-key"),
                          {"Shift+K"},
                          [&] { session.setAutoKey(!session.autoKey()); },
                          "auto-key",
                          {},
                          [&] { return session.autoKey(); }});
    onSelection("Keys", QObject::tr("Key the transform"), {"I"},
                [&] { session.insertKeys(transformPlaces(session)); });
    onSelection("Keys", QObject::tr("Unkey the transform"), {"Alt+I"},
                [&] { session.removeKeys(transformPlaces(session)); });
    commands.menu("Keys").addSeparator();
}

} // namespace ember
