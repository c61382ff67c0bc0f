#include "tests/ui/editor_fixture.h"

#include "kinds/all_kinds.h"

#include <QAbstractButton>
#include <QApplication>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>

#include <QLayout>
#include <QMimeData>

namespace ember::test {
namespace {

constexpr int patienceMilliseconds = 60'000;

QWindow* windowOf(Spot spot) {
    return spot.widget->window()->windowHandle();
}

QPoint inWindow(Spot spot) {
    return spot.widget->mapTo(spot.widget->window(), spot.point).toPoint();
}

void waitUntil(const std::function<bool()>& ready, const char* what) {
    if (!QTest::qWaitFor(ready, patienceMilliseconds))
        throw std::runtime_error(std::string("gave up waiting for ") + what);
}

/// The display server may report a new window's earlier sizes until the window is exposed.
void waitUntilShown(const QWidget& top) {
    waitUntil([&] { return top.windowHandle()->isExposed(); }, "a window to be shown");
}

QString plainText(const QString& text) {
    return text.section('\t', 0, 0).remove('&');
}

} // namespace

void Editor::SetUp() {
    QSettings().clear();
    window.setWindowState(Qt::WindowNoState);
    window.setGeometry(0, 0, 1366, 740);
    window.show();
    activate(window);
    settle();
}

void Editor::activate(QWidget& top) {
    waitUntil(
        [&] {
            top.activateWindow();
            return QTest::qWaitForWindowActive(&top, 500);
        },
        "the keyboard focus");
    waitUntilShown(top);
}

Value Editor::shown(const ObjectId& id, const std::string& path) {
    return object(id).valueAt(slotOf(object(id), path), session().time());
}

std::vector<double> Editor::keyFrames(const ObjectId& id, const std::string& path) {
    std::vector<double> frames;
    if (const Track* track = object(id).track(path)) {
        for (const Key& each : track->keys())
            frames.push_back(
                std::round(toSeconds(each.time) * session().settings().frames().perSecond() * 1e4) /
                1e4);
    }
    return frames;
}

void Editor::open(const std::string& objects, const std::string& settings) {
    const Result<> opened = window.files().open(
        QString::fromStdString(scratch.write("start.ember.json", sceneText(objects, settings))));
    if (!opened)
        throw std::runtime_error(opened.error().describe());
    settle();
}

void Editor::unfoldSectionOf(QWidget& widget) {
    QWidget* body = &widget;
    while (body && body->objectName() != "sectionBody")
        body = body->parentWidget();
    if (!body || !body->isHidden() || !body->parentWidget()->isVisible())
        return;
    QLayout& page = *body->parentWidget()->layout();
    QWidget* header = page.itemAt(page.indexOf(body) - 1)->widget();
    qobject_cast<QScrollArea*>(body->parentWidget()->parentWidget()->parentWidget())
        ->ensureWidgetVisible(header);
    click(header);
    QTest::qWait(1);
}

QWidget* Editor::findWidget(const QString& name, const QMetaObject& type) {
    QTest::qWait(1);
    for (QWidget* widget : window.findChildren<QWidget*>(name)) {
        if (!name.isEmpty())
            unfoldSectionOf(*widget);
        if (!widget->isVisible() || !widget->metaObject()->inherits(&type))
            continue;
        waitUntilShown(*widget->window());
        for (QWidget* up = widget; up; up = up->parentWidget()) {
            if (auto* area = qobject_cast<QScrollArea*>(up))
                area->ensureWidgetVisible(widget);
        }
        return widget;
    }
    throw std::runtime_error("no visible widget named " + name.toStdString());
}

Spot Editor::rowOf(const ObjectId& id, Outliner::Column column) {
    auto* outliner = find<Outliner>();
    return {outliner->viewport(), outliner->cellOf(id, column).center()};
}

Spot Editor::inViewport(const glm::dvec3& point) {
    settle();
    return {&viewport(), viewport().projector().project(point).value()};
}

Spot Editor::onGizmo(Gizmo::Handle::Form form, int axis) {
    settle();
    const Gizmo gizmo = viewport().gizmo().value();
    for (const Gizmo::Handle& handle : gizmo.handles()) {
        if (handle.form == form && handle.axis == axis)
            return {&viewport(), handle.area.empty() ? handle.lines[handle.lines.size() / 8].p1()
                                                     : handle.area.boundingRect().center()};
    }
    throw std::runtime_error("the gizmo has no such handle");
}

Spot Editor::onRuler(double frameNumber) {
    return {&keyView(),
            {keyView().axis().xOf(toTicks(frameNumber / session().settings().frames().perSecond())),
             12}};
}

Spot Editor::onSheet(const ObjectId& id, const std::string& path, double frameNumber) {
    const ChannelList& list = keyView().list();
    for (std::size_t i = 0; i < list.rows().size(); ++i) {
        const ChannelList::Row& row = list.rows()[i];
        if (row.object == id && (row.isObject() ? "" : row.tracks[0].ref.path) == path)
            return {&keyView(), {onRuler(frameNumber).point.x(), list.centreOf(i)}};
    }
    throw std::runtime_error("the timeline has no row for " + path);
}

const ListedTrack& Editor::listed(const ObjectId& id, const std::string& path) {
    for (const ListedTrack& track : keyView().list().tracks()) {
        if (track.ref == TrackRef{id, path})
            return track;
    }
    throw std::runtime_error("the curve editor has no " + path);
}

Spot Editor::onCurve(const ObjectId& id, const std::string& path, std::size_t keyIndex) {
    KeyView& view = keyView();
    const ListedTrack& track = listed(id, path);
    return {&view, view.graph().pointOf(track, track.track->keys().at(keyIndex))};
}

Spot Editor::onHandle(const ObjectId& id, const std::string& path, std::size_t keyIndex, bool out) {
    KeyView& view = keyView();
    const ListedTrack& track = listed(id, path);
    return {&view, view.graph().handleOf(track, track.track->keys().at(keyIndex), out).value()};
}

void Editor::showCurves() {
    auto* tabs = find<QTabBar>("layouts");
    click({tabs, tabs->tabRect(1).center()});
}

void Editor::hover(Spot spot) {
    moveTo(spot + QPointF(1, 0));
    moveTo(spot);
}

void Editor::press(Spot spot, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    hover(spot);
    QTest::mousePress(windowOf(spot), button, modifiers, inWindow(spot));
}

void Editor::moveTo(Spot spot, Qt::KeyboardModifiers modifiers) {
    QTest::mouseEvent(QTest::MouseMove, windowOf(spot), Qt::NoButton, modifiers, inWindow(spot));
}

void Editor::release(Spot spot, Qt::MouseButton button) {
    QTest::mouseRelease(windowOf(spot), button, {}, inWindow(spot));
}

void Editor::click(Spot spot, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    hover(spot);
    QTest::mouseClick(windowOf(spot), button, modifiers, inWindow(spot));
}

void Editor::doubleClick(Spot spot) {
    hover(spot);
    QTest::mouseDClick(windowOf(spot), Qt::LeftButton, {}, inWindow(spot));
}

void Editor::drag(Spot from, Spot to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    press(from, button, modifiers);
    for (const double share : {0.25, 0.5, 0.75, 1.0})
        moveTo(from + (to.point - from.point) * share, modifiers);
    release(to, button);
}

void Editor::wheel(Spot spot, int notches, Qt::KeyboardModifiers modifiers) {
    hover(spot);
    QWheelEvent event(inWindow(spot), spot.widget->mapToGlobal(spot.point), {}, {0, 120 * notches},
                      {}, modifiers, Qt::NoScrollPhase, false);
    QApplication::sendEvent(windowOf(spot), &event);
}

QWindow* Editor::keyboardTarget() {
    QWidget* target = QApplication::activeModalWidget() ? QApplication::activeModalWidget()
                                                        : QApplication::activeWindow();
    if (!target || !target->isVisible())
        target = &window;

    // With no window manager, nothing hands the focus back when a dialog closes.
    if (!target->isActiveWindow())
        activate(*target);
    return target->windowHandle();
}

void Editor::hit(const char* shortcut) {
    const QKeyCombination keys = QKeySequence(shortcut)[0];
    QTest::keyClick(keyboardTarget(), keys.key(), keys.keyboardModifiers());
}

void Editor::type(const QString& text) {
    for (const QChar letter : text)
        QTest::keyClick(keyboardTarget(), letter.toLatin1());
}

void Editor::typeInto(const QString& field, const QString& text) {
    click(find(field));
    hit("Ctrl+A");
    type(text);
    hit("Return");
}

void Editor::choose(const QStringList& entries) {
    QMenu* previous = nullptr;
    for (const QString& entry : entries) {
        waitUntil(
            [&] {
                return QApplication::activePopupWidget() &&
                       QApplication::activePopupWidget() != previous;
            },
            "a menu");
        auto* menu = previous = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        waitUntilShown(*menu);
        const QList<QAction*> actions = menu->actions();
        const auto found = std::find_if(actions.begin(), actions.end(), [&](const QAction* action) {
            return plainText(action->text()) == entry;
        });
        if (found == actions.end())
            throw std::runtime_error("the menu has no " + entry.toStdString());
        click({menu, menu->actionGeometry(*found).center()});
    }
}

void Editor::chooseFromMenuBar(QStringList entries) {
    const QString title = entries.takeFirst();
    for (QAction* action : window.menuBar()->actions()) {
        if (action->text() == title)
            click({window.menuBar(), window.menuBar()->actionGeometry(action).center()});
    }
    choose(entries);
}

void Editor::dropFile(const std::string& path) {
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
    QDragEnterEvent enter(window.rect().center(), Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent drop(window.rect().center(), Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &enter);
    QApplication::sendEvent(window.windowHandle(), &drop);
    QCoreApplication::processEvents();
    settle();
}

Frame Editor::frameOn(double number) {
    click(onRuler(number));
    settle();
    return window.live().frame();
}

void Editor::add(const QString& what) {
    click(find("Add"));
    for (const Kind* kind : allKinds().kinds()) {
        for (const Starter& starter : kind->starters) {
            if (starter.label == what.toStdString())
                return kind->family.empty() ? choose({what})
                                            : choose({QString::fromStdString(kind->family), what});
        }
    }
    throw std::runtime_error("nothing to add is called " + what.toStdString());
}

void Editor::inNextDialog(const std::function<void(QWidget&)>& act) {
    auto* poll = new QTimer(&window);
    QObject::connect(poll, &QTimer::timeout, poll, [=, this] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog || dialog == answering_ || !dialog->windowHandle()->isExposed())
            return;
        poll->stop();
        QWidget* outer = std::exchange(answering_, dialog);
        act(*dialog);
        answering_ = outer;
    });
    poll->start(10);
}

void Editor::answerFileDialog(const std::string& path) {
    inNextDialog([=, this](QWidget& dialog) {
        hit("Ctrl+A");
        type(QString::fromStdString(path));
        hit("Return");
        if (dialog.isVisible())
            hit("Return"); // The first may only have closed the list of completions.
    });
}

void Editor::answerPrompt(const QString& button) {
    inNextDialog([=](QWidget& dialog) {
        for (QAbstractButton* candidate : dialog.findChildren<QAbstractButton*>()) {
            if (plainText(candidate->text()) == button)
                click(candidate);
        }
        EXPECT_FALSE(dialog.isVisible()) << "the prompt did not take " << button.toStdString();
        dialog.hide();
    });
}

void Editor::settle() {
    waitUntil([this] { return !window.live().isBehind(); }, "the simulation");
    QTest::qWait(1);
}

QImage Editor::viewportPixels() {
    settle();
    auto* canvas = find<Canvas>();
    waitUntil([=] { return canvas->isSettled(); }, "the picture");
    return canvas->grab().toImage().convertToFormat(QImage::Format_RGBA8888);
}

} // namespace ember::test
