#pragma once

#include "ui/session/session.h"

namespace ember::ui {

/// Opens a slider and a number field at the mouse, with the unit and range of `format`, and calls
/// `preview` for each value. Letting go, Enter or a click elsewhere commits one undo step, and Esc
/// cancels.
void showSliderPopup(QWidget& window, Session& session, const QString& label,
                     const model::Property& format, double start,
                     const std::function<void(double)>& preview);

/// The format of a slider's whole number.
model::Property sliderFormat(const char* unit, double minimum, double maximum);

} // namespace ember::ui
