#pragma once

#include "sim/frame.h"
#include "ui/session/session.h"
#include "ui/viewport/projector.h"

class QPainter;

/// What the viewport paints over the rendered image.
namespace ember::overlay {

/// An object's guide lines and icon, and its outline if it is selected.
void paintObject(QPainter& painter, const Projector& projector, const FrameObject& object,
                 const Session& session);

/// Dims the area outside the camera's frame.
void paintCameraFrame(QPainter& painter, const QRectF& whole, const QRectF& picture);

/// Paints a small indicator of the world axes around `centre`.
void paintCompass(QPainter& painter, const View& view, QPointF centre);

/// Paints lines of text downwards from `corner`, each on a dark background.
void paintNotes(QPainter& painter, QPointF corner, double width,
                const std::vector<std::pair<QString, QColor>>& notes);

} // namespace ember::overlay
