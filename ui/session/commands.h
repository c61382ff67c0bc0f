#pragma once

#include <QAction>
#include <QMenuBar>

#include <functional>
#include <map>

namespace ember {

struct Command {
    QString text;
    QStringList shortcuts; ///< As Qt spells them. The first is shown in the menu.
    std::function<void()> run;
    QString icon{};
    std::function<bool()> enabled{};
    std::function<bool()> checked{}; ///< Given only for a toggle.

    /// If set, the shortcuts work only while the mouse is over this panel, where they win over
    /// any other command's. That lets one key, such as Delete, mean what the panel expects.
    QWidget* scope = nullptr;
};

/// Every action of the editor. Menus, tool buttons, shortcuts and the search all come from here.
class Commands : public QObject {
public:
    explicit Commands(QMenuBar& menuBar);

    /// `menu` is a title, or a path such as "File/Examples". Menus are made as they are needed.
    /// With no menu, the command has only its shortcuts.
    QAction* add(const QString& menu, Command command);
    QMenu& menu(const QString& path);

    QAction* action(const QString& text) const;
    std::vector<QAction*> actions() const;

    /// Brings enabled and checked states up to date.
    void refresh();

private:
    void runShortcut(const QString& shortcut);

    QMenuBar& menuBar_;
    std::map<QString, QMenu*> menus_;
    std::vector<std::pair<QAction*, Command>> commands_;
    QStringList shortcuts_;
};

} // namespace ember
