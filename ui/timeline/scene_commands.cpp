#include "ui/timeline/scene_commands.h"

#include "kinds/all_authoring.h"
#include "kinds/all_kinds.h"
#include "model/curve_edits.h"
#include "ui/timeline/cut_strip.h"
#include "ui/timeline/waveform_marker_strip.h"
#include "ui/widgets/common_widgets.h"

#include <QInputDialog>
#include <fmt/format.h>

namespace ember::ui {
namespace {

void addMarker(Session& session) {
    std::string name;
    for (int number = 1; name.empty() || std::ranges::count(session.settings().markers, name,
                                                            &model::Marker::name) > 0;
         ++number)
        name = fmt::format("Marker {}", number);
    editSceneSettings(session, QObject::tr("Add marker"), [&](model::SceneSettings& settings) {
        const auto isHere = [&](const model::Marker& marker) {
            return toTicks(marker.time) == session.time();
        };
        if (std::none_of(settings.markers.begin(), settings.markers.end(), isHere))
            settings.markers.push_back({toSeconds(session.time()), name});
    });
}

void jumpToMarker(Session& session, bool forwards) {
    std::set<Ticks> times;
    for (const model::Marker& marker : session.settings().markers)
        times.insert(toTicks(marker.time));
    session.jumpToAdjacentTime(times, forwards);
}

std::size_t keyCountOf(const model::Document& document) {
    std::size_t count = 0;
    for (const auto& [path, channel] : document.scene().channels())
        count += channel.track->keys().size();
    for (const model::ObjectPtr& object : document.objects()) {
        for (const auto& [path, channel] : object->channels())
            count += channel.track->keys().size();
    }
    return count;
}

void promptToRetimeScene(Session& session, QWidget& parent) {
    const auto percent =
        promptForNumber(parent, QObject::tr("Retime the scene"),
                        QObject::tr("New length, in percent of the present one"), 100, 1, 10'000);
    if (!percent)
        return;
    const std::size_t keys = keyCountOf(session.keyedDocument());
    session.edit(QObject::tr("Retime the scene"), [&](model::Document& document) {
        model::retimeScene(document, *percent / 100, session.snapsKeys());
    });
    if (const std::size_t merged = keys - keyCountOf(session.keyedDocument()); merged > 0)
        Q_EMIT session.statusMessage(
            QObject::tr("Keys lost by landing on the same frame as another: %1. "
                        "To keep them, undo and turn off snapping.")
                .arg(merged));
}

} // namespace

void renameMarker(Session& session, std::size_t index, QWidget& parent) {
    bool accepted = false;
    const QString name = QInputDialog::getText(
        &parent, QObject::tr("Marker"), QObject::tr("Name"), QLineEdit::Normal,
        QString::fromStdString(session.settings().markers[index].name), &accepted);
    if (accepted)
        editSceneSettings(session, QObject::tr("Rename marker"),
                          [&](model::SceneSettings& settings) {
                              settings.markers[index].name = name.toStdString();
                          });
}

void removeMarker(Session& session, std::size_t index) {
    editSceneSettings(session, QObject::tr("Remove marker"), [&](model::SceneSettings& settings) {
        settings.markers.erase(settings.markers.begin() + static_cast<std::ptrdiff_t>(index));
    });
}

void addSceneTimeCommands(CommandRegistry& commands, Session& session, QWidget& parent) {
    const auto hasRange = [&] { return session.settings().hasPreviewRange(); };
    const auto addRangeCommand = [&](const QString& text, const QString& shortcut,
                                     void (*change)(model::SceneSettings&, double now)) {
        commands.add("Time", {text, {shortcut}, [=, &session] {
                                  editSceneSettings(session, text,
                                                    [&](model::SceneSettings& settings) {
                                                        change(settings, toSeconds(session.time()));
                                                    });
                              }});
    };
    addRangeCommand(QObject::tr("Start the preview here"), "B",
                    [](model::SceneSettings& settings, double now) {
                        settings.previewStart = now;
                        settings.previewEnd =
                            settings.hasPreviewRange() ? settings.previewEnd : settings.duration;
                    });
    addRangeCommand(
        QObject::tr("End the preview here"), "N", [](model::SceneSettings& settings, double now) {
            settings.previewEnd = now;
            settings.previewStart = settings.hasPreviewRange() ? settings.previewStart : 0;
        });
    commands.add("Time", {QObject::tr("Clear the preview range"),
                          {"Alt+P"},
                          [&] {
                              editSceneSettings(session, QObject::tr("Clear the preview range"),
                                                [](model::SceneSettings& settings) {
                                                    settings.previewStart = settings.previewEnd = 0;
                                                });
                          },
                          {},
                          hasRange});

    commands.menu("Time").addSeparator();
    commands.add("Time", {QObject::tr("Add a cut"), {"Ctrl+B"}, [&] { addCut(session); }});
    commands.add("Time", {QObject::tr("Add a marker"), {"M"}, [&] { addMarker(session); }});
    for (const authoring::Operation& operation :
         kinds::allAuthoring().of(model::sceneKind()).operations()) {
        const QString label = QString::fromStdString(operation.label);
        const auto run = [=, &session] {
            session.tryEdit(label, [&](model::Document& document) {
                return operation.apply(document, model::sceneId,
                                       {&kinds::allKinds(), session.time()});
            });
        };
        commands.add("Time", {label, {}, run})
            ->setStatusTip(QString::fromStdString(operation.help));
    }
    commands.add("Time",
                 {QObject::tr("Next marker"), {"Shift+Up"}, [&] { jumpToMarker(session, true); }});
    commands.add("Time", {QObject::tr("Previous marker"), {"Shift+Down"}, [&] {
                              jumpToMarker(session, false);
                          }});
    commands.menu("Time").addSeparator();
    commands.add("Time", {QObject::tr("Retime the scene…"), {}, [&] {
                              promptToRetimeScene(session, parent);
                          }});
}

} // namespace ember::ui
