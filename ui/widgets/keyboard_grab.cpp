#include "ui/widgets/keyboard_grab.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QMouseEvent>

#include <utility>

namespace ember::ui {

void KeyboardGrab::begin(std::function<void()> cancelled, std::function<void(int)> keyPressed) {
    cancelled_ = std::move(cancelled);
    keyPressed_ = std::move(keyPressed);
    QCoreApplication::instance()->installEventFilter(this);
}

void KeyboardGrab::watchPressesOutside(const QObject& owner,
                                       std::function<void(Qt::MouseButton)> pressed) {
    owner_ = &owner;
    pressedOutside_ = std::move(pressed);
}

void KeyboardGrab::end() {
    QCoreApplication::instance()->removeEventFilter(this);
    cancelled_ = nullptr;
    keyPressed_ = nullptr;
    pressedOutside_ = nullptr;
}

void KeyboardGrab::cancel() {
    const std::function<void()> cancelled = cancelled_;
    end();
    if (cancelled)
        cancelled();
}

bool KeyboardGrab::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::ApplicationDeactivate)
        cancel();
    if (event->type() == QEvent::MouseButtonPress && pressedOutside_ && watched->isWidgetType() &&
        watched != owner_)
        std::exchange(pressedOutside_, nullptr)(static_cast<QMouseEvent*>(event)->button());
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;

    event->accept();
    const int key = static_cast<QKeyEvent*>(event)->key();
    const std::function<void(int)> keyPressed = keyPressed_;
    if (event->type() == QEvent::KeyPress && key == Qt::Key_Escape)
        cancel();
    else if (event->type() == QEvent::KeyPress && keyPressed)
        keyPressed(key);
    return true;
}

} // namespace ember::ui
