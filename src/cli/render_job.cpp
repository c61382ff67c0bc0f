#include "cli/render_job.h"

#include "core/text.h"
#include "io/files.h"
#include "io/image_file.h"
#include "render/headless_context.h"
#include "render/renderer.h"
#include "sim/scene_view.h"

#include <QDir>
#include <fmt/format.h>

namespace ember {

bool isSequence(const std::string& output) {
    return output.find('#', output.rfind('/') + 1) != std::string::npos;
}

std::string outputForFrame(const std::string& output, std::int64_t frame) {
    if (!isSequence(output))
        return output;
    const std::size_t end = output.rfind('#') + 1;
    const std::size_t begin = output.find_last_not_of('#', end - 1) + 1;
    return fmt::format("{}{:0{}}{}", output.substr(0, begin), frame, end - begin,
                       output.substr(end));
}

std::optional<std::string> faultIn(const RenderJob& job) {
    if (!lowercase(job.output).ends_with(".png"))
        return "frames are written as PNG, so the name must end in .png";
    if (job.frames.count() < 1)
        return "the last frame comes before the first";
    if (job.frames.last > job.document->settings().frames().indexAt(toTicks(longestSeconds)))
        return fmt::format("frame {} is later than the limit of {} s", job.frames.last,
                           longestSeconds);
    if (job.frames.count() > 1 && !isSequence(job.output))
        return "several frames need # in the name for their number, as in name.####.png";
    return std::nullopt;
}

Result<JobReport> runJob(const RenderJob& job, const JobObserver& observer) {
    const auto context = HeadlessContext::create();
    if (!context)
        return Error{job.output, {}, "cannot be rendered: " + context.error().cause};
    if (!QDir().mkpath(QString::fromStdString(folderOf(job.output))))
        return Error{job.output, {}, "cannot be written: its folder cannot be made"};

    Renderer renderer;
    Simulation simulation(job.document);
    Shot shot{{}, job.size};
    std::optional<View> fitted;
    if (job.document->settings().camera.empty())
        fitted = fittedView(simulation, shot.aspect(), observer.cancelled);

    JobReport report;
    for (std::int64_t number = job.frames.first; number <= job.frames.last && !observer.cancelled();
         ++number) {
        const Ticks time = job.document->settings().frames().timeOf(number);
        const std::optional<View> view = fitted ? fitted : cameraView(*job.document, time);
        const std::optional<Frame> frame = simulation.frameAt(time, observer.cancelled);
        if (!frame || !view)
            break;

        shot.view = *view;
        const std::string path = outputForFrame(job.output, number);
        const Result<Image> image = renderer.capture(*frame, shot);
        if (!image)
            return image.error().in(path);
        if (const Result<> saved = savePng(*image, path); !saved)
            return saved.error();

        for (const std::string& warning : warningsIn(*frame))
            report.warnings.insert(warning);
        observer.progressed(++report.framesDone);
    }
    return report;
}

std::vector<std::string> warningsIn(const Frame& frame) {
    std::vector<std::string> warnings;
    for (const FrameObject& object : frame.objects) {
        for (const std::string& warning : object.warnings)
            warnings.push_back(fmt::format("{} {}", inQuotes(object.id), warning));
    }
    return warnings;
}

} // namespace ember
