#include "ui/states/state_graph.h"

#include "kinds/all_kinds.h"
#include "ui/states/machine_edits.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QToolTip>

namespace ember {
namespace {

constexpr double portPixels = 9;

std::string entryPath(const char* list, std::optional<int> index) {
    return index && *index >= 0 ? list + ('.' + std::to_string(*index)) : "";
}

QPointF cornerAround(QPointF place) {
    return place - QPointF(StateDiagram::boxWidth, StateDiagram::headerHeight) / 2;
}

} // namespace

/// Drags out a new transition.
class StateGraph::WireTool : public DragTool {
public:
    WireTool(StateGraph& graph, const StateDiagram::Box& from)
        : graph_(graph), from_(from.state), line_(graph.view_.map(from.port()), {}) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override { line_.setP2(point); }
    void finish() override { graph_.connectTo(from_, graph_.inDiagram(line_.p2())); }
    void paint(QPainter& painter) const override {
        painter.setPen(QPen(theme::accent, 1.5, Qt::DashLine));
        painter.drawLine(line_);
    }

private:
    StateGraph& graph_;
    int from_;
    QLineF line_;
};

StateGraph::StateGraph(Session& session, StateWatch& watch, Commands& commands)
    : session_(session), watch_(watch), adder_(new QPushButton(tr("Add a state machine"), this)),
      tools_([this] { update(); }) {
    setObjectName("stateGraph");
    setMinimumHeight(230);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    adder_->setObjectName("addMachine");
    adder_->setFocusPolicy(Qt::NoFocus);
    adder_->setToolTip(tr("The new state machine drives the selected character."));
    connect(adder_, &QPushButton::clicked, this, &StateGraph::addMachine);

    setAccessibleName(tr("States"));
    commands.add({}, {.text = tr("Delete the state or transition"),
                      .shortcuts = {"Delete", "X", "Backspace"},
                      .run = [this] { removeSelected(); },
                      .scope = this});
    commands.add({}, {.text = tr("Frame all states"),
                      .shortcuts = {"Home", "F"},
                      .run =
                          [this] {
                              fits_ = true;
                              fit();
                          },
                      .scope = this});
    connect(&watch, &StateWatch::changed, this, &StateGraph::follow);
}

void StateGraph::follow() {
    const Object* machine = watch_.machine();
    const ObjectId id = machine ? machine->id : ObjectId();
    const bool isOther = std::exchange(machine_, id) != id;
    if (std::exchange(drawn_, session_.snapshot()) != session_.snapshot() || isOther) {
        diagram_ = machine ? StateDiagram(*machineIn(*machine), *drawn_) : StateDiagram();
        adder_->setVisible(!machine);
        fits_ = fits_ || isOther;
        fit();
    }
    lit_ = watch_.current();
    update();
}

void StateGraph::fit() {
    constexpr double margin = 16;
    const QRectF bounds = diagram_.bounds().adjusted(-margin, -margin / 2, margin, 1.5 * margin);
    if (fits_) {
        const double scale =
            std::clamp(std::min(width() / bounds.width(), height() / bounds.height()), 0.05, 1.0);
        const QPointF shift = QRectF(rect()).center() - bounds.center() * scale;
        view_ = QTransform(scale, 0, 0, scale, std::round(shift.x()), std::round(shift.y()));
    }
    update();
}

void StateGraph::resizeEvent(QResizeEvent* /*event*/) {
    adder_->setGeometry(QRect({}, adder_->sizeHint())
                            .translated(rect().center() - QRect({}, adder_->sizeHint()).center()));
    fit();
}

std::string StateGraph::pathAt(QPointF point) const {
    const StateDiagram::Box* box = diagram_.boxAt(inDiagram(point));
    const StateDiagram::Arrow* arrow = diagram_.arrowAt(inDiagram(point), grabPixels / view_.m11());
    if (arrow && (!box || box->hasChildren))
        return entryPath("transitions", static_cast<int>(arrow->transition));
    return box ? entryPath("states", box->state) : "";
}

bool StateGraph::isSelected(const std::string& path) const {
    const std::optional<Slot> part = session_.part();
    return part && part->path() == path && session_.isSelected(machine_);
}

QString StateGraph::warningAt(const std::string& path) const {
    QStringList causes;
    for (const Fault& warning : session_.warnings()) {
        if (warning.objectIn(session_.document()).id == machine_ &&
            (warning.path + '.').starts_with(path + '.'))
            causes.append(QString::fromStdString(warning.cause));
    }
    return causes.join("; ");
}

bool StateGraph::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString warning = warningAt(pathAt(help->pos()));
    QToolTip::showText(help->globalPos(),
                       warning.isEmpty() ? QString() : "<p>" + warning.toHtmlEscaped() + "</p>",
                       this);
    return true;
}

