#include "cli/commands.h"

#include "cli/progress_bar.h"
#include "cli/render_job.h"
#include "core/text.h"
#include "io/asset_loader.h"
#include "io/files.h"
#include "io/import.h"
#include "io/overrides.h"
#include "io/sample_line.h"
#include "io/scene_file.h"
#include "kinds/all_kinds.h"
#include "sim/simulation.h"

#include <QDir>
#include <fmt/format.h>

#include <ostream>

namespace ember {
namespace {

void warn(const Console& console, Error warning, const std::string& scene) {
    warning.cause = "warning: " + warning.cause;
    console.err << warning.in(scene).describe() << '\n';
}

/// The scene with its overrides and files. Null once an error has been printed.
DocumentPtr openScene(const Arguments& arguments, const Console& console) {
    Result<Document> document = loadScene(arguments.scene, allKinds());
    for (const std::string& assignment : arguments.overrides) {
        if (document)
            document = withOverride(*document, assignment, folderOf("./file"));
    }
    if (!document) {
        console.err << document.error().in(arguments.scene).describe() << '\n';
        return nullptr;
    }

    DocumentPtr complete = AssetLoader().complete(publish(std::move(*document)));
    for (const Fault& warning : findWarnings(*complete))
        warn(console, errorFor(warning), arguments.scene);
    return complete;
}

/// One or two whole numbers from `least` to `most`, either side of `separator`.
std::optional<std::vector<std::int64_t>> parseWholeNumbers(const std::string& text, char separator,
                                                           double least, double most) {
    std::vector<std::int64_t> numbers;
    for (const std::string& part : split(lowercase(text), separator)) {
        const std::optional<double> number = parseNumber(part);
        if (!number || *number < least || *number > most || *number != std::floor(*number) ||
            numbers.size() == 2)
            return std::nullopt;
        numbers.push_back(static_cast<std::int64_t>(*number));
    }
    return numbers;
}

} // namespace

Exit runCheck(const Arguments& arguments, const Console& console) {
    const DocumentPtr document = openScene(arguments, console);
    if (!document)
        return Exit::Failed;

    const std::size_t warnings = findWarnings(*document).size();
    if (arguments.strict && warnings > 0)
        return Exit::Failed;
    console.out << fmt::format("{}: valid (objects: {}, warnings: {})\n", arguments.scene,
                               document->objects().size(), warnings);
    return Exit::Done;
}

Exit runSample(const Arguments& arguments, const Console& console) {
    std::vector<Ticks> times;
    for (const std::string& list : arguments.times) {
        for (const std::string& text : split(list, ',')) {
            const std::optional<double> seconds = parseNumber(text);
            if (!seconds || std::abs(*seconds) > longestSeconds)
                return badUsage(console,
                                fmt::format("--time: {} is not a number of seconds within ±{}",
                                            inQuotes(text), longestSeconds));
            times.push_back(toTicks(*seconds));
        }
    }

    const DocumentPtr document = openScene(arguments, console);
    if (!document)
        return Exit::Failed;

    Simulation simulation(document);
    std::set<std::string> warned;
    for (const Ticks time : times) {
        const Frame frame = simulation.frameAt(time);
        writeSampleLine(console.out, frame, arguments.summary);
        for (const std::string& warning : warningsIn(frame)) {
            if (warned.insert(warning).second)
                warn(console, {{}, {}, warning}, arguments.scene);
        }
    }
    return Exit::Done;
}

Exit runRender(const Arguments& arguments, const Console& console) {
    const auto frames = parseWholeNumbers(arguments.frames, '-', 0, 1e12);
    if (!arguments.frames.empty() && !frames)
        return badUsage(console, "--frames takes a frame or a range, such as 12 or 0-47");
    const auto size = parseWholeNumbers(arguments.size, 'x', 1, largestImageSide);
    if (!arguments.size.empty() && (!size || size->size() != 2))
        return badUsage(console,
                        fmt::format("--size takes WxH, such as 1920x1080, each from 1 to {}",
                                    largestImageSide));

    RenderJob job{openScene(arguments, console), arguments.output, {}};
    if (!job.document)
        return Exit::Failed;

    const SceneSettings& settings = job.document->settings();
    job.size = size ? glm::ivec2(size->front(), size->back())
                    : glm::ivec2(settings.width, settings.height);
    if (frames)
        job.frames = {frames->front(), frames->back()};
    else if (isSequence(job.output))
        job.frames.last = settings.frameCount() - 1;
    if (const std::optional<std::string> fault = faultIn(job))
        return badUsage(console, job.output + ": " + *fault);

    const Result<JobReport> report = [&] {
        ProgressBar bar(console.err, console.errIsTerminal, job.frames.count());
        return runJob(job, {[&](std::int64_t done) { bar.show(done); }});
    }();
    if (!report) {
        console.err << report.error().describe() << '\n';
        return Exit::Failed;
    }
    for (const std::string& warning : report->warnings)
        warn(console, {{}, {}, warning}, arguments.scene);
    return Exit::Done;
}

Exit runImport(const Arguments& arguments, const Console& console) {
    const QFileInfo output(QString::fromStdString(arguments.output));
    if (extensionOf(arguments.output) != "json")
        return badUsage(console, arguments.output +
                                     ": a scene's name must end in .json, as in name.ember.json");
    if (QFileInfo::exists(QString::fromStdString(arguments.source)))
        QDir().mkpath(output.absolutePath());

    ImportOptions options{output.dir().filePath(output.baseName()).toStdString()};
    if (!arguments.yAxis.empty())
        options.yUp = arguments.yAxis == "up";
    const Result<Imported> imported = importFile(arguments.source, allKinds(), options);
    const Result<> saved =
        imported ? saveScene(imported->document, arguments.output) : imported.error();
    if (!saved) {
        console.err << saved.error().describe() << '\n';
        return Exit::Failed;
    }
    for (const std::string& warning : imported->warnings)
        warn(console, {{}, {}, warning}, arguments.source);
    return Exit::Done;
}

Exit badUsage(const Console& console, const std::string& cause) {
    console.err << "emberline: " << cause << "\nSee emberline --help.\n";
    return Exit::BadUsage;
}

} // namespace ember
