#include "ui/session/commands.h"

#include "ui/theme/theme.h"

#include <QApplication>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>
#include <QSettings>
#include <QShortcut>

namespace ember {
namespace {

const char* const reboundKey = "shortcuts";

Commands::Keys keysFrom(const QStringList& spellings) {
    return {spellings.begin(), spellings.end()};
}

} // namespace

Commands::Commands(QMenuBar& menuBar)
    : QObject(menuBar.window()), menuBar_(menuBar),
      rebound_(QSettings().value(reboundKey).toMap()) {}

QAction* Commands::add(const QString& menuPath, Command command) {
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
    applyKeys(entries_.back());
    return action;
}

QString Commands::Entry::title() const {
    return menu.isEmpty() ? command.text : QString(menu + '/').replace("/", " › ") + command.text;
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
    const auto found = std::find_if(entries_.begin(), entries_.end(),
                                    [&](const Entry& entry) { return entry.command.text == text; });
    return entries_.at(found - entries_.begin()).action;
}

void Commands::refresh() {
    for (const Entry& entry : entries_) {
        entry.action->setEnabled(!entry.command.enabled || entry.command.enabled());
        entry.action->setChecked(entry.command.checked && entry.command.checked());
    }
}

QStringList Commands::rebind(std::size_t index, const QKeySequence& keys) {
    const auto remember = [this](const Entry& entry, const Keys& all) {
        QStringList spellings;
        for (const QKeySequence& each : all)
            spellings.append(each.toString());
        rebound_[entry.title()] = spellings;
    };

    const Entry& chosen = entries_.at(index);
    QStringList losers;
    for (const Entry& other : entries_) {
        Keys rest = other.keys;
        if (&other != &chosen && other.command.scope == chosen.command.scope &&
            rest.removeAll(keys) > 0) {
            remember(other, rest);
            losers.append(other.title());
        }
    }
    remember(chosen, keys.isEmpty() ? Keys() : Keys{keys});
    saveAndApplyKeys();
    return losers;
}

void Commands::resetKeys() {
    rebound_.clear();
    saveAndApplyKeys();
}

void Commands::saveAndApplyKeys() {
    QSettings().setValue(reboundKey, rebound_);
    for (const auto& [keys, listener] : std::exchange(listeners_, {}))
        delete listener;
    for (Entry& entry : entries_)
        applyKeys(entry);
}

void Commands::applyKeys(Entry& entry) {
    entry.keys = keysFrom(rebound_.value(entry.title(), entry.command.shortcuts).toStringList());
    const QString& text = entry.command.text;
    const QString shown = entry.keys.value(0).toString(QKeySequence::NativeText);
    entry.action->setData(shown);
    entry.action->setText(withKeys(text, entry.action));
    entry.action->setToolTip(shown.isEmpty() ? text : QString("%1 (%2)").arg(text, shown));

    for (const QKeySequence& keys : entry.keys) {
        if (listeners_.contains(keys))
            continue;
        QShortcut* listener = listeners_[keys] = new QShortcut(keys, menuBar_.window());
        connect(listener, &QShortcut::activated, this, [this, keys] { runShortcut(keys); });
    }
}

void Commands::runShortcut(const QKeySequence& keys) {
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

QString withKeys(const QString& text, const QAction* command) {
    const QString keys = command ? command->data().toString() : QString();
    return keys.isEmpty() ? text : text + '\t' + keys;
}

QString withKeys(const QString& text, const QWidget& panel, const QString& command) {
    return withKeys(text, panel.window()->findChild<QAction*>(command));
}

} // namespace ember
