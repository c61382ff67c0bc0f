#include "ui/window/tool_bar.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

namespace ember::ui {

QToolBar* makeToolBar(CommandRegistry& commands) {
    auto* bar = new QToolBar(QObject::tr("Tools"));
    bar->setObjectName("Tools");
    bar->setMovable(false);
    bar->setIconSize({theme::iconSize, theme::iconSize});
    bar->toggleViewAction()->setVisible(false);

    QToolButton* add = iconButton("add", QObject::tr("Add an object"));
    add->setObjectName("Add");
    add->setText(QObject::tr("Add ▾"));
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QObject::connect(add, &QToolButton::clicked, add, [add, &commands] {
        commands.menu("Add").popup(add->mapToGlobal(add->rect().bottomLeft()));
    });
    bar->addWidget(add);

    const auto addGroup = [&](const QStringList& names, Qt::ToolButtonStyle style) {
        for (const QString& name : names)
            bar->addWidget(actionButton(commands.action(name), style));
    };
    bar->addSeparator();
    addGroup({QObject::tr("Move"), QObject::tr("Rotate"), QObject::tr("Scale")},
             Qt::ToolButtonTextBesideIcon);
    addGroup({QObject::tr("Local axes"), QObject::tr("Shared pivot")}, Qt::ToolButtonIconOnly);
    bar->addSeparator();
    addGroup({QObject::tr("Auto-key")}, Qt::ToolButtonTextBesideIcon);
    bar->addSeparator();
    addGroup({QObject::tr("Look through the camera"), QObject::tr("Grid and guides"),
              QObject::tr("Motion paths"), QObject::tr("Onion skins")},
             Qt::ToolButtonIconOnly);
    bar->addSeparator();
    addGroup({QObject::tr("Undo"), QObject::tr("Redo")}, Qt::ToolButtonIconOnly);

    auto* space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(space);
    addGroup({QObject::tr("Search commands")}, Qt::ToolButtonIconOnly);
    addGroup({QObject::tr("Scene settings"), QObject::tr("Export…")}, Qt::ToolButtonTextBesideIcon);
    return bar;
}

} // namespace ember::ui
