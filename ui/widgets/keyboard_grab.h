#pragma once

#include <QObject>

#include <functional>

namespace ember::ui {

/// Captures the keyboard during a drag, so that Esc cancels the drag and no shortcut can change the
/// document in the middle of it.
class KeyboardGrab : public QObject {
public:
    /// `keyPressed`, if given, receives every key except Esc.
    void begin(std::function<void()> cancelled, std::function<void(int key)> keyPressed = {});
    /// Until the grab ends, calls `pressed` before a mouse press reaches any widget but `owner`.
    void watchPressesOutside(const QObject& owner, std::function<void(Qt::MouseButton)> pressed);

    void end();
    void cancel();
    bool isActive() const { return static_cast<bool>(cancelled_); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::function<void()> cancelled_;
    std::function<void(int)> keyPressed_;
    const QObject* owner_ = nullptr;
    std::function<void(Qt::MouseButton)> pressedOutside_;
};

/// A press becomes a drag once the mouse has moved this many pixels.
constexpr double dragThresholdPixels = 4;

/// A press within this many pixels of a key, a handle or a line hits it.
constexpr double hitRadiusPixels = 7;

} // namespace ember::ui
