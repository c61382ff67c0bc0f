#include "export/job_context.h"

#include "core/hash.h"
#include "export/fingerprint.h"

#include <fmt/format.h>

namespace ember::exports {

void JobContext::fail(const std::string& cause) const {
    throw JobAborted{{settings.output, {}, cause}};
}

void JobContext::throwIfCancelled() const {
    if (observer.isCancelled())
        throw JobAborted{};
}

void JobContext::handleReadError(const Error& error) {
    hasPlaceholders_ = true;
    if (job.allowMissing)
        return;
    report.readError = error;
    throw JobAborted{error};
}

std::string JobContext::fingerprintFor(std::string_view part) {
    if (!fingerprint_)
        fingerprint_ = fingerprintOf(job);
    return fmt::format("{:016x}", Hasher().value(*fingerprint_).text(part).result());
}

sim::Frame JobContext::frameAt(sim::SeekableSimulation& simulation, Ticks time) {
    sim::Frame frame;
    writeFrame(simulation, time, frame);
    return frame;
}

void JobContext::writeFrame(sim::SeekableSimulation& simulation, Ticks time, sim::Frame& frame) {
    throwIfCancelled();
    if (!simulation.advanceAndWrite(time, frame, observer.isCancelled))
        throw JobAborted{};

    for (const std::string& warning : sim::collectFrameWarnings(frame))
        report.warnings.insert(warning);
    if (settings.transparent)
        frame.removeBackground();
    for (sim::FrameObject& object : frame.objects) {
        stripUnexported(object,
                        frame.background.a == 0 &&
                            !(frame.environment && frame.environment->backgroundOpacity > 0));
        if (object.readError && object.layer)
            handleReadError(*object.readError);
    }
}

void JobContext::stripUnexported(sim::FrameObject& object, bool isBackgroundTransparent) const {
    if (object.layer && !object.layer->isScene() &&
        (!job.includes(object.documentId()) || (settings.transparent && object.layer->isBackdrop)))
        object.layer.reset();
    if (!job.includes(object.documentId())) {
        // A fire that is left out still lights the rest, as a light object does.
        object.volume.reset();
        for (sim::FrameObject& other : object.otherPlaybacks) {
            other.volume.reset();
            other.instances.reset();
            other.ribbons.reset();
        }
        object.surfaces.clear();
        object.instances.reset();
        object.ribbons.reset();
    }

    // A preset's floor does not belong in a sprite sheet. As a holdout, it still hides what is
    // under it.
    if (settings.isSheet() && isBackgroundTransparent &&
        object.objectIn(*job.document).hasTag(model::stageTag) &&
        std::ranges::count(settings.objectIds, object.id) == 0) {
        auto holdout = std::make_shared<sim::SurfaceMaterial>();
        holdout->matteMode = sim::MatteMode::Holdout;
        for (sim::Surface& surface : object.surfaces)
            surface.material = holdout;
    }
}

void JobContext::beginProgress(std::int64_t frames) {
    totalFrames_ = frames;
    observer.onProgress(0, totalFrames_);
}

void JobContext::advanceProgress() {
    observer.onProgress(++report.framesDone, totalFrames_);
}

} // namespace ember::exports
