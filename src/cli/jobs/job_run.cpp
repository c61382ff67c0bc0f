#include "cli/jobs/job_run.h"

namespace ember {

void JobRun::fail(const std::string& cause) const {
    throw JobStopped{{settings.output, {}, cause}};
}

void JobRun::stopIfCancelled() const {
    if (observer.cancelled())
        throw JobStopped{};
}

Frame JobRun::frameAt(Simulation& simulation, Ticks time) {
    stopIfCancelled();
    std::optional<Frame> frame = simulation.frameAt(time, observer.cancelled);
    if (!frame)
        throw JobStopped{};

    for (const std::string& warning : warningsIn(*frame))
        report.warnings.insert(warning);
    for (FrameObject& object : frame->objects) {
        if (object.layer && !object.layer->isScene() &&
            (!job.includes(object.id) || (settings.transparent && object.layer->isBackdrop)))
            object.layer.reset();
        if (job.includes(object.id))
            continue;
        object.volume.reset();
        object.surfaces.clear();
        object.population.reset();
        object.ribbons.reset();
    }
    if (settings.transparent)
        frame->background = glm::vec4(0);
    return std::move(*frame);
}

void JobRun::expect(std::int64_t frames) {
    total_ = frames;
    observer.progressed(0, total_);
}

void JobRun::countFrame() {
    observer.progressed(++report.framesDone, total_);
}

} // namespace ember
