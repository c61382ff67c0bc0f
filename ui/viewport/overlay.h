#pragma once

#include "sim/frame.h"
#include "ui/session/session.h"
#include "ui/viewport/projector.h"

class QPainter;

/// What the viewport paints over the rendered image.
namespace ember::ui::overlay {

/// Roughly where each object's particles and ribbons are on the screen.
QList<QRectF> effectAreasOf(const std::vector<const sim::FrameObject*>& objects,
                            const Projector& projector);

/// An object's guide lines and icon, and its outline if it is selected. Over one of the
/// `effectAreas`, the icon is only a dot.
void paintObjectGuides(QPainter& painter, const Projector& projector,
                       const sim::FrameObject& object, const Session& session,
                       const QList<QRectF>& effectAreas = {});

/// Dims the area outside the camera's frame.
void paintCameraFrame(QPainter& painter, const QRectF& viewportRect, const QRectF& frameRect);

/// The action-safe and title-safe areas of SMPTE ST 2046-1: 93% and 90% of the frame.
void paintSafeFrames(QPainter& painter, const QRectF& frameRect);
void paintThirds(QPainter& painter, const QRectF& frameRect);

/// Paints a small indicator of the world axes around `centre`.
void paintAxisIndicator(QPainter& painter, const sim::View& view, QPointF centre);

/// Paints lines of text downwards from `corner`, each on a dark background.
void paintStatusLines(QPainter& painter, QPointF corner, double width,
                      const std::vector<std::pair<QString, QColor>>& statusLines);

} // namespace ember::ui::overlay