void StateGraph::mousePressEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (tools_.isActive() || machine_.empty()) {
        tools_.cancel();
        return;
    }
    const std::string path = pathAt(point);
    const auto select = [=, this] { session_.selectPart(machine_, path); };
    const StateDiagram::Box* port = diagram_.portAt(inDiagram(point), portPixels / view_.m11());
    const StateDiagram::Box* box = diagram_.boxAt(inDiagram(point));
    const bool isLeft =
        event->button() == Qt::LeftButton && !(event->modifiers() & Qt::AltModifier);
    if (event->button() == Qt::RightButton) {
        select();
        popUpMenu(point);
    } else if (isLeft && port) {
        tools_.start(std::make_unique<WireTool>(*this, *port), point);
    } else if (isLeft && box && !path.starts_with("transitions")) {
        startMoving(box->state, point);
        select();
    } else {
        const auto pan = [this](QPointF, QPointF shift) {
            fits_ = false;
            view_ *= QTransform::fromTranslate(shift.x(), shift.y());
        };
        tools_.start(std::make_unique<FollowTool>(point, pan), point, select);
    }
}

void StateGraph::startMoving(int state, QPointF from) {
    const auto preview = [=, this, before = diagram_](QPointF point, Qt::KeyboardModifiers) {
        fits_ = false;
        session_.preview([&](Document& document) {
            document.modify(machine_, [&](Object& object) {
                pinBoxes(object, before);
                moveState(object, state, (point - from) / view_.m11());
            });
        });
    };
    tools_.start(std::make_unique<EditTool>(session_, tr("Move state"), preview), from);
}

void StateGraph::mouseDoubleClickEvent(QMouseEvent* event) {
    tools_.cancel();
    const QPointF place = inDiagram(event->position());
    const StateDiagram::Box* box = diagram_.boxAt(place);
    if (event->button() == Qt::LeftButton && !machine_.empty() && (!box || box->hasChildren) &&
        !pathAt(event->position()).starts_with("transitions"))
        addStateAt(place, box ? box->state : Statechart::top);
    else
        mousePressEvent(event);
}

void StateGraph::mouseMoveEvent(QMouseEvent* event) {
    tools_.move(event->position(), event->modifiers());
}

void StateGraph::mouseReleaseEvent(QMouseEvent* /*event*/) {
    tools_.finish();
}

void StateGraph::wheelEvent(QWheelEvent* event) {
    const QPointF point = event->position();
    const double factor =
        std::clamp(view_.m11() * std::exp2(event->angleDelta().y() / 600.0), 0.05, 3.0) /
        view_.m11();
    fits_ = false;
    view_ *= QTransform(factor, 0, 0, factor, point.x() * (1 - factor), point.y() * (1 - factor));
    update();
}

void StateGraph::edit(const QString& label, const MachineEdit& change) {
    fits_ = false;
    std::string path;
    session_.edit(label, [&](Document& document) {
        document.modify(machine_, [&](Object& object) {
            pinBoxes(object, diagram_);
            path = change(object);
        });
    });
    session_.selectPart(machine_, path);
}

void StateGraph::addMachine() {
    ObjectId added;
    session_.edit(tr("Add state machine"), [&](Document& document) {
        added = addObject(document, allKinds(), Need::Machine);
        for (const ObjectId& id : session_.selection()) {
            if (canBeDriven(document.at(id)))
                document.modify(id, [&](Object& object) { setDriver(object, added); });
        }
    });
    session_.selectPart(added, "states.0");
}

void StateGraph::addStateAt(QPointF place, int parent) {
    edit(tr("Add state"), [=](Object& object) {
        return entryPath("states", addState(object, parent, cornerAround(place)));
    });
}

/// Dropping a transition on empty space creates a new state as its target.
void StateGraph::connectTo(int from, QPointF place) {
    const StateDiagram::Box* box = diagram_.boxAt(place);
    if (box && box->state == Statechart::top)
        return;
    const std::optional<int> known = box ? std::optional(box->state) : std::nullopt;
    edit(tr("Add transition"), [=](Object& object) {
        const std::optional<int> to =
            known ? known : addState(object, Statechart::top, cornerAround(place));
        const std::optional<int> added = to ? addTransition(object, from, *to) : std::nullopt;
        return known ? entryPath("transitions", added) : entryPath("states", to);
    });
}

void StateGraph::removeSelected() {
    const std::optional<Slot> part = session_.part();
    if (!part || !session_.isSelected(machine_))
        return;
    const int index = std::stoi(part->path().substr(part->root().key.size() + 1));
    const bool isState = part->root().key == "states";
    edit(isState ? tr("Delete state") : tr("Delete transition"), [&](Object& object) {
        if (isState)
            removeState(object, index);
        else
            removeListEntry(object, Slot(part->root()), index);
        return std::string();
    });
}

void StateGraph::popUpMenu(QPointF point) {
    const QPointF place = inDiagram(point);
    const StateDiagram::Box* box = diagram_.boxAt(place);
    const int state = box ? box->state : Statechart::top;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(state == Statechart::top ? tr("Add a state") : tr("Add a state inside"),
                    [=, this] { addStateAt(place, state); });
    if (state != Statechart::top)
        menu->addAction(tr("Set as initial state"), [=, this] {
            edit(tr("Set the initial state"), [=](Object& object) {
                makeInitial(object, state);
                return entryPath("states", state);
            });
        });
    if (session_.part())
        menu->addAction(withKeys(tr("Delete"), *this, tr("Delete the state or transition")),
                        [this] { removeSelected(); });
    menu->popup(mapToGlobal(point).toPoint());
}

} // namespace ember
