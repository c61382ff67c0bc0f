#include "ui/inspector/fields.h"

#include "authoring/names.h"
#include "kinds/all_authoring.h"
#include "ui/theme/theme.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/small_widgets.h"

#include <QLineEdit>
#include <QMenu>

namespace ember {
namespace {

std::optional<ScriptError> faultIn(const Annotations& annotations, const std::string& code) {
    const auto fault = std::ranges::find(annotations.scriptFaults, code, &ScriptFault::code);
    return fault == annotations.scriptFaults.end() ? std::nullopt : std::optional(fault->error);
}

} // namespace

Field makeNameField(const Binding& binding, Field text) {
    auto* line = static_cast<QLineEdit*>(text.widget);
    const QAction* open = line->addAction(theme::icon("open"), QLineEdit::TrailingPosition);
    QObject::connect(open, &QAction::triggered, line, [=] {
        const Document& document = binding.session().document();
        const Object& object = document.at(inspectedObjects(binding.session()).back());
        auto* menu = new QMenu(line->window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const std::string& blank = binding.property().blank;
        menu->addAction(blank.empty() ? QObject::tr("None") : menuText(blank),
                        [=] { binding.set(""); });
        for (const std::string& name : namesFor(allAuthoring(), document, object, binding.slot()))
            menu->addAction(menuText(name), [=] { binding.set(name); });
        line->setModified(false);
        line->clearFocus();
        menu->popup(line->mapToGlobal(line->rect().bottomLeft()));
    });
    return text;
}

Field makeCodeField(const Binding& binding) {
    auto* editor = new CodeEditor([=](const std::string& code) { binding.set(code); },
                                  binding.property().check);
    const auto refresh = [=] {
        const std::string code = binding.value().as<std::string>();
        editor->showCode(code, faultIn(binding.session().annotations(), code));
    };
    QObject::connect(&binding.session(), &Session::framed, editor, [=] {
        if (!editor->signalsBlocked())
            refresh();
    });
    return {editor, refresh};
}

} // namespace ember
