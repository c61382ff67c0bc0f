#include "ui/window/unkeyed_notice.h"

#include "ui/widgets/number_field.h"

namespace ember {

UnkeyedNotice::UnkeyedNotice(Session& session, QWidget* parent) : Banner(parent) {
    connect(&session, &Session::changed, this, [this, &session] {
        const UnkeyedChanges& dropped = session.history().dropped();
        if (dropped == announced_)
            return;
        announced_ = dropped;
        if (dropped.empty())
            return hide();
        ask(QObject::tr("The change to %1 was not keyed, so it has been dropped.")
                .arg(describeUnkeyed(*session.history().settled(), dropped)),
            {{QObject::tr("Key it"), [&session, dropped] { session.keyChanges(dropped); }},
             {QObject::tr("Dismiss"), [] {}}});
    });
}

QString describeUnkeyed(const Document& document, const UnkeyedChanges& changes) {
    const QString frame =
        numberText(toSeconds(changes.time) * document.settings().frames().perSecond());
    if (changes.values.size() > 1)
        return QObject::tr("%1 values at frame %2").arg(changes.values.size()).arg(frame);
    const TrackRef& track = changes.values.begin()->first;
    const Object& object = document.at(track.object);
    return QObject::tr("%1 of %2 at frame %3")
        .arg(QString::fromStdString(labelIn(object, track.path)),
             QString::fromStdString(object.displayName()), frame);
}

} // namespace ember
