#include "export/outputs.h"
#include "export/writers.h"
#include "io/files/staged_files.h"
#include "io/pack/pack.h"
#include "io/pack/packability.h"
#include "kinds/all_kinds.h"

#include <fmt/ranges.h>

namespace ember::exports {

std::optional<std::string> validatePack(const ExportJob& job) {
    constexpr std::size_t maxNamed = 8;
    std::vector<std::string> found = io::findUnpackable(
        io::selectForPack(*job.document, job.settings.objectIds), kinds::runtimeKinds());
    if (found.empty())
        return std::nullopt;
    if (const std::size_t total = found.size(); total > maxNamed) {
        found.resize(maxNamed);
        found.push_back(fmt::format("and {} more", total - maxNamed));
    }
    return fmt::format(
        "the game runtime cannot play this scene: {}. Remove those, or pack only other objects",
        fmt::join(found, "; "));
}

void writePack(JobContext& context) {
    const std::string& output = context.settings.output;
    const model::Document selected =
        io::selectForPack(*context.job.document, context.settings.objectIds);
    const io::PackFiles pack = io::writePack(selected);

    io::StagedFiles staging;
    context.valueOrThrow(staging.write(withExtension(output, "bin"), pack.data));
    context.valueOrThrow(staging.write(output, pack.json));
    context.throwIfCancelled();
    context.valueOrThrow(staging.commit());
    for (const std::string& loss : io::findPackLosses(selected))
        context.report.warnings.insert(loss);
}

} // namespace ember::exports
