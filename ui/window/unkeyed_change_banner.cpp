#include "ui/window/unkeyed_change_banner.h"

#include "ui/widgets/number_field.h"

namespace ember::ui {

UnkeyedChangeBanner::UnkeyedChangeBanner(Session& session, QWidget* parent) : Banner(parent) {
    connect(&session, &Session::changed, this, [this, &session] {
        const model::UnkeyedChanges& dropped = session.history().droppedUnkeyed();
        if (dropped == announced_)
            return;
        announced_ = dropped;
        if (dropped.empty())
            return hide();
        prompt(QObject::tr("The change to %1 was not keyed, so it has been dropped.")
                   .arg(describeUnkeyedChanges(*session.history().committed(), dropped)),
               {{QObject::tr("Key it"),
                 [&session, dropped] { session.insertKeysForChanges(dropped); }},
                {QObject::tr("Dismiss"), [] {}}});
    });
}

QString describeUnkeyedChanges(const model::Document& document,
                               const model::UnkeyedChanges& changes) {
    const QString frame =
        formatFieldNumber(toSeconds(changes.time) * document.settings().frameRate().perSecond());
    if (changes.values.size() > 1)
        return QObject::tr("%1 values at frame %2").arg(changes.values.size()).arg(frame);
    const model::TrackRef& track = changes.values.begin()->first;
    const model::Object& object = document.at(track.object);
    return QObject::tr("%1 of %2 at frame %3")
        .arg(QString::fromStdString(model::propertyLabelOf(object, track.path)),
             QString::fromStdString(object.displayName()), frame);
}

} // namespace ember::ui
