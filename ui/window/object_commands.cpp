#include "ui/window/object_commands.h"

#include "authoring/effect_edits.h"
#include "authoring/reparent.h"
#include "authoring/rotation_mode.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "model/named_objects.h"
#include "ui/posing/pose_edits.h"

#include <QClipboard>
#include <QGuiApplication>

namespace ember::ui {
namespace {

/// Runs an edit that makes objects, and selects them.
void addAndSelect(Session& session, const QString& label,
                  const std::function<model::ObjectIds(model::Document&)>& make) {
    model::ObjectIds made;
    session.edit(label, [&](model::Document& document) { made = make(document); });
    session.select(made);
}

/// Assigns a new object to each empty scene reference that accepts its kind, such as the camera.
void fillEmptySceneReferences(model::Document& document, const model::ObjectId& id) {
    for (const model::PropertyPath& propertyPath :
         model::propertyPathsOfType(document.scene(), model::ValueType::Reference)) {
        if (document.at(id).kind().hasRole(propertyPath.property().role) &&
            document.scene().value(propertyPath) == model::Value(""))
            document.modify(model::sceneId,
                            [&](model::Object& scene) { scene.setValue(propertyPath, id); });
    }
}

void addObjectTemplateCommands(CommandRegistry& commands, Session& session) {
    for (const model::Kind* kind : kinds::allKinds().kinds()) {
        for (const model::ObjectTemplate& objectTemplate : kind->templates) {
            const QString label = QString::fromStdString(objectTemplate.label);
            const auto add = [=, &session, &objectTemplate] {
                addAndSelect(session, QObject::tr("Add %1").arg(label.toLower()),
                             [&](model::Document& document) {
                                 const model::ObjectId id =
                                     model::addObject(document, *kind, objectTemplate);
                                 fillEmptySceneReferences(document, id);
                                 return model::ObjectIds{id};
                             });
            };
            const QString menu = kind->menuCategory.empty()
                                     ? "Add"
                                     : "Add/" + QString::fromStdString(kind->menuCategory);
            commands.add(menu, {label, {}, add, QString::fromStdString(objectTemplate.icon)})
                ->setStatusTip(QString::fromStdString(kind->help));
        }
    }
}

/// The system clipboard receives a scene file, so objects can be pasted into another window or a
/// text editor. A file cannot refer to objects outside it, so the original objects are kept too.
struct ObjectClipboard {
    QString text;
    std::vector<model::ObjectPtr> objects;
    std::vector<model::ObjectReference>
        cutLinks{}; ///< References that Cut broke, for Paste to restore.
};

ObjectClipboard copySelection(const Session& session) {
    model::Document unparented = session.document();
    authoring::reparent(unparented, session.selection(), {}, session.time(),
                        session.posedDocument()->simulatedPoses());
    model::Document copied;
    model::insertCopies(copied, model::withDescendants(unparented, session.selection()));
    const QString text = QString::fromStdString(io::writeScene(copied, "/"));
    QGuiApplication::clipboard()->setText(text);
    return {text, model::withDescendants(session.document(), session.selection())};
}

void pasteObjects(Session& session, const ObjectClipboard& clipboard) {
    const QString text = QGuiApplication::clipboard()->text();
    const Result<model::Document> copied =
        io::readScene(text.toStdString(), kinds::allKinds(), "/");
    const auto insert = [&](model::Document& document) {
        return text == clipboard.text
                   ? model::insertCopies(document, clipboard.objects, clipboard.cutLinks)
                   : model::insertCopies(document, copied->objects());
    };
    if (copied)
        addAndSelect(session, QObject::tr("Paste"), insert);
    else
        Q_EMIT session.statusMessage(QObject::tr("The clipboard holds no objects."));
}

void deleteSelection(Session& session, const QString& label) {
    session.edit(label, [&](model::Document& document) {
        model::removeObjects(document, session.selection());
    });
}

std::vector<Session::PropertyRef> selectedTransformProperties(const Session& session) {
    std::vector<Session::PropertyRef> properties;
    for (const model::ObjectId& id : session.selection()) {
        const model::Object& object = session.document().at(id);
        for (const char* path :
             {"position", authoring::rotatesByQuaternion(object) ? "orientation" : "rotation",
              "scale"})
            properties.push_back({id, *model::PropertyPath::find(object.kind(), path)});
    }
    return properties;
}

void addUndoAndRedo(CommandRegistry& commands, Session& session) {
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
        undo->setText(withShortcutText(
            QObject::tr("Undo %1").arg(what(session.history().undoLabel())), undo));
        redo->setText(withShortcutText(
            QObject::tr("Redo %1").arg(what(session.history().redoLabel())), redo));
    });
}

