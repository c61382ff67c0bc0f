#include "export/writers.h"

#include "io/bake/bake.h"
#include "io/bake/bake_losses.h"
#include "io/files/staging.h"

#include <fstream>

namespace ember {

void writeData(JobRun& run) {
    const ExportSettings& settings = run.settings;
    const Document& document = *run.job.document;
    Staging staging;
    std::ofstream file(run.must(staging.reserve(settings.output)), std::ios::binary);
    const std::unique_ptr<Bake> bake = settings.format == ExportFormat::Baked
                                           ? makeJsonBake(file, document, settings.frames())
                                       : settings.format == ExportFormat::Bvh
                                           ? makeBvhBake(file, document)
                                           : makeGlbBake(file, document, settings.mostParticles);

    BakeLosses losses(settings.format, document);

    // A bake never seeks backwards, so it needs no checkpoints.
    Simulation simulation(run.job.document, 0);
    run.expect(settings.frames().count());
    for (std::int64_t number = settings.firstFrame; number <= settings.lastFrame; ++number) {
        Frame frame = run.frameAt(simulation, document.settings().frames().timeOf(number));
        std::erase_if(frame.objects,
                      [&](const FrameObject& object) { return !run.job.includes(object.id); });
        const auto hasSkeleton = [](const FrameObject& object) { return !object.puppets.empty(); };
        if (settings.format == ExportFormat::Bvh &&
            std::none_of(frame.objects.begin(), frame.objects.end(), hasSkeleton))
            run.fail("has no character to write as BVH");
        bake->add(number, frame);
        losses.add(frame);
        if (!file)
            throw JobStopped{writeFailure(settings.output)};
        run.countFrame();
    }

    for (const std::string& warning : bake->finish())
        run.report.warnings.insert(warning);
    for (const std::string& warning : losses.warnings())
        run.report.warnings.insert(warning);
    if (file.close(); !file)
        throw JobStopped{writeFailure(settings.output)};
    run.must(staging.commit());
}

} // namespace ember
