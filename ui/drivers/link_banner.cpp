#include "ui/drivers/link_banner.h"

#include "ui/drivers/driver_dialog.h"
#include "ui/inspector/property_row.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMouseEvent>

namespace ember::ui {
namespace {

/// Rounded for display. It is 0 for anything but a number or a range.
double numberAtPlayhead(const Session& session, const Session::PropertyRef& property) {
    const model::PropertyPath& path = property.propertyPath;
    const model::ValueType type =
        path.component() ? model::ValueType::Number : path.property().type;
    if (type != model::ValueType::Number && type != model::ValueType::Integer &&
        type != model::ValueType::Range)
        return 0;
    const model::Value value =
        session.resolved()->at(property.object).evaluatedValueAt(path, session.time());
    return std::round(1000 * (type == model::ValueType::Range ? value.as<model::Range>().lerp(0.5)
                                                              : value.as<double>())) /
           1000;
}

} // namespace

LinkBanner::LinkBanner(Session& session, QWidget* parent) : Banner(parent), session_(session) {
    connect(&session, &Session::linkRequested, this, &LinkBanner::beginLink);
    connect(&session, &Session::driverEditRequested, this,
            [this](std::vector<Session::PropertyRef> targets) {
                const model::Object& object = session_.document().at(targets.back().object);
                const std::optional<std::string> driver =
                    model::findDriverOn(object, targets.back().propertyPath);
                if (const Result<model::PropertyPath> driven =
                        driver ? model::findNamedPath(object, *driver) : Error{};
                    driven && driven->path() != targets.back().propertyPath.path())
                    targets = {{object.id, *driven}};
                openDialog(targets, driver
                                        ? QString::fromStdString(object.drivers.at(*driver))
                                        : DriverRecipe{.blend = DriverRecipe::Blend::Add}.toCode());
            });

    // An edit could remove the targets.
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Edited)
            endLink();
    });
}

bool LinkBanner::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        endLink();
        return true;
    }
    if (event->type() != QEvent::MouseButtonPress)
        return false;

    const PropertyRow* row = nullptr;
    for (QObject* ancestor = watched; ancestor && !row; ancestor = ancestor->parent())
        row = qobject_cast<PropertyRow*>(ancestor);
    if (!row)
        return false;
    const std::vector<Session::PropertyRef> sources =
        row->bindingAt(
               row->mapFromGlobal(static_cast<QMouseEvent*>(event)->globalPosition().toPoint()))
            .propertyRefs();
    if (!sources.empty())
        linkTo(sources.back());
    return true;
}

void LinkBanner::beginLink(const std::vector<Session::PropertyRef>& targets) {
    targets_ = targets;
    const QString label = QString::fromStdString(model::propertyLabelOf(
        session_.document().at(targets.back().object), targets.back().propertyPath));
    prompt(tr("Click the property that should drive %1. To use another object's, select that "
              "object first.")
               .arg(label),
           {{tr("Cancel"), [this] { endLink(); }}});
    qApp->installEventFilter(this);
}

void LinkBanner::endLink() {
    if (std::exchange(targets_, {}).empty())
        return;
    qApp->removeEventFilter(this);
    hide();
}

void LinkBanner::linkTo(const Session::PropertyRef& source) {
    const std::vector<Session::PropertyRef> targets = targets_;
    endLink();

    // The mapping starts out keeping the present value, unless the two are in the same unit.
    DriverRecipe recipe{DriverRecipe::Input::Property,
                        {QString::fromStdString(model::addressOf(
                            session_.document().at(source.object), source.propertyPath))}};
    const double from = numberAtPlayhead(session_, source);
    const double to = numberAtPlayhead(session_, targets.back());
    if (from != 0 && to != 0 &&
        source.propertyPath.property().unit != targets.back().propertyPath.property().unit)
        std::tie(recipe.fromHigh, recipe.toHigh) = std::pair(from, to);

    if (targets.back().object == model::sceneId || !session_.isSelected(targets.back().object)) {
        model::ObjectIds ids;
        for (const Session::PropertyRef& target : targets)
            ids.push_back(target.object);
        session_.select(ids);
    }
    openDialog(targets, recipe.toCode());
}

/// It opens outside the click, since the inspector may be rebuilt meanwhile.
void LinkBanner::openDialog(const std::vector<Session::PropertyRef>& targets, const QString& code) {
    QMetaObject::invokeMethod(
        this, [=, this] { DriverDialog(session_, targets, code, window()).exec(); },
        Qt::QueuedConnection);
}

} // namespace ember::ui
