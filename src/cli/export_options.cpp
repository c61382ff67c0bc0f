#include "cli/export_options.h"

#include "core/text.h"
#include "core/utf8_path.h"
#include "export/outputs.h"
#include "io/files/files.h"

#include <fmt/format.h>

namespace ember::cli {
namespace {

constexpr double maxShards = 1e6;

Error usageError(std::string cause) {
    return {{}, {}, std::move(cause)};
}

const model::Property& exportProperty(std::string_view key) {
    return *model::findProperty(model::exportProperties(), key);
}

std::vector<model::ExportFormat> formatsOf(const std::string& command) {
    std::vector<model::ExportFormat> formats;
    for (std::size_t i = 0; i < exportProperty("format").options.size(); ++i) {
        const auto format = static_cast<model::ExportFormat>(i);
        if (commandFor(format) == command ||
            (command == "farm" && format < model::ExportFormat::Baked))
            formats.push_back(format);
    }
    return formats;
}

/// Parses one or two integers from `minimum` to `maximum`, split by `separator`. Returns an empty
/// list on failure.
std::vector<std::int64_t> parseIntegers(const std::string& text, char separator, double minimum,
                                        double maximum) {
    std::vector<std::int64_t> numbers;
    for (const std::string& part : split(lowercase(text), separator)) {
        const std::optional<double> number = parseNumber(part);
        if (!number || *number < minimum || *number > maximum || *number != std::floor(*number) ||
            numbers.size() == 2)
            return {};
        numbers.push_back(static_cast<std::int64_t>(*number));
    }
    return numbers;
}

Result<model::ExportSettings> presetFor(const Arguments& arguments,
                                        const model::Document& document) {
    if (arguments.preset.empty())
        return model::ExportSettings();

    std::vector<std::string> names;
    for (model::ExportSettings preset : document.settings().exports) {
        names.push_back(preset.name);
        if (preset.name != arguments.preset)
            continue;
        if (!preset.output.empty())
            preset.output = io::absolutePath(preset.output, io::folderOf(arguments.scene));
        return preset;
    }
    return usageError(fmt::format("--preset: the scene has no preset {}{}",
                                  inQuotes(arguments.preset),
                                  names.empty() ? "" : didYouMeanOrList(arguments.preset, names)));
}

Result<> chooseOutput(const std::string& command, const Arguments& arguments,
                      model::ExportSettings& settings) {
    if (!arguments.output.empty())
        settings.output = command == "pack"
                              ? pathToUtf8(pathFromUtf8(arguments.output) / exports::packFileName)
                              : arguments.output;
    if (settings.output.empty())
        return usageError("--output is required");

    const bool wantsSheet = command == "sheet" || (command == "farm" && settings.isSheet()) ||
                            arguments.sheet || !arguments.grid.empty();
    std::vector<std::string> extensions;
    for (const model::ExportFormat format : formatsOf(wantsSheet ? "sheet" : command)) {
        extensions.push_back(model::extensionFor(format));
        if (extensions.back() == io::extensionOf(settings.output)) {
            // Sheets are mostly used in browsers and 2D engines, which blend in sRGB space.
            if (format == model::ExportFormat::Sheet && !settings.isSheet())
                settings.blendSpace = image::BlendSpace::Srgb;
            settings.format = format;
            return {};
        }
    }
    return usageError(fmt::format("{}: the name must end in .{}", settings.output,
                                  fmt::join(extensions, " or .")));
}

Result<> applyPairOptions(const Arguments& arguments, model::ExportSettings& settings) {
    if (!arguments.frames.empty()) {
        const auto frames = parseIntegers(arguments.frames, '-', 0, 1e12);
        if (frames.empty())
            return usageError("--frames takes a frame or a range, such as 12 or 0-47");
        std::tie(settings.firstFrame, settings.lastFrame) =
            std::pair(frames.front(), frames.back());
    }
    if (!arguments.size.empty()) {
        const auto size = parseIntegers(arguments.size, 'x', 1, model::maxImageSide);
        if (size.size() != 2)
            return usageError(fmt::format("--size takes WxH, such as 1920x1080, each from 1 to {}",
                                          model::maxImageSide));
        std::tie(settings.width, settings.height) = std::pair(size.front(), size.back());
    }
    if (!arguments.grid.empty()) {
        const double maximum = exportProperty("columns").maximum;
        const auto grid = parseIntegers(arguments.grid, 'x', 1, maximum);
        if (grid.size() != 2)
            return usageError(
                fmt::format("--grid takes CxR, such as 8x8, each from 1 to {}", maximum));
        std::tie(settings.columns, settings.rows) = std::pair(grid.front(), grid.back());
    }
    return {};
}

Result<> applyPasses(const Arguments& arguments, model::ExportSettings& settings) {
    if (arguments.passes.empty())
        return {};
    if (!settings.isSheet())
        return usageError("--passes has no effect on " + settings.output +
                          ", which is not a sheet");
    const std::vector<std::string> names{"normal", "emissive", "depth", "motion", "six-way"};
    const std::array flags{&settings.normalPass, &settings.emissivePass, &settings.depthPass,
                           &settings.motionVectors, &settings.sixWayPass};
    for (const std::string& name : split(lowercase(arguments.passes), ',')) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end())
            return usageError(fmt::format("--passes: there is no pass {}{}", inQuotes(name),
                                          didYouMeanOrList(name, names)));
        *flags.at(found - names.begin()) = true;
    }
    return {};
}

