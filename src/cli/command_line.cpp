#include "cli/command_line.h"

#include "cli/diagnose.h"
#include "cli/export_options.h"
#include "cli/shell_help.h"
#include "core/parallel.h"
#include "core/text.h"
#include "core/version.h"
#include "io/bake/bake_writer.h"
#include "io/files/files.h"
#include "io/json/json_text.h"
#include "io/scene/property_reference.h"
#include "io/scene/schema.h"
#include "kinds/all_kinds.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace ember::cli {
namespace {

constexpr int maxThreads = 1024;
constexpr int maxShardTasks = 100'000;

std::string validateOverride(const std::string& text) {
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
        ->check(validateOverride);
    command.add_option("--threads", arguments.threads, "Simulate on at most N threads")
        ->type_name("N")
        ->check(CLI::Range(1, maxThreads).description(""));
    return command;
}

void addExportPropertyOption(CLI::App& command, const model::Property& property,
                             Arguments& arguments) {
    const std::string name = optionNameFor(property);
    const auto store = [&](const std::string& text) {
        arguments.exportOptions[property.key] = text;
    };
    CLI::Option* option = nullptr;
    if (property.type == model::ValueType::Bool) {
        option = command.add_flag_function(
            fmt::format("{},!--no{}", name, name.substr(1)),
            [store](std::int64_t count) { store(count > 0 ? "true" : "false"); }, property.help);
    } else {
        option = command.add_option_function<std::string>(name, store, property.help);
        option->type_name(
            property.options.empty() ? "N" : fmt::format("{}", fmt::join(property.options, "|")));
    }
    option->group(property.section);
}

/// These set the scene's own pixel art settings, as `--set` would.
void addPixelArtOptions(CLI::App& command, Arguments& arguments) {
    const auto set = [&arguments](const char* key, const std::string& value) {
        arguments.overrides.push_back(fmt::format("scene.pixel_art.{}={}", key, value));
        arguments.exportOptions.try_emplace("pixel_art", "true");
    };
    const auto add = [&](const char* option, const char* type, const char* help,
                         const std::function<void(const std::string&)>& apply) {
        command.add_option_function<std::string>(option, apply, help)
            ->type_name(type)
            ->group("Pixel art");
    };
    add("--palette", "IMAGE", "Use only this image's colours", [set](const std::string& path) {
        set("palette", io::jsonString(io::absolutePath(path, io::folderOf("./file"))));
    });
    add("--colors", "N", "Choose this many colours to suit the animation",
        [set](const std::string& count) {
            set("colors", count);
            set("palette", "\"\"");
        });
    add("--dither", "N", "The strength of the ordered dither, from 0 to 1",
        [set](const std::string& amount) { set("dither", amount); });
    command
        .add_flag_callback(
            "--outline", [set] { set("outline", "true"); },
            "Draw a line one pixel wide round everything")
        ->group("Pixel art");
    command.get_option("--colors")->excludes("--palette");
}

CLI::App& addExportCommand(CLI::App& app, const std::string& name, const char* help,
                           const char* outputHelp, Arguments& arguments) {
    CLI::App& command = addSceneCommand(app, name.c_str(), help, arguments);
    command.add_option("-o,--output", arguments.output, outputHelp)->type_name("OUT");
    command.add_option("--preset", arguments.preset, "Start from an export preset in the scene")
        ->type_name("NAME");
    if (name != "pack")
        command
            .add_option(
                "--frames", arguments.frames,
                "From 0, inclusive. Default: all; 0 for one image; or enough to fill the grid")
            ->type_name("A[-B]");
    command.add_option("--only", arguments.only, "Export just this object and its children")
        ->type_name("ID")
        ->allow_extra_args(false);
    command.add_flag("--allow-missing", arguments.allowMissing,
                     "Continue with placeholders for files that cannot be read");
    if (name != "export" && name != "pack") {
        command.add_option("--size", arguments.size, "In pixels; for a sheet, its total size")
            ->type_name("WxH");
        command.add_flag("--skip-existing", arguments.skipExisting,
                         "Reuse finished frames, and assemble the frames that shards cached");
    }
    if (name == "render" || name == "sheet")
        command.add_option("--shard", arguments.shard, "Render only every Nth frame, from frame I")
            ->type_name("I/N");
    if (name == "sheet" || name == "farm") {
        command.add_option("--grid", arguments.grid, "A sheet's columns and rows")
            ->type_name("CxR");
        command
            .add_option("--passes", arguments.passes,
                        "Also write these: normal, emissive, depth, motion, six-way")
            ->type_name("A,B")
            ->group("Passes");
    }
    if (name != "export" && name != "pack")
        addPixelArtOptions(command, arguments);

    for (const model::Property& property : model::exportProperties()) {
        if (!optionNameFor(property).empty() && commandAccepts(name, property))
            addExportPropertyOption(command, property, arguments);
    }
    return command;
}

void addExportCommands(CLI::App& app, Arguments& arguments) {
    addExportCommand(app, "render", "Render frames or a video",
                     "name.####.png or .exr for a sequence; one image; or .mp4, .webm, .mov, .gif",
                     arguments);
    addExportCommand(app, "sheet", "Render a sprite sheet and its metadata",
                     "name.png; name.json and name.tres go beside it", arguments);
    addExportCommand(app, "export", "Bake the animation for other programs",
                     "name.json, name.glb or name.bvh; or name.####.vdb for volumes", arguments);

    addExportCommand(app, "pack", "Pack a scene for the game runtime",
                     "A folder, for effect.json and effect.bin", arguments);

    CLI::App& farm = addExportCommand(app, "farm", "Submit a render or a sheet to Slurm",
                                      "As for render or sheet", arguments);
    farm.add_flag("--sheet", arguments.sheet, "Make a sheet; --grid implies it");
    farm.add_option("--shards", arguments.shards, "How many tasks share the frames. Default: 16")
        ->type_name("N")
        ->check(CLI::Range(1, maxShardTasks).description(""));
    farm.add_option("--sbatch", arguments.sbatchOptions,
                    "Pass an option to sbatch, as in --sbatch=--partition=gpu")
        ->type_name("OPTION")
        ->allow_extra_args(false);
    farm.add_flag("--dry-run", arguments.dryRun, "Print the scripts, and submit nothing");
    farm.add_flag("--wait", arguments.wait, "Return once the jobs are done");

    addSceneCommand(app, "collect", "Copy a scene and its files into one folder", arguments)
        .add_option("-o,--output", arguments.output, "The folder")
        ->type_name("FOLDER")
        ->required();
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

    addExportCommands(app, arguments);

    addSceneCommand(app, "direct",
                    "Find a take for each directed outcome, and save the scene with them",
                    arguments)
        .add_option("-o,--output", arguments.output, "The scene to write")
        ->type_name("SCENE")
        ->required();

    CLI::App& applyCommand = addSceneCommand(
        app, "apply",
        "Run an object's operations, such as \"Solve the camera\", and save the scene", arguments);
    applyCommand.add_option("ID", arguments.object, "The object")->type_name("")->required();
    applyCommand.add_option("OPERATION", arguments.operations, "As the inspector names it")
        ->type_name("")
        ->required();
    applyCommand.add_option("-o,--output", arguments.output, "The scene to write")
        ->type_name("SCENE")
        ->required();

    CLI::App& importCommand =
        *app.add_subcommand("import", "Make a scene from another program's file");
    importCommand
        .add_option("FILE", arguments.source,
                    "An emitter (.plist, .pex), a mesh or a rig (.obj, .ply, .fbx, .gltf, .glb), "
                    "a drawing (.svg), or motion capture (.bvh, .trc, .c3d)")
        ->required()
        ->type_name("");
    importCommand.add_option("-o,--output", arguments.output, "The scene to write")
        ->type_name("SCENE")
        ->required();
    importCommand
        .add_option("--y-axis", arguments.yAxis,
                    "Which way Y points in a 2D emitter. Default: as the file hints")
        ->type_name("up|down")
        ->check(CLI::IsMember({"up", "down"}).description(""));
    importCommand.add_flag("--upright", arguments.upright,
                           "Bring a rig or markers to metres, with Y up");
    importCommand.add_flag("--paths", arguments.paths,
                           "Make paths to follow from an SVG file, in place of a shape");
    importCommand.add_flag("--hierarchy", arguments.hierarchy,
                           "Make an object of each node of a model, with its animation as keys");

    app.add_subcommand("schema", "Print the scene format's JSON Schema")
        ->add_flag("--bake", arguments.bake, "Print the baked JSON schema instead");
    app.add_subcommand("reference", "Print every property of every kind, as Markdown");
    app.add_subcommand("manual", "Print the man page");
    app.add_subcommand("completion", "Print the completion script for Bash");
}

/// A first argument that is not an existing file, and has no folder or extension, is taken as a
/// mistyped command.
std::optional<std::string> unknownCommandMessage(const CLI::App& app, const std::string& word) {
    if (word.empty() || word.find_first_of("./\\") != std::string::npos || io::fileExists(word))
        return std::nullopt;

    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({}))
        names.push_back(command->get_name());
    return "there is no command " + inQuotes(word) + didYouMeanOrList(word, names);
}

