#pragma once

namespace ember::ui {

/// What draws the desktop OpenGL 3.3 that the window system offers.
enum class WindowSystemGl { None, Software, Hardware };

/// The first call also chooses how headless contexts are made, so it must come before any is.
WindowSystemGl windowSystemGl();

} // namespace ember::ui
