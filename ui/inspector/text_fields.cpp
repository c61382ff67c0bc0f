#include "ui/inspector/fields.h"

#include "authoring/names.h"
#include "kinds/all_authoring.h"
#include "ui/theme/theme.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/common_widgets.h"

#include <QLineEdit>
#include <QMenu>

namespace ember::ui {
namespace {

std::optional<scripting::ScriptError> scriptErrorFor(const authoring::Annotations& annotations,
                                                     const std::string& code) {
    const auto fault =
        std::ranges::find(annotations.scriptFailures, code, &sim::ScriptFailure::code);
    return fault == annotations.scriptFailures.end() ? std::nullopt : std::optional(fault->error);
}

} // namespace

Field makeNameField(const PropertyBinding& binding, Field text) {
    auto* line = static_cast<QLineEdit*>(text.widget);
    const QAction* open = line->addAction(theme::icon("open"), QLineEdit::TrailingPosition);
    QObject::connect(open, &QAction::triggered, line, [=] {
        const model::Document& document = binding.session().document();
        const model::Object& object = document.at(inspectedObjects(binding.session()).back());
        auto* menu = new QMenu(line->window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const std::string& blank = binding.property().placeholder;
        menu->addAction(blank.empty() ? QObject::tr("None") : escapeMenuText(blank),
                        [=] { binding.set(""); });
        for (const std::string& name : authoring::availableNamesFor(kinds::allAuthoring(), document,
                                                                    object, binding.propertyPath()))
            menu->addAction(escapeMenuText(name), [=] { binding.set(name); });
        line->setModified(false);
        line->clearFocus();
        menu->popup(line->mapToGlobal(line->rect().bottomLeft()));
    });
    return text;
}

Field makeCodeField(const PropertyBinding& binding) {
    auto* editor = new CodeEditor([=](const std::string& code) { binding.set(code); },
                                  binding.property().checkCode);
    const auto refresh = [=] {
        const std::string code = binding.value().as<std::string>();
        editor->setCode(code, scriptErrorFor(binding.session().annotations(), code));
    };
    QObject::connect(&binding.session(), &Session::frameChanged, editor, [=] {
        if (!editor->signalsBlocked())
            refresh();
    });
    return {editor, refresh};
}

} // namespace ember::ui
