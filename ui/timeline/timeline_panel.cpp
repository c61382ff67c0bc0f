#include "ui/timeline/timeline_panel.h"

#include "ui/over_life/over_life_editor.h"
#include "ui/states/state_graph_view.h"
#include "ui/states/state_reasons_panel.h"
#include "ui/theme/theme.h"
#include "ui/timeline/key_fields.h"
#include "ui/timeline/modifier_panel.h"
#include "ui/timeline/time_ruler.h"
#include "ui/widgets/common_widgets.h"

#include <QOperatingSystemVersion>
#include <QTabBar>

namespace ember::ui {
namespace {

enum TimelinePanelTab { DopeSheetTab, CurvesTab, OverLifeTab, StatesTab };

void addTransport(QBoxLayout& bar, Session& session, Playback& playback,
                  CommandRegistry& commands) {
    const auto button = [&](Command command) {
        QAction* action = commands.add("Time", std::move(command));
        bar.addWidget(actionButton(action));
        return action;
    };
    button({QObject::tr("Go to the start"),
            {"Shift+Left"},
            [&] { session.setTime(playback.range().begin); },
            "start"});
    button({QObject::tr("Previous key"),
            {"Down"},
            [&] { playback.jumpToKey(false); },
            "previous-key"});
    QAction* play = button({QObject::tr("Play or pause"),
                            {"Space"},
                            [&] { playback.setPlaying(!playback.isPlaying()); },
                            "play"});
    button({QObject::tr("Next key"), {"Up"}, [&] { playback.jumpToKey(true); }, "next-key"});
    button({QObject::tr("Go to the end"),
            {"Shift+Right"},
            [&] { session.setTime(playback.range().end); },
            "end"});
    button({QObject::tr("Loop"),
            {},
            [&] { playback.setLoops(!playback.loops()); },
            "loop",
            {},
            [&] { return playback.loops(); }});
    commands.add("Time",
                 {QObject::tr("Previous frame"), {"Left"}, [&] { playback.stepFrames(-1); }});
    commands.add("Time", {QObject::tr("Next frame"), {"Right"}, [&] { playback.stepFrames(1); }});

    QObject::connect(&playback, &Playback::restarted, play, [play, &playback] {
        play->setIcon(theme::icon(playback.isPlaying() ? "pause" : "play"));
    });
}

void addSpeedMenu(QBoxLayout& bar, Playback& playback, CommandRegistry& commands) {
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 1.5, 2.0})
        commands.add("Time/Playback speed",
                     {.text = QString("%1×").arg(speed),
                      .shortcuts = {},
                      .run = [=, &playback] { playback.setSpeed(speed); },
                      .checked = [=, &playback] { return playback.speed() == speed; }});

