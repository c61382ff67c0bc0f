#pragma once

#include "authoring/tools.h"
#include "kinds/footage/track_settings.h"

namespace ember::footage {

/// A tracker with its footage.
class TrackedShot {
public:
    /// `object` is a tracker or one of its tracks.
    static Result<TrackedShot> of(const model::Document& document, const model::Object& object);

    authoring::ImageEditorLayout::Pane paneAt(Ticks time) const;
    Result<image::ImagePtr> imageAtFrame(std::int64_t frame) const;

    /// The number of image pixels per unit of the tracks' space.
    double pixelsPerUnit(const image::Image& image) const;

    const model::Document* document;
    const model::Object* tracker;
    const model::Object* layer;
    image::FootagePtr footage;
};

/// Keys a track's position at the given frames, after removing its keys within `replaced`.
void keyTrack(model::Object& track, const Rate& frames,
              const std::map<std::int64_t, glm::dvec2>& positions, FrameRange replaced);

model::ObjectId addTrack(model::Document& document, const model::ObjectId& tracker,
                         const std::map<std::int64_t, glm::dvec2>& positions);

std::optional<authoring::ImageEditorLayout> trackEditorLayout(const sim::EvalContext& context);

/// The operations of trackers and tracks. `direction` is 1 for forwards and −1 for backwards.
Result<> detectAndTrackFeatures(model::Document& document, const model::ObjectId& tracker,
                                const authoring::OperationContext& context);
Result<> trackFromPlayhead(model::Document& document, const model::ObjectId& track,
                           const authoring::OperationContext& context, int direction);
Result<> solveShotCamera(model::Document& document, const model::ObjectId& tracker,
                         const authoring::OperationContext& context);

} // namespace ember::footage