Result<model::Value> parseOption(const model::Property& property, const std::string& text) {
    const std::string option = optionNameFor(property);
    if (property.type == model::ValueType::Bool)
        return model::Value(text == "true");
    if (property.type == model::ValueType::Choice) {
        if (property.isOption(lowercase(text)))
            return model::Value(lowercase(text));
        return usageError(fmt::format("{} takes {}", option, fmt::join(property.options, " or ")));
    }
    const std::optional<double> number = parseNumber(text);
    if (number && property.clamped(*number) == *number)
        return model::Value(*number);
    return usageError(fmt::format("{} takes a {}number from {} to {}", option,
                                  property.type == model::ValueType::Integer ? "whole " : "",
                                  property.minimum, property.maximum));
}

Result<> applyPropertyOptions(const Arguments& arguments, model::ExportSettings& settings) {
    for (const auto& [key, text] : arguments.exportOptions) {
        const Result<model::Value> value = parseOption(exportProperty(key), text);
        if (!value)
            return value.error();
        exportProperty(key).set(&settings, *value);
    }
    if (!arguments.exportOptions.contains("loop") && arguments.preset.empty())
        settings.loop = settings.segments || settings.crossFade > 0;

    for (const auto& [key, text] : arguments.exportOptions) {
        if (const model::Property& property = exportProperty(key);
            !property.appliesTo(&settings) && property.get(&settings) != property.defaultValue)
            return usageError(fmt::format("{} has no effect on {} with these options",
                                          optionNameFor(property), settings.output));
    }
    return {};
}

} // namespace

std::string commandFor(model::ExportFormat format) {
    if (format == model::ExportFormat::Sheet)
        return "sheet";
    if (format == model::ExportFormat::Pack)
        return "pack";
    return format >= model::ExportFormat::Baked ? "export" : "render";
}

std::string optionNameFor(const model::Property& property) {
    static const std::set<std::string> special{"name",       "format", "output", "first_frame",
                                               "last_frame", "width",  "height", "columns",
                                               "rows",       "only"};
    if (special.contains(property.key))
        return {};
    std::string option = fmt::format("--{}", property.key);
    std::replace(option.begin(), option.end(), '_', '-');
    return option;
}

bool commandAccepts(const std::string& command, const model::Property& property) {
    const std::vector<model::ExportFormat> formats = formatsOf(command);
    return std::any_of(formats.begin(), formats.end(), [&](model::ExportFormat format) {
        model::ExportSettings allEnabled;
        allEnabled.format = format;
        allEnabled.loop = allEnabled.motionVectors = true;
        allEnabled.shutter = 180;
        allEnabled.packing = model::ExportSettings::Packing::Custom;
        const bool appliesToLoop = property.appliesTo(&allEnabled);
        allEnabled.loop = false;
        return appliesToLoop || property.appliesTo(&allEnabled);
    });
}

Result<exports::ExportJob> parseExportJob(const std::string& command, const Arguments& arguments,
                                          const model::DocumentPtr& document) {
    Result<model::ExportSettings> settings = presetFor(arguments, *document);
    if (!settings)
        return settings.error();
    if (!arguments.only.empty())
        settings->objectIds = arguments.only;
    Result<> applied = chooseOutput(command, arguments, *settings);
    if (applied)
        applied = applyPairOptions(arguments, *settings);
    if (applied)
        applied = applyPasses(arguments, *settings);
    if (applied)
        applied = applyPropertyOptions(arguments, *settings);
    if (!applied)
        return applied.error();

    exports::ExportJob job(document, *settings);
    job.allowMissing = arguments.allowMissing;
    job.skipExisting = arguments.skipExisting;
    if (!arguments.shard.empty()) {
        const auto shard = parseIntegers(arguments.shard, '/', 0, maxShards);
        if (shard.size() != 2 || shard[1] == 0 || shard[0] > shard[1])
            return usageError(
                "--shard takes I/N, such as 2/8, with I from 1 to N or from 0 to N−1");
        job.shard = exports::FrameShard{shard[0], shard[1]};
    }
    if (const std::optional<std::string> problem = exports::validateSettings(job))
        return usageError(job.settings.output + ": " + *problem);
    return job;
}

std::vector<std::string> toArguments(const model::ExportSettings& settings) {
    std::vector<std::string> args{"--output", settings.output, "--frames",
                                  fmt::format("{}-{}", settings.firstFrame, settings.lastFrame)};
    if (settings.hasImages() && settings.width > 0)
        args.insert(args.end(), {"--size", fmt::format("{}x{}", settings.width, settings.height)});
    if (settings.isSheet() && settings.columns > 0)
        args.insert(args.end(), {"--grid", fmt::format("{}x{}", settings.columns, settings.rows)});
    for (const model::ObjectId& id : settings.objectIds)
        args.push_back("--only=" + id);

    for (const model::Property& property : model::exportProperties()) {
        const std::string option = optionNameFor(property);
        const model::Value value = property.get(&settings);
        const bool isDefault = value == property.defaultValue &&
                               !(settings.isSheet() && property.key == "blend_space");
        if (option.empty() || isDefault)
            continue;
        if (property.type == model::ValueType::Bool)
            args.push_back(value.as<bool>() ? option : "--no" + option.substr(1));
        else
            args.insert(args.end(), {option, property.type == model::ValueType::Choice
                                                 ? value.as<std::string>()
                                                 : fmt::format("{}", value.as<double>())});
    }
    return args;
}

} // namespace ember::cli
