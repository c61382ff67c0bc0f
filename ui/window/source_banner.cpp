#include "ui/window/source_banner.h"

#include "model/named_objects.h"

#include <algorithm>

namespace ember::ui {
namespace {

QString describeEnteredSource(const Session& session) {
    const model::Object* source = session.document().findReferenced(session.enteredSource());
    if (!source)
        return {};
    const auto instances =
        std::ranges::count_if(session.document().objects(), [&](const model::ObjectPtr& object) {
            return model::sourceOf(*object) == source->id;
        });
    const QString name = QString::fromStdString(source->displayName());
    return instances == 1 ? QObject::tr("Editing %1, which one instance plays.").arg(name)
                          : QObject::tr("Editing %1, which %2 instances play.")
                                .arg(name, QString::number(instances));
}

} // namespace

SourceBanner::SourceBanner(Session& session, QWidget* parent) : Banner(parent) {
    connect(&session, &Session::changed, this, [this, &session](Session::Changes changes) {
        const QString text =
            changes & Session::Edited ? describeEnteredSource(session) : announced_;
        if (std::exchange(announced_, text) == text)
            return;
        if (text.isEmpty())
            hide();
        else
            prompt(text,
                   {{QObject::tr("Back to the scene"), [&session] { session.leaveSource(); }}});
    });
}

} // namespace ember::ui
