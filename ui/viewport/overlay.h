#pragma once

#include "sim/frame.h"
#include "ui/session/session.h"
#include "ui/viewport/projector.h"

class QPainter;

/// What the viewport paints over the rendered picture.
namespace ember::overlay {

/// An object's guide lines and icon, and its outline if it is selected.
void paintObject(QPainter& painter, const Projector& projector, const FrameObject& object,
                 const Session& session);

/// Dims what lies outside the camera's picture.
void paintCameraFrame(QPainter& painter, const QRectF& whole, const QRectF& picture);

/// The world's axes, small, in a corner.
void paintCompass(QPainter& painter, const View& view, QPointF centre);

/// Lines of text down from `corner`, each on a dark plate.
void paintNotes(QPainter& painter, QPointF corner, double width,
                const std::vector<std::pair<QString, QColor>>& notes);

} // namespace ember::overlay
