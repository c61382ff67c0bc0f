#pragma once

#include <QAction>
#include <QMenuBar>

#include <functional>
#include <map>

class QShortcut;

namespace ember {

struct Command {
    QString text;
    QStringList shortcuts; ///< The defaults, as Qt spells them. Menus show the first.
    std::function<void()> run;
    QString icon{};
    std::function<bool()> enabled{};
    std::function<bool()> checked{}; ///< Given only for a toggle.

    /// If set, the shortcuts work only while the mouse is over this panel, where they win over
    /// any other command's. That lets one key, such as Delete, mean what the panel expects.
    /// The list of shortcuts gives the panel's accessible name.
    QWidget* scope = nullptr;
};

/// Every action of the editor. Menus, tool buttons, shortcuts and the search all come from here.
class Commands : public QObject {
    Q_OBJECT

public:
    using Keys = QList<QKeySequence>;

    struct Entry {
        QAction* action;
        QString menu;
        Command command;
        Keys keys{};

        /// With its menus: "File › Save". The artist's own keys are saved under it.
        QString title() const;
    };

    explicit Commands(QMenuBar& menuBar);

    /// `menu` is a title, or a path such as "File/Examples". Menus are made as they are needed.
    /// With no menu, the command has only its shortcuts.
    QAction* add(const QString& menu, Command command);
    QMenu& menu(const QString& path);

    QAction* action(const QString& text) const;
    const std::vector<Entry>& entries() const { return entries_; }

    /// Brings enabled and checked states up to date.
    void refresh();

    /// Gives an entry just these keys, or none, and remembers that. Returns the titles of the
    /// commands of the same scope that have lost them.
    QStringList rebind(std::size_t index, const QKeySequence& keys);
    void resetKeys();

private:
    void saveAndApplyKeys();
    void applyKeys(Entry& entry);
    void runShortcut(const QKeySequence& keys);

    QMenuBar& menuBar_;
    std::map<QString, QMenu*> menus_;
    std::vector<Entry> entries_;
    QVariantMap rebound_;
    std::map<QKeySequence, QShortcut*> listeners_;
};

/// A menu entry's text, showing the present keys of the command that does the same.
QString withKeys(const QString& text, const QAction* command);
QString withKeys(const QString& text, const QWidget& panel, const QString& command);

} // namespace ember
