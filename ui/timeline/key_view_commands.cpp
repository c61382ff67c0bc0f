#include "ui/timeline/key_view.h"

#include "ui/timeline/key_commands.h"
#include "ui/timeline/scene_commands.h"
#include "ui/timeline/timing_commands.h"

namespace ember::ui {

void KeyView::addCommands() {
    setAccessibleName(tr("Timeline or curves"));
    const auto hasKeys = [this] { return !session_.selectedKeys().empty(); };
    const auto hasKeysOrBars = [=, this] { return hasKeys() || !session_.selectedBars().empty(); };
    const auto add = [&](const QString& menu, Command command) {
        command.scope = this;
        commands_.add(menu, std::move(command));
    };

    add("Keys", {tr("Move keys"),
                 {"G"},
                 [this] { startToolFromShortcut(KeyTransformTool::Action::Move); },
                 {},
                 hasKeysOrBars});
    add("Keys", {tr("Scale keys about the playhead"),
                 {"S"},
                 [this] { startToolFromShortcut(KeyTransformTool::Action::Scale); },
                 {},
                 hasKeysOrBars});
    add("Keys", {tr("Duplicate keys"),
                 {"Shift+D"},
                 [this] { startToolFromShortcut(KeyTransformTool::Action::Duplicate); },
                 {},
                 hasKeys});
    add("Keys", {tr("Copy keys"), {"Ctrl+C"}, [this] { clipboard_.copy(); }, {}, hasKeys});
    add("Keys", {tr("Paste keys at the playhead"),
                 {"Ctrl+V"},
                 [this] { clipboard_.paste(); },
                 {},
                 [this] { return !clipboard_.isEmpty(); }});
    add({}, {tr("Cut keys"),
             {"Ctrl+X"},
             [this] {
                 clipboard_.copy();
                 commands_.action(tr("Delete keys"))->trigger();
             },
             {},
             hasKeys});
    addKeyCommands(commands_, session_, *this);
    addTimingCommands(commands_, session_, *this);
    const auto addMenuShortcut = [&](const QString& text, const QString& keys,
                                     const QString& menu) {
        add({}, {text, {keys}, [=, this] { showContextMenu("Keys/" + menu); }, {}, hasKeys});
        connect(&commands_.menu("Keys"), &QMenu::aboutToShow, this, [=, this] {
            commands_.menu("Keys/" + menu).setTitle(withShortcutText(menu, commands_.action(text)));
        });
    };
    addMenuShortcut(tr("Choose interpolation"), "T", "Interpolation");
    addMenuShortcut(tr("Choose handle type"), "V", "Handles");

    commands_.menu("Keys").addSeparator();
    add("Keys", {tr("Select all keys"), {"Ctrl+A", "A"}, [this] {
                     session_.selectKeys(allKeysOf(list_.tracks()));
                     session_.selectBars(bars_.allItems());
                 }});
    add("Keys", {tr("Frame all keys"), {"Home"}, [this] { frameKeys({}); }});
    add("Keys", {tr("Frame selected keys"), {"F"}, [this] { frameKeys(session_.selectedKeys()); }});

    const auto addToggle = [&](const QString& text, const QString& icon, bool* flag) {
        const auto flip = [=, this] {
            *flag = !*flag;
            autoFitsValues_ = true;
            rebuildRows();
        };
        add("Keys/Options", {text, {}, flip, icon, {}, [flag] { return *flag; }});
    };
    add("Keys/Options", {tr("Snapping"),
                         {},
                         [this] { session_.setSnapsKeys(!session_.snapsKeys()); },
                         "snap",
                         {},
                         [this] { return session_.snapsKeys(); }});
    addToggle(tr("Only selected objects"), "pointer", &list_.onlySelected);
    addToggle(tr("Normalise curves"), "normalise", &curveGraph_.normalised);
    addToggle(tr("Speed graph"), "speed", &curveGraph_.showsSpeed);
    commands_.add("Keys/Options", {tr("Show timecode"),
                                   {"Ctrl+T"},
                                   [this] { session_.setShowsTimecode(!session_.showsTimecode()); },
                                   "clock",
                                   {},
                                   [this] { return session_.showsTimecode(); }});

    commands_.menu("Time").addSeparator();
    commands_.add("Time",
                  {tr("Drag out a preview range"), {"P"}, [this] { armPreviewRangeTool(); }});
    addSceneTimeCommands(commands_, session_, *this);
}

} // namespace ember::ui
