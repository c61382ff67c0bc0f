#include "ui/drivers/driver_menu.h"

#include "authoring/driver_edits.h"
#include "sim/driver_binding.h"
#include "ui/inspector/parameter_rows.h"

#include <QMenu>

namespace ember::ui {
namespace {

/// An instance must have a parameter of its own before that can be driven.
std::vector<Session::PropertyRef> ownedTargetsOf(const PropertyBinding& binding) {
    if (binding.parameter())
        binding.edit(QObject::tr("Set a parameter"), [](model::Object&) {});
    return binding.propertyRefs();
}

/// The driver that an axis shows may be on the whole vector.
std::vector<Session::PropertyRef> drivenTargetsOf(const PropertyBinding& binding) {
    std::vector<Session::PropertyRef> targets = ownedTargetsOf(binding);
    for (Session::PropertyRef& target : targets) {
        const model::Object& object = binding.session().document().at(target.object);
        const std::optional<std::string> driver = model::findDriverOn(object, target.propertyPath);
        if (const Result<model::PropertyPath> driven =
                driver ? model::findNamedPath(object, *driver) : Error{};
            driven && !driven->isWithin(target.propertyPath))
            target.propertyPath = *driven;
    }
    return targets;
}

void bakeBoundDrivers(const PropertyBinding& binding) {
    Session& session = binding.session();
    session.tryEdit(QObject::tr("Bake driver"), [&](model::Document& document) {
        Result<> done;
        for (const Session::PropertyRef& target : binding.propertyRefs())
            done = done ? authoring::bakeDrivers(document, *session.resolved(), target) : done;
        return done;
    });
}

void promptToExpose(const PropertyBinding& binding, QWidget* parent) {
    const std::optional<std::string> name = promptForParameterName(
        parent, QObject::tr("Expose as parameter"), binding.propertyPath().label());
    if (!name)
        return;
    const bool isExposed = binding.session().tryEdit(
        QObject::tr("Expose as parameter"), [&](model::Document& document) {
            Result<> done;
            for (const Session::PropertyRef& target : binding.propertyRefs())
                done = done ? authoring::exposeAsParameter(document, target, *name) : done;
            return done;
        });
    if (isExposed)
        Q_EMIT binding.session().statusMessage(
            QObject::tr("%1 is listed under Parameters, on the group around the object or else on "
                        "the scene.")
                .arg(QString::fromStdString(*name)));
}

} // namespace

void addDriverActions(QMenu& menu, const PropertyBinding& binding) {
    Session& session = binding.session();
    const model::Object& active = session.document().at(inspectedObjects(session).back());
    if (sim::drivenChannelsOf(active, binding.propertyPath()).empty())
        return;

    const bool isDriven = binding.drivenValue().has_value();
    menu.addAction(QObject::tr("Link to…"),
                   [=, &session] { Q_EMIT session.linkRequested(ownedTargetsOf(binding)); });
    menu.addAction(isDriven ? QObject::tr("Edit driver…") : QObject::tr("Add driver…"),
                   [=, &session] { Q_EMIT session.driverEditRequested(drivenTargetsOf(binding)); });
    if (isDriven) {
        menu.addAction(QObject::tr("Bake driver to keys"), [=] { bakeBoundDrivers(binding); });
        menu.addAction(QObject::tr("Remove driver"), [=, &session] {
            const std::vector<Session::PropertyRef> targets = drivenTargetsOf(binding);
            session.edit(QObject::tr("Remove driver"), [&](model::Document& document) {
                for (const Session::PropertyRef& target : targets)
                    document.modify(target.object, [&](model::Object& object) {
                        model::removeDrivers(object, target.propertyPath);
                    });
            });
        });
    } else if (!binding.parameter() &&
               authoring::parameterTypeFor(active, binding.propertyPath())) {
        menu.addAction(QObject::tr("Expose as parameter…"),
                       [=, window = menu.parentWidget()] { promptToExpose(binding, window); });
    }
    menu.addSeparator();
}

} // namespace ember::ui
