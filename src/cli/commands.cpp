#include "cli/commands.h"

#include "authoring/scene_warnings.h"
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
#include "sim/simulation.h"

#include <QDir>
#include <fmt/format.h>

#include <ostream>

namespace ember {

void warn(const Console& console, Error warning, const std::string& scene) {
    warning.cause = "warning: " + warning.cause;
    console.err << warning.in(scene).describe() << '\n';
}

Exit failed(const Console& console, const Error& error) {
    console.err << error.describe() << '\n';
    return Exit::Failed;
}

Exit failedToRead(const Console& console, Error error) {
    error.cause += "; --allow-missing continues with a placeholder";
    return failed(console, error);
}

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
    for (const Fault& warning : findWarnings(allAuthoring(), *complete))
        warn(console, errorFor(warning), arguments.scene);
    return complete;
}

Exit runCheck(const Arguments& arguments, const Console& console) {
    const DocumentPtr document = openScene(arguments, console);
    if (!document)
        return Exit::Failed;

    const std::size_t warnings = findWarnings(allAuthoring(), *document).size();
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

    for (const Ticks time : times) {
        if (const std::optional<std::string> fault = faultInReaching(*document, time))
            return failed(console, {arguments.scene, "--time", *fault});
    }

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

Exit runImport(const Arguments& arguments, const Console& console) {
    const QFileInfo output(QString::fromStdString(arguments.output));
    if (extensionOf(arguments.output) != "json")
        return badUsage(console, arguments.output +
                                     ": a scene's name must end in .json, as in name.ember.json");
    if (const Result<> allowed = OverwriteGuard({}).allowsScene(arguments.output); !allowed)
        return badUsage(console, allowed.error().describe());
    if (fileExists(arguments.source))
        QDir().mkpath(output.absolutePath());

    ImportOptions options{output.dir().filePath(output.baseName()).toStdString()};
    options.upright = arguments.upright;
    if (!arguments.yAxis.empty())
        options.yUp = arguments.yAxis == "up";
    const Result<Imported> imported = importFile(arguments.source, allKinds(), options);
    const Result<> saved =
        imported ? saveScene(imported->document, arguments.output) : imported.error();
    if (!saved)
        return failed(console, saved.error());
    for (const std::string& warning : imported->warnings)
        warn(console, {{}, {}, warning}, arguments.source);
    return Exit::Done;
}

Exit runDirect(const Arguments& arguments, const Console& console) {
    const DocumentPtr opened = openScene(arguments, console);
    if (!opened)
        return Exit::Failed;

    if (const Result<> allowed = OverwriteGuard(*opened).allowsScene(arguments.output); !allowed)
        return badUsage(console, allowed.error().describe());

    Document document = *opened;
    for (const ObjectPtr& object : opened->objects()) {
        const auto* search = toolOf<SettingsSearch>(*object);
        if (!search)
            continue;
        const auto takes =
            search->search(publish(document), object->id, [](double) { return true; });
        if (!takes)
            return failed(console, {arguments.scene, inQuotes(object->id), takes.error().cause});
        document.modify(object->id, takes->front().adopt);
        console.out << fmt::format("{}: {}\n", inQuotes(object->id), takes->front().label);
    }
    const Result<> saved = saveScene(document, arguments.output);
    return saved ? Exit::Done : failed(console, saved.error());
}

Exit runApply(const Arguments& arguments, const Console& console) {
    const DocumentPtr opened = openScene(arguments, console);
    if (!opened)
        return Exit::Failed;
    if (const Result<> allowed = OverwriteGuard(*opened).allowsScene(arguments.output); !allowed)
        return badUsage(console, allowed.error().describe());
    const Object* object = opened->follow(arguments.object);
    if (!object)
        return failed(console, {arguments.scene, {}, noSuchObject(*opened, arguments.object)});

    const std::vector<Operation> operations = authoringOf(*object).operations();
    std::vector<std::string> labels;
    labels.reserve(operations.size());
    for (const Operation& operation : operations)
        labels.push_back(lowercase(operation.label));
    Document document = *opened;
    for (const std::string& wanted : arguments.operations) {
        const std::size_t index = std::ranges::find(labels, lowercase(wanted)) - labels.begin();
        const Result<> done = index < labels.size()
                                  ? operations[index].apply(document, object->id, {&allKinds()})
                                  : Error{{},
                                          {},
                                          "it has no operation " + inQuotes(wanted) +
                                              suggestionOrList(lowercase(wanted), labels)};
        if (!done)
            return failed(console, {arguments.scene, inQuotes(object->id), done.error().cause});
    }
    const Result<> saved = saveScene(document, arguments.output);
    return saved ? Exit::Done : failed(console, saved.error());
}

Exit badUsage(const Console& console, const std::string& cause) {
    console.err << "emberline: " << cause << "\nSee emberline --help.\n";
    return Exit::BadUsage;
}

} // namespace ember
