#include "ui/session/command_registry.h"

#include "ui/theme/theme.h"

#include <QApplication>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>
#include <QSettings>
#include <QShortcut>

namespace ember::ui {
namespace {

const char* const shortcutsSettingsKey = "shortcuts";

CommandRegistry::KeySequences parseKeySequences(const QStringList& keyTexts) {
    return {keyTexts.begin(), keyTexts.end()};
}

} // namespace

CommandRegistry::CommandRegistry(QMenuBar& menuBar)
    : QObject(menuBar.window()), menuBar_(menuBar),
      customShortcuts_(QSettings().value(shortcutsSettingsKey).toMap()) {}

QAction* CommandRegistry::add(const QString& menuPath, Command command) {
    auto* action = new QAction(this);
    if (!menuPath.isEmpty())
        menu(menuPath).addAction(action);
    action->setObjectName(command.text);
    action->setIconText(command.text);
    action->setCheckable(static_cast<bool>(command.checked));
    if (!command.icon.isEmpty())
        action->setIcon(theme::icon(command.icon));
    action->setIconVisibleInMenu(!action->isCheckable());
    connect(action, &QAction::triggered, this, [this, run = command.run] {
        // Commit any text being typed, so that a command such as Save includes it.
        const QPointer<QPlainTextEdit> script =
            qobject_cast<QPlainTextEdit*>(QApplication::focusWidget());
        if (script || qobject_cast<QLineEdit*>(QApplication::focusWidget()))
            QApplication::focusWidget()->clearFocus();
        run();
        if (script && script->isVisible() && !QApplication::focusWidget())
            script->setFocus();
        refresh();
    });

    entries_.push_back({action, menuPath, std::move(command)});
    applyShortcuts(entries_.back());
    return action;
}

QString CommandRegistry::Entry::title() const {
    return menu.isEmpty() ? command.text : QString(menu + '/').replace("/", " › ") + command.text;
}

QMenu& CommandRegistry::menu(const QString& path) {
    QMenu*& found = menus_[path];
    if (!found && path.contains('/'))
        found = menu(path.section('/', 0, -2)).addMenu(path.section('/', -1));
    else if (!found)
        found = menuBar_.addMenu(path);
    return *found;
}

QAction* CommandRegistry::action(const QString& text) const {
    const auto found = std::find_if(entries_.begin(), entries_.end(),
                                    [&](const Entry& entry) { return entry.command.text == text; });
    return entries_.at(found - entries_.begin()).action;
}

void CommandRegistry::refresh() {
    for (const Entry& entry : entries_) {
        entry.action->setEnabled(!entry.command.enabled || entry.command.enabled());
        entry.action->setChecked(entry.command.checked && entry.command.checked());
    }
}

QStringList CommandRegistry::rebind(std::size_t index, const QKeySequence& keys) {
    const auto remember = [this](const Entry& entry, const KeySequences& all) {
        QStringList keyTexts;
        for (const QKeySequence& each : all)
            keyTexts.append(each.toString());
        customShortcuts_[entry.title()] = keyTexts;
    };

    const Entry& chosen = entries_.at(index);
    QStringList unboundCommands;
    for (const Entry& other : entries_) {
        KeySequences rest = other.keys;
        if (&other != &chosen && other.command.scope == chosen.command.scope &&
            rest.removeAll(keys) > 0) {
            remember(other, rest);
            unboundCommands.append(other.title());
        }
    }
    remember(chosen, keys.isEmpty() ? KeySequences() : KeySequences{keys});
    saveAndApplyShortcuts();
    return unboundCommands;
}

void CommandRegistry::resetShortcuts() {
    customShortcuts_.clear();
    saveAndApplyShortcuts();
}

void CommandRegistry::saveAndApplyShortcuts() {
    QSettings().setValue(shortcutsSettingsKey, customShortcuts_);
    for (const auto& [keys, shortcut] : std::exchange(shortcuts_, {}))
        delete shortcut;
    for (Entry& entry : entries_)
        applyShortcuts(entry);
}

void CommandRegistry::applyShortcuts(Entry& entry) {
    entry.keys = parseKeySequences(
        customShortcuts_.value(entry.title(), entry.command.shortcuts).toStringList());
    const QString& text = entry.command.text;
    const QString shown = entry.keys.value(0).toString(QKeySequence::NativeText);
    entry.action->setData(shown);
    entry.action->setText(withShortcutText(text, entry.action));
    entry.action->setToolTip(shown.isEmpty() ? text : QString("%1 (%2)").arg(text, shown));

    for (const QKeySequence& keys : entry.keys) {
        if (shortcuts_.contains(keys))
            continue;
        QShortcut* shortcut = shortcuts_[keys] = new QShortcut(keys, menuBar_.window());
        connect(shortcut, &QShortcut::activated, this, [this, keys] { runShortcut(keys); });
    }
}

void CommandRegistry::runShortcut(const QKeySequence& keys) {
    refresh();
    QAction* chosen = nullptr;
    for (const Entry& entry : entries_) {
        const QWidget* scope = entry.command.scope;
        if (entry.keys.contains(keys) && (scope ? scope->underMouse() : !chosen))
            chosen = entry.action;
    }
    if (chosen)
        chosen->trigger();
}

QString withShortcutText(const QString& text, const QAction* command) {
    const QString keys = command ? command->data().toString() : QString();
    return keys.isEmpty() ? text : text + '\t' + keys;
}

QString withShortcutText(const QString& text, const QWidget& panel, const QString& command) {
    return withShortcutText(text, panel.window()->findChild<QAction*>(command));
}

} // namespace ember::ui
