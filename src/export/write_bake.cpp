#include "export/writers.h"

#include "core/utf8_path.h"
#include "io/bake/bake_loss_report.h"
#include "io/bake/bake_writer.h"
#include "io/files/staged_files.h"
#include "sim/resolve.h"

#include <fstream>

namespace ember::exports {

void writeBake(JobContext& context) {
    const model::ExportSettings& settings = context.settings;
    const model::Document& document = *context.job.document;
    io::StagedFiles staging;
    std::ofstream file(pathFromUtf8(context.valueOrThrow(staging.reserve(settings.output))),
                       std::ios::binary);
    const std::unique_ptr<io::BakeWriter> bake =
        settings.format == model::ExportFormat::Baked
            ? io::makeJsonBakeWriter(file, document, settings.frameRange())
        : settings.format == model::ExportFormat::Bvh
            ? io::makeBvhBakeWriter(file, document)
            : io::makeGlbBakeWriter(file, document, settings.particleLimit);

    io::BakeLossReport losses(settings.format, *sim::resolveDocument(context.job.document));

    // A bake never seeks backwards, so it needs no checkpoints.
    sim::SeekableSimulation simulation(context.job.document, 0);
    context.beginProgress(settings.frameRange().count());
    for (std::int64_t number = settings.firstFrame; number <= settings.lastFrame; ++number) {
        sim::Frame frame =
            context.frameAt(simulation, document.settings().frameRate().timeOf(number));
        std::erase_if(frame.objects, [&](const sim::FrameObject& object) {
            return !context.job.includes(object.documentId());
        });
        const auto hasSkeleton = [](const sim::FrameObject& object) {
            return !object.skeletons.empty();
        };
        if (settings.format == model::ExportFormat::Bvh &&
            std::none_of(frame.objects.begin(), frame.objects.end(), hasSkeleton))
            context.fail("has no character to write as BVH");
        bake->addFrame(number, frame);
        losses.addFrame(frame);
        if (!file)
            throw JobAborted{io::writeErrorFromErrno(settings.output)};
        context.advanceProgress();
    }

    for (const std::string& warning : bake->finish())
        context.report.warnings.insert(warning);
    for (const std::string& warning : losses.warnings())
        context.report.warnings.insert(warning);
    if (file.close(); !file)
        throw JobAborted{io::writeErrorFromErrno(settings.output)};
    context.valueOrThrow(staging.commit());
}

} // namespace ember::exports
