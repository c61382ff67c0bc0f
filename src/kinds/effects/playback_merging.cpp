#include "kinds/effects/playback_merging.h"

#include <algorithm>

namespace ember::effects {
namespace {

template <class Array>
void appendTo(Array& items, Array& more) {
    items.insert(items.end(), std::make_move_iterator(more.begin()),
                 std::make_move_iterator(more.end()));
}

void appendInstances(sim::InstanceBatch& batch, sim::InstanceBatch& more) {
    if (more.count() == 0)
        return;
    if (batch.count() == 0) {
        batch = std::move(more);
        return;
    }
    batch.meshReach = std::max(batch.meshReach, more.meshReach);
    if (batch.meshFrames != more.meshFrames) {
        for (float& frame : more.frames)
            frame += static_cast<float>(batch.meshFrames.size());
        appendTo(batch.meshFrames, more.meshFrames);
    }

    // An optional array may be in use in only one of the two.
    sim::InstanceBatch::forEachArray([&, count = batch.count(), extra = more.count()](auto array) {
        if ((batch.*array).empty() && (more.*array).empty())
            return;
        (batch.*array).resize(count);
        (more.*array).resize(extra);
        appendTo(batch.*array, more.*array);
    });
}

void appendRibbons(sim::Ribbons& ribbons, sim::Ribbons& more) {
    for (const std::uint32_t end : more.ends)
        ribbons.ends.push_back(end + static_cast<std::uint32_t>(ribbons.points.size()));
    if (ribbons.materialInputs.empty() != more.materialInputs.empty()) {
        ribbons.materialInputs.resize(ribbons.points.size());
        more.materialInputs.resize(more.points.size());
    }
    appendTo(ribbons.points, more.points);
    appendTo(ribbons.rightAxes, more.rightAxes);
    appendTo(ribbons.materialInputs, more.materialInputs);
}

/// Keyed settings differ between playbacks that began at different times.
bool haveOneStyle(const sim::FrameObject& a, const sim::FrameObject& b) {
    const auto shapeOf = [](const sim::InstanceBatch& each) {
        return std::tie(each.mesh, each.axisScale, each.pivot, each.heightScale);
    };
    if (a.instances && b.instances &&
        (shapeOf(*a.instances) != shapeOf(*b.instances) ||
         a.instances->material != b.instances->material))
        return false;
    return !a.isDrawnByPlayback() && !b.isDrawnByPlayback() &&
           (!a.ribbons || !b.ribbons || a.ribbons->material == b.ribbons->material);
}

void drawByPlayback(sim::FrameObject& object) {
    if (object.isDrawnByPlayback())
        return;
    sim::FrameObject& own = object.otherPlaybacks.emplace_back();
    own.instances = object.instances;
    own.ribbons = object.ribbons;
}

} // namespace

void replaceContents(sim::FrameObject& object, sim::FrameObject other) {
    other.identity() = std::move(object.identity());
    object = std::move(other);
}

void mergePlayback(sim::FrameObject& merged, sim::FrameObject other) {
    if (!merged.visible && (other.visible || !merged.instances || merged.instances->count() == 0)) {
        replaceContents(merged, std::move(other));
        return;
    }
    if (merged.visible && !other.visible)
        return;

    if (!haveOneStyle(merged, other)) {
        drawByPlayback(merged);
        drawByPlayback(other);
    }
    appendTo(merged.surfaces, other.surfaces);
    appendTo(merged.skeletons, other.skeletons);
    appendTo(merged.particleLights, other.particleLights);
    appendTo(merged.otherPlaybacks, other.otherPlaybacks);
    if (merged.instances && other.instances)
        appendInstances(*merged.instances, *other.instances);
    if (!merged.ribbons)
        merged.ribbons = std::move(other.ribbons);
    else if (other.ribbons)
        appendRibbons(*merged.ribbons, *other.ribbons);
    for (std::string& warning : other.warnings) {
        if (std::ranges::count(merged.warnings, warning) == 0)
            merged.warnings.push_back(std::move(warning));
    }

    if (other.light || other.volume) {
        sim::FrameObject& rest = merged.otherPlaybacks.emplace_back();
        rest.pose = other.pose;
        rest.light = other.light;
        rest.volume = other.volume;
    }
}

} // namespace ember::effects
