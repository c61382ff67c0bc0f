#include "ui/inspector/parameter_rows.h"

#include "authoring/driver_edits.h"
#include "kinds/all_authoring.h"
#include "model/named_objects.h"
#include "ui/widgets/common_widgets.h"

#include <QInputDialog>
#include <QMenu>
#include <QPushButton>
#include <fmt/format.h>

#include <algorithm>

namespace ember::ui {
namespace {

void promptToAddParameter(Session& session, QWidget* parent, const model::ObjectId& owner,
                          model::Parameter parameter) {
    const std::optional<std::string> name =
        promptForParameterName(parent, QObject::tr("Add a parameter"), parameter.name);
    if (!name)
        return;

    parameter.name = *name;
    parameter.number = parameter.type == model::Parameter::Type::Number ? 1 : 0;
    session.tryEdit(QObject::tr("Add a parameter"), [&](model::Document& document) -> Result<> {
        if (name->empty() || model::findParameter(document.at(owner), *name))
            return Error{{}, {}, "a parameter needs a name that no other has"};
        document.modify(owner,
                        [&](model::Object& object) { model::addParameter(object, parameter); });
        return {};
    });
}

} // namespace

model::Parameters listedParametersOf(const model::Document& document, const model::Object& object) {
    const std::span<const model::Parameter> own = model::parametersOf(object);
    model::Parameters listed(own.begin(), own.end());
    if (const auto* inheritor = kinds::toolOf<authoring::ParameterInheritor>(object))
        std::ranges::copy_if(inheritor->inheritedParameters(document, object),
                             std::back_inserter(listed), [&](const model::Parameter& parameter) {
                                 return !model::findParameter(object, parameter.name);
                             });
    std::ranges::sort(listed, {}, &model::Parameter::name);
    return listed;
}

std::string parameterLayoutOf(const model::Document& document, const model::Object& object) {
    std::string text;
    for (const model::Parameter& parameter : listedParametersOf(document, object)) {
        text += fmt::format("{}\n{}", parameter.name, static_cast<int>(parameter.type));
        if (const image::Color& color = parameter.color;
            !model::findParameter(object, parameter.name))
            text += fmt::format(" {} {} {} {} {}", parameter.number, color.r, color.g, color.b,
                                color.a);
    }
    return text;
}

QWidget* makeParameterFooter(Session& session, const model::Object& object) {
    if (model::sourcePropertyOf(object.kind()))
        return listedParametersOf(session.document(), object).empty()
                   ? wrappingLabel(
                         QObject::tr("The source has no parameters. Enter it, right-click a "
                                     "property and choose Expose as parameter."),
                         "hint")
                   : nullptr;

    QPushButton* button = textButton(QObject::tr("Add a parameter"));
    button->setObjectName("add:parameters");
    QObject::connect(button, &QPushButton::clicked, button, [button, &session, id = object.id] {
        auto* menu = new QMenu(button->window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        using enum model::Parameter::Type;
        for (const auto& [label, type] : {std::pair(QObject::tr("Number"), Number),
                                          {QObject::tr("Colour"), Color},
                                          {QObject::tr("Trigger"), Trigger}})
            menu->addAction(
                label, [=, &session, window = button->window(), label = label, type = type] {
                    promptToAddParameter(session, window, id, {label.toStdString(), type});
                });
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    return button;
}

void addParameterActions(QMenu& menu, const PropertyBinding& binding) {
    Session& session = binding.session();
    const model::ObjectId owner = inspectedObjects(session).back();
    if (!binding.parameter() || model::sourcePropertyOf(session.document().at(owner).kind()))
        return;

    const std::string name = binding.parameter().value().name;
    menu.addAction(QObject::tr("Rename parameter…"), [=, &session, window = menu.parentWidget()] {
        if (const auto renamed =
                promptForParameterName(window, QObject::tr("Rename parameter"), name))
            session.tryEdit(QObject::tr("Rename parameter"), [&](model::Document& document) {
                return authoring::renameParameter(document, owner, name, *renamed);
            });
    });
    menu.addAction(QObject::tr("Remove parameter"), [=] {
        binding.edit(QObject::tr("Remove parameter"),
                     [&](model::Object& object) { model::removeParameter(object, name); });
    });
    menu.addSeparator();
}

std::optional<std::string> promptForParameterName(QWidget* parent, const QString& title,
                                                  const std::string& suggested) {
    bool accepted = false;
    const QString name =
        QInputDialog::getText(parent, title, QObject::tr("Name of the parameter"),
                              QLineEdit::Normal, QString::fromStdString(suggested), &accepted);
    return accepted ? std::optional(name.trimmed().toStdString()) : std::nullopt;
}

} // namespace ember::ui
