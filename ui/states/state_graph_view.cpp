#include "ui/states/state_graph_view.h"

#include "kinds/all_kinds.h"
#include "ui/states/state_machine_edits.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QToolTip>

namespace ember::ui {
namespace {

constexpr double portPixels = 9;

std::string machineEntryPath(const char* list, int index) {
    return index >= 0 ? list + ('.' + std::to_string(index)) : "";
}

QPointF stateBoxCornerAt(QPointF graphPoint) {
    return graphPoint - QPointF(StateGraphLayout::boxWidth, StateGraphLayout::headerHeight) / 2;
}

} // namespace

/// Drags out a new transition.
class StateGraphView::TransitionDragTool : public DragTool {
public:
    TransitionDragTool(StateGraphView& graph, const StateGraphLayout::Box& from)
        : graph_(graph), from_(from.state), line_(graph.viewTransform_.map(from.port()), {}) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override { line_.setP2(point); }
    void finish() override { graph_.addTransitionTo(from_, graph_.toGraphSpace(line_.p2())); }
    void paint(QPainter& painter) const override {
        painter.setPen(QPen(theme::accent, 1.5, Qt::DashLine));
        painter.drawLine(line_);
    }

private:
    StateGraphView& graph_;
    int from_;
    QLineF line_;
};

StateGraphView::StateGraphView(Session& session, StateMachineWatcher& watcher,
                               CommandRegistry& commands)
    : session_(session), watcher_(watcher),
      addMachineButton_(new QPushButton(tr("Add a state machine"), this)),
      tools_([this] { update(); }) {
    setObjectName("stateGraph");
    setMinimumHeight(230);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    addMachineButton_->setObjectName("addMachine");
    addMachineButton_->setFocusPolicy(Qt::NoFocus);
    addMachineButton_->setToolTip(tr("The new state machine drives the selected character."));
    connect(addMachineButton_, &QPushButton::clicked, this, &StateGraphView::addMachine);

    setAccessibleName(tr("States"));
    commands.add({}, {.text = tr("Delete the state or transition"),
                      .shortcuts = {"Delete", "X", "Backspace"},
                      .run = [this] { removeSelected(); },
                      .scope = this});
    commands.add({}, {.text = tr("Frame all states"),
                      .shortcuts = {"Home", "F"},
                      .run =
                          [this] {
                              autoFits_ = true;
                              autoFit();
                          },
                      .scope = this});
    connect(&watcher, &StateMachineWatcher::changed, this, &StateGraphView::syncWithWatcher);
}

void StateGraphView::syncWithWatcher() {
    const model::Object* machine = watcher_.machine();
    const model::ObjectId id = machine ? machine->id : model::ObjectId();
    const bool machineChanged = std::exchange(machine_, id) != id;
    if (std::exchange(layoutSnapshot_, session_.snapshot()) != session_.snapshot() ||
        machineChanged) {
        graphLayout_ = machine ? StateGraphLayout(*ai::stateMachineOf(*machine), *layoutSnapshot_)
                               : StateGraphLayout();
        addMachineButton_->setVisible(!machine);
        autoFits_ = autoFits_ || machineChanged;
        autoFit();
    }
    activeVisit_ = watcher_.currentVisit();
    update();
}

void StateGraphView::autoFit() {
    constexpr double margin = 16;
    const QRectF bounds =
        graphLayout_.bounds().adjusted(-margin, -margin / 2, margin, 1.5 * margin);
    if (autoFits_) {
        const double scale =
            std::clamp(std::min(width() / bounds.width(), height() / bounds.height()), 0.05, 1.0);
        const QPointF offset = QRectF(rect()).center() - bounds.center() * scale;
        viewTransform_ =
            QTransform(scale, 0, 0, scale, std::round(offset.x()), std::round(offset.y()));
    }
    update();
}

void StateGraphView::resizeEvent(QResizeEvent* /*event*/) {
    addMachineButton_->setGeometry(
        QRect({}, addMachineButton_->sizeHint())
            .translated(rect().center() - QRect({}, addMachineButton_->sizeHint()).center()));
    autoFit();
}

std::string StateGraphView::pathAt(QPointF point) const {
    const StateGraphLayout::Box* box = graphLayout_.boxAt(toGraphSpace(point));
    const StateGraphLayout::Arrow* arrow =
        graphLayout_.arrowAt(toGraphSpace(point), hitRadiusPixels / viewTransform_.m11());
    if (arrow && (!box || box->hasChildren))
        return machineEntryPath("transitions", static_cast<int>(arrow->transition));
    return box ? machineEntryPath("states", box->state) : "";
}

bool StateGraphView::isSelected(const std::string& path) const {
    const std::optional<model::PropertyPath> part = session_.selectedEntry();
    return part && part->path() == path && session_.isSelected(machine_);
}

QString StateGraphView::warningAt(const std::string& path) const {
    QStringList causes;
    for (const model::SceneIssue& warning : session_.warnings()) {
        if (warning.objectIn(session_.document()).id == machine_ &&
            (warning.path + '.').starts_with(path + '.'))
            causes.append(QString::fromStdString(warning.message));
    }
    return causes.join("; ");
}

bool StateGraphView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString warning = warningAt(pathAt(help->pos()));
    QToolTip::showText(help->globalPos(),
                       warning.isEmpty() ? QString() : "<p>" + warning.toHtmlEscaped() + "</p>",
                       this);
    return true;
}

