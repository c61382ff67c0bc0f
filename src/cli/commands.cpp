#include "cli/commands.h"

#include "authoring/scene_warnings.h"
#include "cli/sheet_renderer.h"
#include "core/text.h"
#include "io/assets/asset_loader.h"
#include "io/files/files.h"
#include "io/files/overwrite_guard.h"
#include "io/files/scene_file.h"
#include "io/import/import.h"
#include "io/scene/overrides.h"
#include "io/scene/sample_line.h"
#include "kinds/all_authoring.h"
#include "kinds/all_kinds.h"
#include "sim/seekable_simulation.h"

#include <QDir>
#include <fmt/format.h>

#include <ostream>

namespace ember::cli {

void printWarning(const Console& console, Error warning, const std::string& scene) {
    warning.message = "warning: " + warning.message;
    console.err << warning.withFile(scene).describe() << '\n';
}

ExitCode reportFailure(const Console& console, const Error& error) {
    console.err << error.describe() << '\n';
    return ExitCode::Failure;
}

ExitCode reportReadFailure(const Console& console, Error error) {
    error.message += "; --allow-missing continues without it, or with a placeholder";
    return reportFailure(console, error);
}

model::DocumentPtr openScene(const Arguments& arguments, const Console& console) {
    Result<model::Document> document = io::loadScene(arguments.scene, kinds::allKinds());
    for (const std::string& assignment : arguments.overrides) {
        if (document)
            document = io::withOverride(*document, assignment, io::folderOf("./file"));
    }
    if (!document) {
        console.err << document.error().withFile(arguments.scene).describe() << '\n';
        return nullptr;
    }

    model::DocumentPtr complete =
        io::AssetLoader(kinds::allKinds()).resolveAssets(model::publish(std::move(*document)));
    for (const model::SceneIssue& issue :
         authoring::findSceneWarnings(kinds::allAuthoring(), *complete)) {
        Error line = io::toSceneFileError(issue).withFile(arguments.scene);
        line.message.insert(0, issue.isError ? "error: " : "warning: ");
        console.err << line.describe() << '\n';
    }
    return complete;
}

ExitCode runCheck(const Arguments& arguments, const Console& console) {
    const model::DocumentPtr document = openScene(arguments, console);
    if (!document)
        return ExitCode::Failure;

    const std::vector<model::SceneIssue> issues =
        authoring::findSceneWarnings(kinds::allAuthoring(), *document);
    const std::size_t warnings = issues.size();
    if ((arguments.strict && warnings > 0) ||
        std::ranges::any_of(issues, &model::SceneIssue::isError))
        return ExitCode::Failure;
    console.out << fmt::format("{}: valid (objects: {}, warnings: {})\n", arguments.scene,
                               document->objects().size(), warnings);
    return ExitCode::Success;
}

ExitCode runSample(const Arguments& arguments, const Console& console) {
    std::vector<Ticks> times;
    for (const std::string& list : arguments.times) {
        for (const std::string& text : split(list, ',')) {
            const std::optional<double> seconds = parseNumber(text);
            if (!seconds || std::abs(*seconds) > maxSceneSeconds)
                return reportBadUsage(
                    console, fmt::format("--time: {} is not a number of seconds within ±{}",
                                         inQuotes(text), maxSceneSeconds));
            times.push_back(toTicks(*seconds));
        }
    }

    const model::DocumentPtr document = openScene(arguments, console);
    if (!document)
        return ExitCode::Failure;

    for (const Ticks time : times) {
        if (const std::optional<std::string> problem = model::validateStepCount(*document, time))
            return reportFailure(console, {arguments.scene, "--time", *problem});
    }

    sim::SeekableSimulation simulation(document);
    std::set<std::string> warned;
    for (const Ticks time : times) {
        const sim::Frame frame = simulation.frameAt(time);
        io::writeSampleLine(console.out, frame, arguments.summary);
        for (const std::string& warning : sim::collectFrameWarnings(frame)) {
            if (warned.insert(warning).second)
                printWarning(console, {{}, {}, warning}, arguments.scene);
        }
    }
    return ExitCode::Success;
}

ExitCode runImport(const Arguments& arguments, const Console& console) {
    const QFileInfo output(QString::fromStdString(arguments.output));
    if (io::extensionOf(arguments.output) != "json")
        return reportBadUsage(console,
                              arguments.output +
                                  ": a scene's name must end in .json, as in name.ember.json");
    if (const Result<> allowed = io::OverwriteGuard({}).checkSceneSave(arguments.output); !allowed)
        return reportBadUsage(console, allowed.error().describe());
    if (io::fileExists(arguments.source))
        QDir().mkpath(output.absolutePath());

    io::ImportOptions options{output.dir().filePath(output.baseName()).toStdString()};
    options.convertToYUpMetres = arguments.upright;
    options.keepsHierarchy = arguments.hierarchy;
    options.makesPaths = arguments.paths;
    if (!arguments.yAxis.empty())
        options.yUp = arguments.yAxis == "up";
    const Result<io::ImportResult> imported =
        io::importFile(arguments.source, kinds::allKinds(), options);
    const Result<> saved =
        imported ? io::saveScene(imported->document, arguments.output) : imported.error();
    if (!saved)
        return reportFailure(console, saved.error());
    for (const std::string& warning : imported->warnings)
        printWarning(console, {{}, {}, warning}, arguments.source);
    return ExitCode::Success;
}

ExitCode runDirect(const Arguments& arguments, const Console& console) {
    const model::DocumentPtr opened = openScene(arguments, console);
    if (!opened)
        return ExitCode::Failure;

    if (const Result<> allowed = io::OverwriteGuard(*opened).checkSceneSave(arguments.output);
        !allowed)
        return reportBadUsage(console, allowed.error().describe());

    model::Document document = *opened;
    for (const model::ObjectPtr& object : opened->objects()) {
        const auto* search = kinds::toolOf<authoring::SettingsSearch>(*object);
        if (!search)
            continue;
        const auto takes =
            search->search(model::publish(document), object->id, [](double) { return true; });
        if (!takes)
            return reportFailure(console,
                                 {arguments.scene, inQuotes(object->id), takes.error().message});
        document.modify(object->id, takes->front().apply);
        console.out << fmt::format("{}: {}\n", inQuotes(object->id), takes->front().label);
    }
    const Result<> saved = io::saveScene(document, arguments.output);
    return saved ? ExitCode::Success : reportFailure(console, saved.error());
}

ExitCode runApply(const Arguments& arguments, const Console& console) {
    const model::DocumentPtr opened = openScene(arguments, console);
    if (!opened)
        return ExitCode::Failure;
    if (const Result<> allowed = io::OverwriteGuard(*opened).checkSceneSave(arguments.output);
        !allowed)
        return reportBadUsage(console, allowed.error().describe());
    const model::Object* object = opened->findReferenced(arguments.object);
    if (!object && arguments.object == "scene")
        object = &opened->scene();
    if (!object)
        return reportFailure(
            console, {arguments.scene, {}, model::unknownObjectMessage(*opened, arguments.object)});

    const std::vector<authoring::Operation> operations = kinds::authoringOf(*object).operations();
    std::vector<std::string> labels;
    labels.reserve(operations.size());
    for (const authoring::Operation& operation : operations)
        labels.push_back(lowercase(operation.label));
    model::Document document = *opened;
    for (const std::string& wanted : arguments.operations) {
        const std::size_t index = std::ranges::find(labels, lowercase(wanted)) - labels.begin();
        const Result<> done =
            index < labels.size()
                ? operations[index].apply(
                      document, object->id,
                      {.kinds = &kinds::allKinds(),
                       .renderSheet = sheetRendererFor(io::folderOf(arguments.output))})
                : Error{{},
                        {},
                        "it has no operation " + inQuotes(wanted) +
                            didYouMeanOrList(lowercase(wanted), labels)};
        if (!done)
            return reportFailure(console,
                                 {arguments.scene, inQuotes(object->id), done.error().message});
    }
    const Result<> saved = io::saveScene(document, arguments.output);
    return saved ? ExitCode::Success : reportFailure(console, saved.error());
}

ExitCode reportBadUsage(const Console& console, const std::string& cause) {
    console.err << "emberline: " << cause << "\nSee emberline --help.\n";
    return ExitCode::BadUsage;
}

} // namespace ember::cli
