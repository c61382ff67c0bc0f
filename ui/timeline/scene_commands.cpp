#include "ui/timeline/scene_commands.h"

#include "model/curve_edits.h"
#include "ui/timeline/scene_strip.h"
#include "ui/widgets/small_widgets.h"

#include <QInputDialog>
#include <fmt/format.h>

namespace ember {
namespace {

void addMarker(Session& session) {
    const std::int64_t frame = session.settings().frames().indexAt(session.time());
    editSettings(session, QObject::tr("Add marker"), [&](SceneSettings& settings) {
        const auto isHere = [&](const Marker& marker) {
            return toTicks(marker.time) == session.time();
        };
        if (settings.markers.size() < longestList &&
            std::none_of(settings.markers.begin(), settings.markers.end(), isHere))
            settings.markers.push_back({toSeconds(session.time()), fmt::format("F{}", frame)});
    });
}

void jumpToMarker(Session& session, bool forwards) {
    std::set<Ticks> times;
    for (const Marker& marker : session.settings().markers)
        times.insert(toTicks(marker.time));
    session.jumpAmong(times, forwards);
}

std::size_t keyCountOf(const Document& document) {
    std::size_t count = 0;
    for (const ObjectPtr& object : document.objects()) {
        for (const auto& [path, channel] : object->channels())
            count += channel.track->keys().size();
    }
    return count;
}

void askToRetime(Session& session, QWidget& parent) {
    const auto percent =
        askNumber(parent, QObject::tr("Retime the scene"),
                  QObject::tr("New length, in percent of the present one"), 100, 1, 10'000);
    if (!percent)
        return;
    const std::size_t keys = keyCountOf(session.keyed());
    session.edit(QObject::tr("Retime the scene"), [&](Document& document) {
        retimeScene(document, *percent / 100, session.snapsKeys());
    });
    if (const std::size_t merged = keys - keyCountOf(session.keyed()); merged > 0)
        Q_EMIT session.notice(QObject::tr("Keys lost by landing on the same frame as another: %1. "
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
        editSettings(session, QObject::tr("Rename marker"), [&](SceneSettings& settings) {
            settings.markers[index].name = name.toStdString();
        });
}

void removeMarker(Session& session, std::size_t index) {
    editSettings(session, QObject::tr("Remove marker"), [&](SceneSettings& settings) {
        settings.markers.erase(settings.markers.begin() + static_cast<long>(index));
    });
}

void addSceneTimeCommands(Commands& commands, Session& session, QWidget& parent) {
    const auto hasRange = [&] { return session.settings().hasPreviewRange(); };
    const auto addRangeCommand = [&](const QString& text, const QString& shortcut,
                                     void (*change)(SceneSettings&, double now)) {
        commands.add("Time", {text, {shortcut}, [=, &session] {
                                  editSettings(session, text, [&](SceneSettings& settings) {
                                      change(settings, toSeconds(session.time()));
                                  });
                              }});
    };
    addRangeCommand(QObject::tr("Start the preview here"), "B",
                    [](SceneSettings& settings, double now) {
                        settings.previewStart = now;
                        settings.previewEnd =
                            settings.hasPreviewRange() ? settings.previewEnd : settings.duration;
                    });
    addRangeCommand(
        QObject::tr("End the preview here"), "N", [](SceneSettings& settings, double now) {
            settings.previewEnd = now;
            settings.previewStart = settings.hasPreviewRange() ? settings.previewStart : 0;
        });
    commands.add("Time", {QObject::tr("Clear the preview range"),
                          {"Alt+P"},
                          [&] {
                              editSettings(session, QObject::tr("Clear the preview range"),
                                           [](SceneSettings& settings) {
                                               settings.previewStart = settings.previewEnd = 0;
                                           });
                          },
                          {},
                          hasRange});

    commands.menu("Time").addSeparator();
    commands.add("Time", {QObject::tr("Add a marker"), {"M"}, [&] { addMarker(session); }});
    commands.add("Time",
                 {QObject::tr("Next marker"), {"Shift+Up"}, [&] { jumpToMarker(session, true); }});
    commands.add("Time", {QObject::tr("Previous marker"), {"Shift+Down"}, [&] {
                              jumpToMarker(session, false);
                          }});
    commands.menu("Time").addSeparator();
    commands.add("Time",
                 {QObject::tr("Retime the scene…"), {}, [&] { askToRetime(session, parent); }});
}

} // namespace ember