ExitCode runCommand(const CLI::App& app, const Arguments& arguments, const Console& console) {
    const std::string name = app.get_subcommands().front()->get_name();
    std::optional<ThreadLimit> limit;
    if (arguments.threads > 0)
        limit.emplace(arguments.threads);

    if (name == "check")
        return runCheck(arguments, console);
    if (name == "sample")
        return runSample(arguments, console);
    if (name == "render" || name == "sheet" || name == "export" || name == "pack")
        return runExport(name, arguments, console);
    if (name == "farm")
        return runFarm(arguments, console);
    if (name == "collect")
        return runCollect(arguments, console);
    if (name == "apply")
        return runApply(arguments, console);
    if (name == "direct")
        return runDirect(arguments, console);
    if (name == "import")
        return runImport(arguments, console);
    if (name == "schema")
        console.out << (arguments.bake ? io::bakeSchema() : io::sceneSchema(kinds::allKinds()));
    else if (name == "manual")
        console.out << generateManPage(app, programVersion());
    else if (name == "completion")
        console.out << generateBashCompletion(app);
    else
        console.out << io::propertyReference(kinds::allKinds());
    return ExitCode::Success;
}

} // namespace

ExitCode runCommandLine(std::vector<std::string> args, const Console& console,
                        const OpenEditor& openEditor) {
    CLI::App app("Emberline keyframes scenes and designs particle effects.\nWith no command, it "
                 "opens the editor.",
                 "emberline");
    app.allow_windows_style_options(false); // It would take "/scenes/fire" for an option.
    std::string file;
    Arguments arguments;
    app.add_option("FILE", file, "A scene to open in the editor")->type_name("");
    app.set_version_flag("--version", std::string("emberline ") + programVersion());
    bool printsDiagnostics = false;
    app.add_flag(
        "--diagnose", printsDiagnostics,
        "Print the OpenGL renderer that exports use, and the versions of ffmpeg and the libraries");
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0 done, 1 bad input or a failed job, 2 bad usage.");
    addCommands(app, arguments);

    try {
        std::reverse(args.begin(), args.end());
        app.parse(args);
    } catch (const CLI::Success& done) {
        app.exit(done, console.out, console.err);
        return ExitCode::Success;
    } catch (const CLI::ParseError& error) {
        const auto& given = app.get_option("FILE")->results();
        return reportBadUsage(
            console,
            unknownCommandMessage(app, given.empty() ? "" : given.front()).value_or(error.what()));
    }

    if (const std::optional<std::string> mistake = unknownCommandMessage(app, file))
        return reportBadUsage(console, *mistake);
    if (printsDiagnostics) {
        console.out << diagnosticReport();
        return ExitCode::Success;
    }
    if (app.get_subcommands().empty())
        return openEditor(file);
    if (!file.empty())
        return reportBadUsage(console, "the command must come first");

    const ExitCode status = runCommand(app, arguments, console);
    if (console.out.flush())
        return status;
    console.err << "emberline: cannot write to standard output\n";
    return ExitCode::Failure;
}

} // namespace ember::cli
