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
#include <QTest>
#include <QToolButton>

namespace ember::test {

/// A point in a widget.
struct Spot {
    QWidget* widget;
    QPointF point;

    Spot(QWidget* in, QPointF at) : widget(in), point(at) {}
    Spot(QWidget* in) : Spot(in, in->rect().center()) {}
    Spot operator+(QPointF shift) const { return {widget, point + shift}; }
};

/// The real editor, driven as a person would: every event enters through the window, so picking
/// the widget, focus, hover and shortcuts are all exercised.
class Editor : public testing::Test {
protected:
    void SetUp() override;

    Session& session() { return window.session(); }
    const Document& document() { return window.session().document(); }
    const Object& object(const ObjectId& id) { return document().at(id); }
    std::size_t undoSteps() { return session().history().stepCount(); }
    std::int64_t frame() { return session().settings().frames().indexAt(session().time()); }
    Value shown(const ObjectId& id, const std::string& path);

    /// The frames that a track has keys on.
    std::vector<double> keyFrames(const ObjectId& id, const std::string& path);

    void open(const std::string& objects, const std::string& settings = {});

    /// A visible widget, unfolded and scrolled into view if it is in the inspector.
    template <class Widget = QWidget>
    Widget* find(const QString& name = {}) {
        return static_cast<Widget*>(findWidget(name, Widget::staticMetaObject));
    }
    Viewport& viewport() { return *find<Viewport>(); }
    KeyView& keyView() { return *find<KeyView>(); }

    Spot rowOf(const ObjectId& id, Outliner::Column column = Outliner::NameColumn);
    Spot inViewport(const glm::dvec3& point);
    Spot onGizmo(Gizmo::Handle::Form form, int axis);
    Spot onRuler(double frameNumber);
    Spot onSheet(const ObjectId& id, const std::string& path, double frameNumber);
    Spot onCurve(const ObjectId& id, const std::string& path, std::size_t keyIndex);
    Spot onHandle(const ObjectId& id, const std::string& path, std::size_t keyIndex, bool out);
    void showCurves();

    /// Clicks that frame on the ruler, and waits for it to be evaluated.
    Frame frameOn(double number);

    /// Gives `top` the keyboard focus. With no window manager, this may take several requests.
    static void activate(QWidget& top);

    static void hover(Spot spot);
    static void press(Spot spot, Qt::MouseButton button = Qt::LeftButton,
                      Qt::KeyboardModifiers modifiers = {});
    static void moveTo(Spot spot, Qt::KeyboardModifiers modifiers = {});
    static void release(Spot spot, Qt::MouseButton button = Qt::LeftButton);
    static void click(Spot spot, Qt::KeyboardModifiers modifiers = {},
                      Qt::MouseButton button = Qt::LeftButton);
    static void doubleClick(Spot spot);
    static void drag(Spot from, Spot to, Qt::KeyboardModifiers modifiers = {},
                     Qt::MouseButton button = Qt::LeftButton);
    static void wheel(Spot spot, int notches, Qt::KeyboardModifiers modifiers = {});

    /// `pressKeys` takes a shortcut in `QKeySequence` syntax; `type` takes plain text.
    void hit(const char* shortcut);
    void type(const QString& text);
    void typeInto(const QString& field, const QString& text);

    /// Clicks through the open menu and its submenus.
    static void choose(const QStringList& entries);
    void chooseFromMenuBar(QStringList entries);
    void add(const QString& what);
    void dropFile(const std::string& path);

    /// Runs `act` inside the next modal dialog to appear.
    void inNextDialog(const std::function<void(QWidget& dialog)>& act);
    void answerFileDialog(const std::string& path);
    void answerPrompt(const QString& button);

    /// Waits until the frame for the current document and time has been evaluated.
    void settle();
    QImage viewportPixels();

    Scratch scratch;
    MainWindow window;

private:
    static void unfoldSectionOf(QWidget& widget);
    QWidget* findWidget(const QString& name, const QMetaObject& type);
    const ListedTrack& listed(const ObjectId& id, const std::string& path);
    QWindow* keyboardTarget();

    QWidget* answering_ = nullptr;
};

} // namespace ember::test