void makeEffectOfSelection(Session& session) {
    model::ObjectId instance;
    const bool isMade =
        session.tryEdit(QObject::tr("Make effect"), [&](model::Document& document) -> Result<> {
            const Result<model::ObjectId> made =
                authoring::makeEffect(document, kinds::allKinds(), session.selection());
            if (!made)
                return made.error();
            instance = *made;
            return {};
        });
    if (!isMade)
        return;
    session.select({instance});
    Q_EMIT session.statusMessage(
        QObject::tr("Duplicate it for more instances. Double-click one to edit their source."));
}

void addEffectCommands(CommandRegistry& commands, Session& session) {
    const auto hasSource = [&] {
        return model::findSourceRoot(session.document(),
                                     session.document().at(session.focus().object)) != nullptr;
    };
    commands.menu("Edit").addSeparator();
    commands.add("Edit", {QObject::tr("Make effect"),
                          {"Ctrl+Shift+E"},
                          [&] { makeEffectOfSelection(session); },
                          "effect",
                          [&] { return !session.selection().empty(); }});
    commands.add("Edit", {QObject::tr("Edit the source"),
                          {},
                          [&] { session.enterSource(session.focus().object); },
                          {},
                          hasSource});
}

} // namespace

void addObjectCommands(CommandRegistry& commands, Session& session) {
    const auto onSelection = [&](const char* menu, const QString& text,
                                 const QStringList& shortcuts, std::function<void()> run) {
        commands.add(menu, {text, shortcuts, std::move(run), {}, [&] {
                                return !session.selection().empty();
                            }});
    };

    addUndoAndRedo(commands, session);
    commands.menu("Edit").addSeparator();
    const auto copied = std::make_shared<ObjectClipboard>();
    onSelection("Edit", QObject::tr("Cut"), {"Ctrl+X"}, [copied, &session] {
        *copied = copySelection(session);
        copied->cutLinks = model::findReferencesInto(session.keyedDocument(), copied->objects);
        deleteSelection(session, QObject::tr("Cut"));
    });
    QObject::connect(&session, &Session::changed, &commands, [copied](Session::Changes changes) {
        if (changes & Session::Opened)
            copied->cutLinks.clear();
    });
    onSelection("Edit", QObject::tr("Copy"), {"Ctrl+C"},
                [copied, &session] { *copied = copySelection(session); });
    commands.add("Edit", {QObject::tr("Paste"), {"Ctrl+V"}, [copied, &session] {
                              pasteObjects(session, *copied);
                          }});
    onSelection("Edit", QObject::tr("Duplicate"), {"Ctrl+D", "Shift+D"}, [&] {
        addAndSelect(session, QObject::tr("Duplicate"), [&](model::Document& document) {
            return model::insertCopies(document,
                                       model::withDescendants(document, session.selection()));
        });
    });
    onSelection("Edit", QObject::tr("Delete"), {"Delete"},
                [&] { deleteSelection(session, QObject::tr("Delete")); });

    commands.menu("Edit").addSeparator();
    commands.add("Edit", {QObject::tr("Select all"), {"Ctrl+A"}, [&] {
                              model::ObjectIds ids;
                              for (const model::ObjectPtr& object : session.document().objects())
                                  ids.push_back(object->id);
                              session.select(ids);
                          }});
    commands.add("Edit", {QObject::tr("Deselect all"), {"Alt+A"}, [&] { session.select({}); }});
    commands.add("Edit", {QObject::tr("Scene settings"), {}, [&] { session.select({}); }, "scene"});
    onSelection("Edit", QObject::tr("Hide or show"), {"H"},
                [&] { session.toggleVisible(session.selection()); });
    onSelection("Edit", QObject::tr("Solo"), {"/"}, [&] {
        for (const model::ObjectId& id : session.selection())
            session.toggleSolo(id);
    });

    addEffectCommands(commands, session);
    addObjectTemplateCommands(commands, session);

    commands.add("Keys", {QObject::tr("Auto-key"),
                          {"Shift+K"},
                          [&] { session.setAutoKey(!session.autoKey()); },
                          "auto-key",
                          {},
                          [&] { return session.autoKey(); }});
    onSelection("Keys", QObject::tr("Key the transform"), {"I"}, [&] {
        if (const auto posed = PosedObject::of(session); posed && !session.selectedJoints().empty())
            posed->insertKeys(session.selectedJoints());
        else
            session.insertKeys(selectedTransformProperties(session));
    });
    onSelection("Keys", QObject::tr("Unkey the transform"), {"Alt+I"}, [&] {
        if (const auto posed = PosedObject::of(session); posed && !session.selectedJoints().empty())
            posed->removeKeys(session.selectedJoints());
        else
            session.removeKeys(selectedTransformProperties(session));
    });
    commands.menu("Keys").addSeparator();
}

} // namespace ember::ui
