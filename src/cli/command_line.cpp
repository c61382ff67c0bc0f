#include "cli/command_line.h"

#include "core/parallel.h"
#include "core/text.h"
#include "io/reference.h"
#include "io/schema.h"
#include "kinds/all_kinds.h"

#include <CLI/CLI.hpp>

#include <filesystem>

namespace ember {
namespace {

constexpr int mostThreads = 1024;

std::string faultInAssignment(const std::string& text) {
    const std::size_t equals = text.find('=');
    return equals != std::string::npos && text.find('.') < equals
               ? ""
               : "expected ID.PROPERTY=JSON, such as sparks.rate=500";
}

CLI::App& addSceneCommand(CLI::App& app, const char* name, const char* help, Arguments& arguments) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("SCENE", arguments.scene, "A scene file")->required()->type_name("");
    command
        .add_option("--set", arguments.overrides,
                    "Override a property; use the id 'scene' for the scene's own")
        ->type_name("ID.PROPERTY=JSON")
        ->allow_extra_args(false)
        ->check(faultInAssignment);
    command.add_option("--threads", arguments.threads, "Simulate on at most N threads")
        ->type_name("N")
        ->check(CLI::Range(1, mostThreads).description(""));
    return command;
}

void addCommands(CLI::App& app, Arguments& arguments) {
    CLI::App& check =
        addSceneCommand(app, "check", "Validate a scene and the files it refers to", arguments);
    check.add_flag("--strict", arguments.strict, "Fail on warnings too");

    CLI::App& sample = addSceneCommand(
        app, "sample", "Print the evaluated scene, one JSON line per time", arguments);
    sample.add_option("--time", arguments.times, "Seconds, visited in the order given")
        ->type_name("T[,T...]")
        ->required()
        ->allow_extra_args(false);
    sample.add_flag("--summary", arguments.summary, "Count particles without listing them");

    CLI::App& render = addSceneCommand(app, "render", "Render frames to PNG", arguments);
    render.add_option("-o,--output", arguments.output, "name.####.png for a sequence, or name.png")
        ->type_name("OUT")
        ->required();
    render
        .add_option("--frames", arguments.frames,
                    "From 0, inclusive. Default: all for a sequence, or else 0")
        ->type_name("A[-B]");
    render.add_option("--size", arguments.size, "In pixels. Default: the scene's")
        ->type_name("WxH");

    CLI::App& importer = *app.add_subcommand("import", "Make a scene from another program's file");
    importer
        .add_option("FILE", arguments.source,
                    "An emitter (.plist, .pex) or a mesh (.obj, .ply, .fbx, .gltf, .glb)")
        ->required()
        ->type_name("");
    importer.add_option("-o,--output", arguments.output, "The scene to write")
        ->type_name("SCENE")
        ->required();
    importer
        .add_option("--y-axis", arguments.yAxis,
                    "Which way Y points in a 2D emitter. Default: as the file hints")
        ->type_name("")
        ->check(CLI::IsMember({"up", "down"}));

    app.add_subcommand("schema", "Print the scene format's JSON Schema");
    app.add_subcommand("reference", "Print every property of every kind, as Markdown");
}

/// A first word that is no file and has no folder or extension was meant as a command.
std::optional<std::string> mistypedCommand(const CLI::App& app, const std::string& word) {
    std::error_code ignored;
    if (word.empty() || word.find_first_of("./") != std::string::npos ||
        std::filesystem::exists(word, ignored))
        return std::nullopt;

    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({}))
        names.push_back(command->get_name());
    return "there is no command " + inQuotes(word) + suggestionOrList(word, names);
}

Exit runCommand(const std::string& name, const Arguments& arguments, const Console& console) {
    std::optional<ThreadLimit> limit;
    if (arguments.threads > 0)
        limit.emplace(arguments.threads);

    if (name == "check")
        return runCheck(arguments, console);
    if (name == "sample")
        return runSample(arguments, console);
    if (name == "render")
        return runRender(arguments, console);
    if (name == "import")
        return runImport(arguments, console);
    console.out << (name == "schema" ? sceneSchema(allKinds()) : propertyReference(allKinds()));
    return Exit::Done;
}

} // namespace

Exit runCommandLine(std::vector<std::string> words, const Console& console,
                    const OpenEditor& openEditor) {
    CLI::App app("Emberline keyframes scenes and designs particle effects.\nWith no command, it "
                 "opens the editor.",
                 "emberline");
    std::string file;
    Arguments arguments;
    app.add_option("FILE", file, "A scene to open in the editor")->type_name("");
    app.set_version_flag("--version", std::string("emberline ") + programVersion());
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0 done, 1 bad input or a failed job, 2 bad usage.");
    addCommands(app, arguments);

    try {
        std::reverse(words.begin(), words.end());
        app.parse(words);
    } catch (const CLI::Success& done) {
        app.exit(done, console.out, console.err);
        return Exit::Done;
    } catch (const CLI::ParseError& error) {
        const auto& given = app.get_option("FILE")->results();
        return badUsage(
            console,
            mistypedCommand(app, given.empty() ? "" : given.front()).value_or(error.what()));
    }

    if (const std::optional<std::string> mistake = mistypedCommand(app, file))
        return badUsage(console, *mistake);
    if (app.get_subcommands().empty())
        return openEditor(file);
    if (!file.empty())
        return badUsage(console, "the command must come first");

    const Exit status = runCommand(app.get_subcommands().front()->get_name(), arguments, console);
    if (console.out.flush())
        return status;
    console.err << "emberline: cannot write to standard output\n";
    return Exit::Failed;
}

const char* programVersion() {
    return EMBERLINE_VERSION;
}

} // namespace ember
