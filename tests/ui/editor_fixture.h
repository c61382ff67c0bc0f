#pragma once

#include "tests/support/scenes.h"
#include "ui/outliner/outliner.h"
#include "ui/timeline/key_view.h"
#include "ui/viewport/viewport.h"
#include "ui/window/main_window.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QTest>
#include <QToolButton>

namespace ember::test {

/// A point in a widget.
struct WidgetPoint {
    QWidget* widget;
    QPointF point;

    WidgetPoint(QWidget* in, QPointF at) : widget(in), point(at) {}
    WidgetPoint(QWidget* in) : WidgetPoint(in, in->rect().center()) {}
    WidgetPoint operator+(QPointF offset) const { return {widget, point + offset}; }
};

/// The real editor, driven as a person would: every event enters through the window, so picking
/// the widget, focus, hover and shortcuts are all exercised.
class Editor : public testing::Test {
protected:
    ~Editor() override;
    void SetUp() override;

    ui::Session& session() { return window.session(); }
    const model::Document& document() { return window.session().document(); }
    const model::Object& object(const model::ObjectId& id) { return document().at(id); }
    std::size_t undoSteps() { return session().history().stepCount(); }
    std::int64_t frame() { return session().settings().frameRate().indexAt(session().time()); }
    model::Value valueAtPlayhead(const model::ObjectId& id, const std::string& path);

    /// The frames that a track has keys on.
    std::vector<double> keyFrames(const model::ObjectId& id, const std::string& path);

    void open(const std::string& objects, const std::string& settings = {});

    /// A visible widget, unfolded and scrolled into view if it is in the inspector.
    template <class Widget = QWidget>
    Widget* find(const QString& name = {}) {
        return static_cast<Widget*>(findWidget(name, Widget::staticMetaObject));
    }
    ui::Viewport& viewport() { return *find<ui::Viewport>(); }
    ui::KeyView& keyView() { return *find<ui::KeyView>(); }

    WidgetPoint rowOf(const model::ObjectId& id,
                      ui::Outliner::Column column = ui::Outliner::NameColumn);
    WidgetPoint inViewport(const glm::dvec3& point);
    WidgetPoint onGizmo(ui::Gizmo::Handle::Type handleType, int axis);
    WidgetPoint onRuler(double frameNumber);
    WidgetPoint onDopeSheet(const model::ObjectId& id, const std::string& path, double frameNumber);
    WidgetPoint onCurve(const model::ObjectId& id, const std::string& path, std::size_t keyIndex);
    WidgetPoint onTangentHandle(const model::ObjectId& id, const std::string& path,
                                std::size_t keyIndex, bool out);
    void showTab(int index);
    void showCurves();

    /// Clicks that frame on the ruler, and waits for it to be evaluated.
    sim::Frame scrubToFrame(double number);

    /// Gives `top` the keyboard focus. With no window manager, this may take several requests.
    static void activate(QWidget& top);

    static void hover(WidgetPoint target);
    static void press(WidgetPoint target, Qt::MouseButton button = Qt::LeftButton,
                      Qt::KeyboardModifiers modifiers = {});
    static void moveTo(WidgetPoint target, Qt::KeyboardModifiers modifiers = {});
    static void release(WidgetPoint target, Qt::MouseButton button = Qt::LeftButton);
    static void click(WidgetPoint target, Qt::KeyboardModifiers modifiers = {},
                      Qt::MouseButton button = Qt::LeftButton);
    static void doubleClick(WidgetPoint target);
    static void drag(WidgetPoint from, WidgetPoint to, Qt::KeyboardModifiers modifiers = {},
                     Qt::MouseButton button = Qt::LeftButton);
    static void wheel(WidgetPoint target, int notches, Qt::KeyboardModifiers modifiers = {});

    /// `pressKeys` takes a shortcut in `QKeySequence` syntax; `type` takes plain text.
    void pressKeys(const char* shortcut);
    void type(const QString& text);
    void typeInto(const QString& field, const QString& text);

    /// Clicks through the open menu and its submenus.
    static void chooseFromMenu(const QStringList& entries);
    void chooseFromMenuBar(QStringList entries);
    void addFromMenu(const QString& what);
    /// Clicks the visible push button that has this text, as in the banner.
    void clickButton(const QString& text);

    /// A drag between windows needs a real pointer, so these send only the enter and drop events.
    void drop(const QMimeData& data, WidgetPoint target);
    void dropFile(const std::string& path, std::optional<WidgetPoint> target = {});

    /// Runs `act` inside the next modal dialog. The test fails if none appears.
    void inNextDialog(const std::function<void(QWidget& dialog)>& act);
    void answerFileDialog(const std::string& path);
    void answerPrompt(const QString& button);

    /// Waits until the frame for the current document and time has been evaluated.
    void waitForFrame();
    QImage viewportPixels();

    ScratchDir scratch;
    ui::MainWindow window;

private:
    static void unfoldSectionOf(QWidget& widget);
    QWidget* findWidget(const QString& name, const QMetaObject& type);
    const ui::ListedTrack& listedTrack(const model::ObjectId& id, const std::string& path);
    QWindow* keyboardTarget();

    QWidget* currentDialog_ = nullptr;
    int awaitedDialogs_ = 0;
};

} // namespace ember::test
