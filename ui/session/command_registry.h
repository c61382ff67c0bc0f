#pragma once

#include <QAction>
#include <QMenuBar>

#include <functional>
#include <map>

class QShortcut;

namespace ember::ui {

/// Describes one editor action: its label, shortcuts, handler and state.
struct Command {
    QString text;
    QStringList shortcuts; ///< Defaults, in `QKeySequence` syntax. Menus show the first.
    std::function<void()> run;
    QString icon{};
    std::function<bool()> enabled{};
    std::function<bool()> checked{}; ///< Given only for a toggle.

    /// If set, the shortcuts work only while the mouse is over this panel, where they take priority
    /// over any other command's. One key, such as Delete, can then have a meaning per panel. The
    /// shortcut dialog shows the panel's accessible name.
    QWidget* scope = nullptr;
};

/// Every action of the editor. Menus, tool buttons, shortcuts and the search all come from here.
class CommandRegistry : public QObject {
    Q_OBJECT

public:
    using KeySequences = QList<QKeySequence>;

    /// A registered command, with its action and current shortcuts.
    struct Entry {
        QAction* action;
        QString menu;
        Command command;
        KeySequences keys{};

        /// The full menu path, such as "File › Save". Custom shortcuts are saved under this title.
        QString title() const;
    };

    explicit CommandRegistry(QMenuBar& menuBar);

    /// `menu` is a title, or a path such as "File/Examples". Menus are made as they are needed.
    /// With no menu, the command has only its shortcuts.
    QAction* add(const QString& menu, Command command);
    QMenu& menu(const QString& path);

    QAction* action(const QString& text) const;
    const std::vector<Entry>& entries() const { return entries_; }

    /// Brings enabled and checked states up to date.
    void refresh();

    /// Makes `keys` an entry's only shortcut, or clears its shortcuts if `keys` is empty, and saves
    /// the change. Returns the titles of the commands in the same scope that lost that shortcut.
    QStringList rebind(std::size_t index, const QKeySequence& keys);
    void resetShortcuts();

private:
    void saveAndApplyShortcuts();
    void applyShortcuts(Entry& entry);
    void runShortcut(const QKeySequence& keys);

    QMenuBar& menuBar_;
    std::map<QString, QMenu*> menus_;
    std::vector<Entry> entries_;
    QVariantMap customShortcuts_;
    std::map<QKeySequence, QShortcut*> shortcuts_;
};

/// Appends the current shortcut of `command` to a menu entry's `text`.
QString withShortcutText(const QString& text, const QAction* command);
QString withShortcutText(const QString& text, const QWidget& panel, const QString& command);

} // namespace ember::ui
