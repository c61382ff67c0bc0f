#include "ui/session/commands.h"

#include "ui/theme/theme.h"

#include <QApplication>
#include <QLineEdit>
#include <QShortcut>

namespace ember {

Commands::Commands(QMenuBar& menuBar) : menuBar_(menuBar) {}

QAction* Commands::add(const QString& menuPath, Command command) {
    const QString keys = command.shortcuts.value(0);
    auto* action = new QAction(keys.isEmpty() ? command.text : command.text + '\t' + keys, this);
    if (!menuPath.isEmpty())
        menu(menuPath).addAction(action);
    action->setObjectName(command.text);
    action->setIconText(command.text);
    action->setToolTip(keys.isEmpty() ? command.text : QString("%1 (%2)").arg(command.text, keys));
    action->setData(menuPath);
    action->setCheckable(static_cast<bool>(command.checked));
    if (!command.icon.isEmpty())
        action->setIcon(theme::icon(command.icon));
    action->setIconVisibleInMenu(!action->isCheckable());
    connect(action, &QAction::triggered, this, [this, run = command.run] {
        // What is being typed counts as entered, so that Save, say, includes it.
        if (auto* typing = qobject_cast<QLineEdit*>(QApplication::focusWidget()))
            typing->clearFocus();
        run();
        refresh();
    });

    for (const QString& shortcut : command.shortcuts) {
        if (shortcuts_.contains(shortcut))
            continue;
        shortcuts_.append(shortcut);
        auto* listener = new QShortcut(QKeySequence(shortcut), menuBar_.window());
        connect(listener, &QShortcut::activated, this, [this, shortcut] { runShortcut(shortcut); });
    }
    commands_.emplace_back(action, std::move(command));
    return action;
}

QMenu& Commands::menu(const QString& path) {
    QMenu*& found = menus_[path];
    if (!found && path.contains('/'))
        found = menu(path.section('/', 0, -2)).addMenu(path.section('/', -1));
    else if (!found)
        found = menuBar_.addMenu(path);
    return *found;
}

QAction* Commands::action(const QString& text) const {
    const auto found = std::find_if(commands_.begin(), commands_.end(),
                                    [&](const auto& entry) { return entry.second.text == text; });
    return commands_.at(found - commands_.begin()).first;
}

std::vector<QAction*> Commands::actions() const {
    std::vector<QAction*> all;
    for (const auto& [action, command] : commands_)
        all.push_back(action);
    return all;
}

void Commands::refresh() {
    for (const auto& [action, command] : commands_) {
        action->setEnabled(!command.enabled || command.enabled());
        action->setChecked(command.checked && command.checked());
    }
}

void Commands::runShortcut(const QString& shortcut) {
    refresh();
    QAction* chosen = nullptr;
    for (const auto& [action, command] : commands_) {
        if (command.shortcuts.contains(shortcut) &&
            (command.scope ? command.scope->underMouse() : !chosen))
            chosen = action;
    }
    if (chosen)
        chosen->trigger();
}

} // namespace ember