    QToolButton* button =
        iconButton("speed", QObject::tr("Playback speed. The sound plays only at 1×."));
    button->setObjectName("playbackSpeed");
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button->setFixedWidth(48);
    QObject::connect(button, &QToolButton::clicked, button, [button, &commands] {
        commands.refresh();
        commands.menu("Time/Playback speed")
            .popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    const auto refresh = [button, &playback] {
        button->setText(QString("%1×").arg(playback.speed()));
    };
    QObject::connect(&playback, &Playback::restarted, button, refresh);
    refresh();
    bar.addWidget(button);
}

void addTimeDisplay(QBoxLayout& bar, Session& session) {
    model::Property format;
    format.minimum = 0;
    format.maximum = 1e8;
    format.dragStep = 0.25;

    auto* frame = new NumberField(format);
    frame->setObjectName("currentFrame");
    frame->setToolTip(QObject::tr("The frame at the playhead"));
    frame->setFixedWidth(60);
    QObject::connect(frame, &NumberField::previewed, frame, [frame, &session](double number) {
        const Rate frames = session.settings().frameRate();
        const bool isWhole = frame->isDragging() || number == std::round(number);
        session.setTime(isWhole ? frames.timeOf(std::llround(number))
                                : toTicks(number / frames.perSecond()));
    });

    QLabel* clock = plainLabel({}, "hint");
    clock->setFixedWidth(140);
    const auto refresh = [frame, clock, &session] {
        const model::SceneSettings& settings = session.settings();
        const std::int64_t number = settings.frameRate().indexAt(session.time());
        const QString time = session.showsTimecode()
                                 ? formatTimecode(number, settings.frameRate())
                                 : QString::number(toSeconds(session.time()), 'f', 2) + " s";
        frame->setValue(toSeconds(session.time()) * settings.frameRate().perSecond());
        clock->setText(QObject::tr("%1  ·  %2 fps").arg(time).arg(settings.fps));
    };
    QObject::connect(&session, &Session::changed, frame, refresh);
    refresh();
    bar.addWidget(frame);
    bar.addWidget(clock);
}

} // namespace

TimelinePanel::TimelinePanel(Session& session, Playback& playback, AsyncFrameEvaluator& evaluator,
                             CommandRegistry& commands) {
    setAttribute(Qt::WA_StyledBackground);

    auto* tabs = new QTabBar;
    tabs->addTab(tr("Timeline"));
    tabs->addTab(tr("Curves"));
    tabs->addTab(tr("Over life"));
    tabs->addTab(tr("States"));
    tabs->setObjectName("layouts");
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setFocusPolicy(Qt::NoFocus);
    tabs->setUsesScrollButtons(false);
    tabs->setMinimumWidth(284);

    auto* header = new QWidget;
    QBoxLayout* bar = rowLayout(header);
    bar->setContentsMargins(theme::gap, 0, theme::gap, 0);
    bar->addWidget(tabs);
    addTransport(*bar, session, playback, commands);
    addSpeedMenu(*bar, playback, commands);
    addTimeDisplay(*bar, session);
    auto* watcher = new StateMachineWatcher(session, evaluator, this);
    auto* view = new KeyView(session, playback, evaluator, *watcher, commands);
    auto* graph = new StateGraphView(session, *watcher, commands);
    graph->hide();
    auto* reasons = new StateReasonsPanel(session, *watcher, commands);
    reasons->hide();
    connect(watcher, &StateMachineWatcher::reasonsRequested, reasons, [=] {
        reasons->setVisible(tabs->currentIndex() == DopeSheetTab ||
                            tabs->currentIndex() == StatesTab);
    });
    connect(&session, &Session::changed, reasons, [=](Session::Changes changes) {
        if (changes & Session::Opened)
            reasons->setVisible(!graph->isHidden());
    });
    auto* modifiers = new ModifierPanel(session, commands);
    modifiers->hide();
    connect(modifiers, &ModifierPanel::modifierAdded, tabs,
            [tabs] { tabs->setCurrentIndex(CurvesTab); });
    auto* overLife = new OverLifeEditor(session, commands);
    overLife->hide();
    connect(&session, &Session::lifeCurveRequested, tabs, [=](const QString& path) {
        tabs->setCurrentIndex(OverLifeTab);
        overLife->selectProperty(path.toStdString());
    });
    connect(tabs, &QTabBar::currentChanged, view, [=, this](int index) {
        const bool showedStates = !graph->isHidden();
        if (index == StatesTab)
            Q_EMIT stateGraphVisibilityChanged(true);
        modifiers->setVisible(index == CurvesTab);
        overLife->setVisible(index == OverLifeTab);
        graph->setVisible(index == StatesTab);
        reasons->setVisible(index == StatesTab);
        view->setKeysVisible(index == DopeSheetTab || index == CurvesTab);
        view->setCurvesVisible(index == CurvesTab);
        if (showedStates)
            Q_EMIT stateGraphVisibilityChanged(false);
    });

    // On macOS, Qt's Ctrl is Command, and its Meta is Control.
    const bool isMac = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::MacOS;
    commands.add(
        "Keys/Options",
        {tr("Switch between timeline and curves"), {isMac ? "Meta+Tab" : "Ctrl+Tab"}, [tabs] {
             tabs->setCurrentIndex(tabs->currentIndex() == DopeSheetTab ? CurvesTab : DopeSheetTab);
         }});

    bar->addStretch();
    bar->addWidget(new KeyFields(session));
    bar->addSpacing(2 * theme::gap);
    for (QAction* option : commands.menu("Keys/Options").actions()) {
        if (option->isCheckable())
            bar->addWidget(actionButton(option));
    }

    auto* body = new QWidget;
    QBoxLayout* bodyLayout = rowLayout(body);
    auto* stack = new QWidget;
    QBoxLayout* stackLayout = columnLayout(stack);
    stackLayout->setSpacing(0);
    stackLayout->addWidget(view);
    stackLayout->addWidget(graph, 1);
    stackLayout->addWidget(overLife, 1);
    bodyLayout->addWidget(stack, 1);
    bodyLayout->addWidget(reasons);
    bodyLayout->addWidget(modifiers);

    QBoxLayout* layout = columnLayout(this);
    layout->addWidget(header);
    layout->addWidget(body, 1);
}

} // namespace ember::ui
