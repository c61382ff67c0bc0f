#include "export/outputs.h"
#include "export/writers.h"
#include "io/files/staged_files.h"
#include "io/volumes/vdb_file.h"
#include "sim/capabilities.h"

namespace ember::exports {
namespace {

bool isVolumeObject(const sim::FrameObject& object, const model::Document& document) {
    const model::Object& source = object.objectIn(document);
    const auto* provider = sim::capabilityOf<sim::VolumeProvider>(source);
    return provider && provider->drawsVolume(source);
}

} // namespace

void writeVolumeSequence(JobContext& context) {
    const model::ExportSettings& settings = context.settings;
    const model::Document& document = *context.job.document;
    sim::SeekableSimulation simulation(context.job.document, 0);
    context.beginProgress(settings.frameRange().count());

    for (std::int64_t number = settings.firstFrame; number <= settings.lastFrame; ++number) {
        const sim::Frame frame =
            context.frameAt(simulation, document.settings().frameRate().timeOf(number));
        std::vector<io::NamedVolume> volumes;
        for (const sim::FrameObject& object : frame.objects) {
            if (!context.job.includes(object.documentId()) || !isVolumeObject(object, document))
                continue;
            volumes.push_back({object.id + '_', object.visible ? object.volume : nullptr});
            if (std::ranges::any_of(object.otherPlaybacks, [](const sim::FrameObject& other) {
                    return other.volume && !other.volume->empty();
                }))
                context.report.warnings.insert(
                    inQuotes(object.id) +
                    " plays several times at once, and only the first is written");
        }
        if (volumes.empty())
            context.fail("has no fluid or volume to write");
        if (volumes.size() == 1)
            volumes.front().prefix.clear();
        context.valueOrThrow(io::writeFileCreatingFolder(
            outputForFrame(settings.output, number), context.valueOrThrow(io::encodeVdb(volumes))));
        context.advanceProgress();
    }
}

} // namespace ember::exports
