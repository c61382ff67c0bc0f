#include "export/job_run.h"

#include "core/hash.h"
#include "export/fingerprint.h"

#include <fmt/format.h>

namespace ember {

void JobRun::fail(const std::string& cause) const {
    throw JobStopped{{settings.output, {}, cause}};
}

void JobRun::stopIfCancelled() const {
    if (observer.cancelled())
        throw JobStopped{};
}

void JobRun::noteReadError(const Error& error) {
    hasPlaceholders_ = true;
    if (job.allowMissing)
        return;
    report.readError = error;
    throw JobStopped{error};
}

std::string JobRun::fingerprintFor(std::string_view part) {
    if (!fingerprint_)
        fingerprint_ = fingerprintOf(job);
    return fmt::format("{:016x}", Hasher().value(*fingerprint_).text(part).result());
}

Frame JobRun::frameAt(Simulation& simulation, Ticks time) {
    stopIfCancelled();
    std::optional<Frame> frame = simulation.frameAt(time, observer.cancelled);
    if (!frame)
        throw JobStopped{};

    for (const std::string& warning : warningsIn(*frame))
        report.warnings.insert(warning);
    if (settings.transparent)
        frame->background = glm::vec4(0);
    for (FrameObject& object : frame->objects) {
        leaveOutUnexported(object, frame->background.a == 0);
        if (object.readError && object.layer)
            noteReadError(*object.readError);
    }
    return std::move(*frame);
}

void JobRun::leaveOutUnexported(FrameObject& object, bool isOnClear) const {
    if (object.layer && !object.layer->isScene() &&
        (!job.includes(object.id) || (settings.transparent && object.layer->isBackdrop)))
        object.layer.reset();
    if (!job.includes(object.id)) {
        object.volume.reset();
        object.surfaces.clear();
        object.population.reset();
        object.ribbons.reset();
    }

    // A preset's floor does not belong in a sprite sheet. As a holdout, it still hides what is
    // under it.
    if (settings.isSheet() && isOnClear && job.document->at(object.id).hasTag(stageTag) &&
        std::ranges::count(settings.only, object.id) == 0) {
        for (Surface& surface : object.surfaces)
            surface.coat = std::make_shared<const Coat>(Coat{.presence = Presence::HoldOut});
    }
}

void JobRun::expect(std::int64_t frames) {
    total_ = frames;
    observer.progressed(0, total_);
}

void JobRun::countFrame() {
    observer.progressed(++report.framesDone, total_);
}

} // namespace ember
