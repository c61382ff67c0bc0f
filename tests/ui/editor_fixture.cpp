#include "tests/ui/editor_fixture.h"

#include "kinds/all_kinds.h"

#include <QAbstractButton>
#include <QApplication>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>

#include <QLayout>
#include <QMimeData>
#include <QPushButton>

namespace ember::test {
namespace {

constexpr int editorTimeoutMilliseconds = 60'000;

QWindow* windowOf(WidgetPoint target) {
    return target.widget->window()->windowHandle();
}

QPoint inWindow(WidgetPoint target) {
    return target.widget->mapTo(target.widget->window(), target.point).toPoint();
}

void waitUntil(const std::function<bool()>& ready, const char* what) {
    if (!QTest::qWaitFor(ready, editorTimeoutMilliseconds))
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

Editor::~Editor() {
    EXPECT_EQ(awaitedDialogs_, 0) << "an expected dialog did not appear";
}

void Editor::SetUp() {
    QSettings().clear();
    window.setWindowState(Qt::WindowNoState);
    window.setGeometry(0, 0, 1366, 740);
    window.show();
    activate(window);
    waitForFrame();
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

model::Value Editor::valueAtPlayhead(const model::ObjectId& id, const std::string& path) {
    return object(id).valueAt(propertyPathOf(object(id), path), session().time());
}

std::vector<double> Editor::keyFrames(const model::ObjectId& id, const std::string& path) {
    std::vector<double> frames;
    if (const model::Track* track = object(id).track(path)) {
        for (const curves::Key& each : track->keys())
            frames.push_back(std::round(toSeconds(each.time) *
                                        session().settings().frameRate().perSecond() * 1e4) /
                             1e4);
    }
    return frames;
}

void Editor::open(const std::string& objects, const std::string& settings) {
    const Result<> opened = window.files().open(
        QString::fromStdString(scratch.write("start.ember.json", sceneText(objects, settings))));
    if (!opened)
        throw std::runtime_error(opened.error().describe());
    waitForFrame();
}

void Editor::unfoldSectionOf(QWidget& widget) {
    QWidget* body = &widget;
    while (body && body->objectName() != "sectionBody")
        body = body->parentWidget();
    if (!body)
        return;
    unfoldSectionOf(*body->parentWidget());
    if (!body->isHidden() || !body->parentWidget()->isVisible())
        return;

    QLayout& page = *body->parentWidget()->layout();
    QWidget* header = page.itemAt(page.indexOf(body) - 1)->widget();
    for (QWidget* up = body; up; up = up->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(up))
            area->ensureWidgetVisible(header);
    }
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

WidgetPoint Editor::rowOf(const model::ObjectId& id, ui::Outliner::Column column) {
    auto* outliner = find<ui::Outliner>();
    outliner->scrollTo(outliner->indexAt(outliner->cellRect(id, column).center()));
    return {outliner->viewport(), outliner->cellRect(id, column).center()};
}

WidgetPoint Editor::inViewport(const glm::dvec3& point) {
    waitForFrame();
    return {&viewport(), viewport().projector().project(point).value()};
}

WidgetPoint Editor::onGizmo(ui::Gizmo::Handle::Type handleType, int axis) {
    waitForFrame();
    const ui::Gizmo gizmo = viewport().gizmo().value();
    for (const ui::Gizmo::Handle& handle : gizmo.handles()) {
        if (handle.type == handleType && handle.axis == axis)
            return {&viewport(), handle.area.empty() ? handle.lines[handle.lines.size() / 8].p1()
                                                     : handle.area.boundingRect().center()};
    }
    throw std::runtime_error("the gizmo has no such handle");
}

WidgetPoint Editor::onRuler(double frameNumber) {
    return {
        &keyView(),
        {keyView().axis().xOf(toTicks(frameNumber / session().settings().frameRate().perSecond())),
         12}};
}

WidgetPoint Editor::onDopeSheet(const model::ObjectId& id, const std::string& path,
                                double frameNumber) {
    const ui::ChannelList& list = keyView().list();
    for (std::size_t i = 0; i < list.rows().size(); ++i) {
        const ui::ChannelList::Row& row = list.rows()[i];
        if (row.object == id && (row.isTrack() ? row.tracks[0].ref.path : row.joint) == path)
            return {&keyView(), {onRuler(frameNumber).point.x(), list.rowCentreY(i)}};
    }
    throw std::runtime_error("the timeline has no row for " + path);
}

const ui::ListedTrack& Editor::listedTrack(const model::ObjectId& id, const std::string& path) {
    for (const ui::ListedTrack& track : keyView().list().tracks()) {
        if (track.ref == model::TrackRef{id, path})
            return track;
    }
    throw std::runtime_error("the curve editor has no " + path);
}

WidgetPoint Editor::onCurve(const model::ObjectId& id, const std::string& path,
                            std::size_t keyIndex) {
    ui::KeyView& view = keyView();
    const ui::ListedTrack& track = listedTrack(id, path);
    return {&view,
            view.curveGraph().keyPosition(track, track.track->keys().toVector().at(keyIndex))};
}

WidgetPoint Editor::onTangentHandle(const model::ObjectId& id, const std::string& path,
                                    std::size_t keyIndex, bool out) {
    ui::KeyView& view = keyView();
    const ui::ListedTrack& track = listedTrack(id, path);
    return {&view, view.curveGraph()
                       .handlePosition(track, track.track->keys().toVector().at(keyIndex), out)
                       .value()};
}

void Editor::showTab(int index) {
    auto* tabs = find<QTabBar>("layouts");
    click({tabs, tabs->tabRect(index).center()});
    QTest::qWait(50);
}

void Editor::showCurves() {
    showTab(1);
}

void Editor::hover(WidgetPoint target) {
    moveTo(target + QPointF(1, 0));
    moveTo(target);
}

void Editor::press(WidgetPoint target, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    hover(target);
    QTest::mousePress(windowOf(target), button, modifiers, inWindow(target));
}

void Editor::moveTo(WidgetPoint target, Qt::KeyboardModifiers modifiers) {
    QTest::mouseEvent(QTest::MouseMove, windowOf(target), Qt::NoButton, modifiers,
                      inWindow(target));
}

void Editor::release(WidgetPoint target, Qt::MouseButton button) {
    QTest::mouseRelease(windowOf(target), button, {}, inWindow(target));
}

void Editor::click(WidgetPoint target, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    hover(target);
    QTest::mouseClick(windowOf(target), button, modifiers, inWindow(target));
}

void Editor::doubleClick(WidgetPoint target) {
    hover(target);
    QTest::mouseDClick(windowOf(target), Qt::LeftButton, {}, inWindow(target));
}

void Editor::drag(WidgetPoint from, WidgetPoint to, Qt::KeyboardModifiers modifiers,
                  Qt::MouseButton button) {
    press(from, button, modifiers);
    for (const double fraction : {0.25, 0.5, 0.75, 1.0})
        moveTo(from + (to.point - from.point) * fraction, modifiers);
    release(to, button);
}

void Editor::wheel(WidgetPoint target, int notches, Qt::KeyboardModifiers modifiers) {
    hover(target);
    QWheelEvent event(inWindow(target), target.widget->mapToGlobal(target.point), {},
                      {0, 120 * notches}, {}, modifiers, Qt::NoScrollPhase, false);
    QApplication::sendEvent(windowOf(target), &event);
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

void Editor::pressKeys(const char* shortcut) {
    const QKeyCombination keys = QKeySequence(shortcut)[0];
    QTest::keyClick(keyboardTarget(), keys.key(), keys.keyboardModifiers());
}

void Editor::type(const QString& text) {
    for (const QChar letter : text)
        QTest::keyClick(keyboardTarget(), letter.toLatin1());
}

void Editor::typeInto(const QString& field, const QString& text) {
    click(find(field));
    pressKeys("Ctrl+A");
    type(text);
    pressKeys("Return");
}

void Editor::chooseFromMenu(const QStringList& entries) {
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
    chooseFromMenu(entries);
}

void Editor::clickButton(const QString& text) {
    for (QPushButton* button : window.findChildren<QPushButton*>()) {
        if (button->isVisible() && button->text() == text)
            return click(button);
    }
    FAIL() << "no button " << text.toStdString();
}

void Editor::drop(const QMimeData& data, WidgetPoint target) {
    const QPoint point = target.widget->mapTo(&window, target.point.toPoint());
    QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent dropped(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &enter);
    QApplication::sendEvent(window.windowHandle(), &dropped);
}

void Editor::dropFile(const std::string& path, std::optional<WidgetPoint> target) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
    drop(data, target.value_or(WidgetPoint(&window)));
    QCoreApplication::processEvents();
    waitForFrame();
}

sim::Frame Editor::scrubToFrame(double number) {
    click(onRuler(number));
    waitForFrame();
    return window.frameEvaluator().frame();
}

void Editor::addFromMenu(const QString& what) {
    click(find("Add"));
    for (const model::Kind* kind : kinds::allKinds().kinds()) {
        for (const model::ObjectTemplate& objectTemplate : kind->templates) {
            if (objectTemplate.label == what.toStdString())
                return kind->menuCategory.empty()
                           ? chooseFromMenu({what})
                           : chooseFromMenu({QString::fromStdString(kind->menuCategory), what});
        }
    }
    throw std::runtime_error("nothing to add is called " + what.toStdString());
}

void Editor::inNextDialog(const std::function<void(QWidget&)>& act) {
    ++awaitedDialogs_;
    auto* poll = new QTimer(&window);
    QObject::connect(poll, &QTimer::timeout, poll, [=, this] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog || dialog == currentDialog_ || !dialog->windowHandle()->isExposed())
            return;
        poll->stop();
        --awaitedDialogs_;
        QWidget* outer = std::exchange(currentDialog_, dialog);
        act(*dialog);
        currentDialog_ = outer;
    });
    poll->start(10);
}

void Editor::answerFileDialog(const std::string& path) {
    inNextDialog([=, this](QWidget& dialog) {
        pressKeys("Ctrl+A");
        type(QString::fromStdString(path));
        pressKeys("Return");
        if (dialog.isVisible())
            pressKeys("Return"); // The first may only have closed the list of completions.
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

void Editor::waitForFrame() {
    waitUntil([this] { return !window.frameEvaluator().isStale(); }, "the simulation");
    QTest::qWait(1);
}

QImage Editor::viewportPixels() {
    waitForFrame();
    auto* canvas = find<ui::Canvas>();
    waitUntil([=] { return canvas->isUpToDate(); }, "the picture");
    return canvas->grab().toImage().convertToFormat(QImage::Format_RGBA8888);
}

} // namespace ember::test