void StateGraphView::mousePressEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (tools_.isActive() || machine_.empty()) {
        tools_.cancel();
        return;
    }
    const std::string path = pathAt(point);
    const auto select = [=, this] { session_.selectEntry(machine_, path); };
    const StateGraphLayout::Box* port =
        graphLayout_.portAt(toGraphSpace(point), portPixels / viewTransform_.m11());
    const StateGraphLayout::Box* box = graphLayout_.boxAt(toGraphSpace(point));
    const bool isLeft =
        event->button() == Qt::LeftButton && !(event->modifiers() & Qt::AltModifier);
    if (event->button() == Qt::RightButton) {
        select();
        showContextMenu(point);
    } else if (isLeft && port) {
        tools_.start(std::make_unique<TransitionDragTool>(*this, *port), point);
    } else if (isLeft && box && !path.starts_with("transitions")) {
        startStateDrag(box->state, point);
        select();
    } else {
        const auto pan = [this](QPointF, QPointF offset) {
            autoFits_ = false;
            viewTransform_ *= QTransform::fromTranslate(offset.x(), offset.y());
        };
        tools_.start(std::make_unique<CallbackDragTool>(point, pan), point, select);
    }
}

void StateGraphView::startStateDrag(int state, QPointF from) {
    const auto preview = [=, this, before = graphLayout_](QPointF point, Qt::KeyboardModifiers) {
        autoFits_ = false;
        session_.preview([&](model::Document& document) {
            document.modify(machine_, [&](model::Object& object) {
                storeBoxPositions(object, before);
                moveState(object, state, (point - from) / viewTransform_.m11());
            });
        });
    };
    tools_.start(std::make_unique<EditDragTool>(session_, tr("Move state"), preview), from);
}

void StateGraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    tools_.cancel();
    const QPointF graphPoint = toGraphSpace(event->position());
    const StateGraphLayout::Box* box = graphLayout_.boxAt(graphPoint);
    if (event->button() == Qt::LeftButton && !machine_.empty() && (!box || box->hasChildren) &&
        !pathAt(event->position()).starts_with("transitions"))
        addStateAt(graphPoint, box ? box->state : agents::Statechart::root);
    else
        mousePressEvent(event);
}

void StateGraphView::mouseMoveEvent(QMouseEvent* event) {
    tools_.move(event->position(), event->modifiers());
}

void StateGraphView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    tools_.finish();
}

void StateGraphView::wheelEvent(QWheelEvent* event) {
    const QPointF point = event->position();
    const double factor =
        std::clamp(viewTransform_.m11() * std::exp2(event->angleDelta().y() / 600.0), 0.05, 3.0) /
        viewTransform_.m11();
    autoFits_ = false;
    viewTransform_ *=
        QTransform(factor, 0, 0, factor, point.x() * (1 - factor), point.y() * (1 - factor));
    update();
}

void StateGraphView::edit(const QString& label, const MachineEdit& change) {
    autoFits_ = false;
    std::string path;
    session_.edit(label, [&](model::Document& document) {
        document.modify(machine_, [&](model::Object& object) {
            storeBoxPositions(object, graphLayout_);
            path = change(object);
        });
    });
    session_.selectEntry(machine_, path);
}

void StateGraphView::addMachine() {
    model::ObjectId added;
    session_.edit(tr("Add state machine"), [&](model::Document& document) {
        added = model::addObject(document, kinds::allKinds(), model::TemplateRole::StateMachine);
        for (const model::ObjectId& id : session_.selection()) {
            if (ai::acceptsStateMachine(document.at(id)))
                document.modify(
                    id, [&](model::Object& object) { ai::assignStateMachine(object, added); });
        }
    });
    session_.selectEntry(added, "states.0");
}

void StateGraphView::addStateAt(QPointF graphPoint, int parent) {
    edit(tr("Add state"), [=](model::Object& object) {
        return machineEntryPath("states", addState(object, parent, stateBoxCornerAt(graphPoint)));
    });
}

/// Dropping a transition on empty space creates a new state as its target.
void StateGraphView::addTransitionTo(int from, QPointF graphPoint) {
    const StateGraphLayout::Box* box = graphLayout_.boxAt(graphPoint);
    if (box && box->state == agents::Statechart::root)
        return;
    const std::optional<int> existing = box ? std::optional(box->state) : std::nullopt;
    edit(tr("Add transition"), [=](model::Object& object) {
        const int to =
            existing ? *existing
                     : addState(object, agents::Statechart::root, stateBoxCornerAt(graphPoint));
        const int added = addTransition(object, from, to);
        return existing ? machineEntryPath("transitions", added) : machineEntryPath("states", to);
    });
}

void StateGraphView::removeSelected() {
    const std::optional<model::PropertyPath> part = session_.selectedEntry();
    if (!part || !session_.isSelected(machine_))
        return;
    const int index = std::stoi(part->path().substr(part->root().key.size() + 1));
    const bool isState = part->root().key == "states";
    edit(isState ? tr("Delete state") : tr("Delete transition"), [&](model::Object& object) {
        if (isState)
            removeState(object, index);
        else
            model::removeListEntry(object, model::PropertyPath(part->root()), index);
        return std::string();
    });
}

void StateGraphView::showContextMenu(QPointF point) {
    const QPointF graphPoint = toGraphSpace(point);
    const StateGraphLayout::Box* box = graphLayout_.boxAt(graphPoint);
    const int state = box ? box->state : agents::Statechart::root;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(state == agents::Statechart::root ? tr("Add a state")
                                                      : tr("Add a state inside"),
                    [=, this] { addStateAt(graphPoint, state); });
    if (state != agents::Statechart::root)
        menu->addAction(tr("Set as initial state"), [=, this] {
            edit(tr("Set the initial state"), [=](model::Object& object) {
                setInitialState(object, state);
                return machineEntryPath("states", state);
            });
        });
    if (session_.selectedEntry())
        menu->addAction(withShortcutText(tr("Delete"), *this, tr("Delete the state or transition")),
                        [this] { removeSelected(); });
    menu->popup(mapToGlobal(point).toPoint());
}

} // namespace ember::ui
