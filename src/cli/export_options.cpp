#include "cli/export_options.h"

#include "core/text.h"
#include "io/files/files.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr double mostShards = 1e6;

Error misuse(std::string cause) {
    return {{}, {}, std::move(cause)};
}

const Property& exportProperty(std::string_view key) {
    return *findProperty(exportProperties(), key);
}

std::vector<ExportFormat> formatsOf(const std::string& command) {
    std::vector<ExportFormat> formats;
    for (std::size_t i = 0; i < exportProperty("format").options.size(); ++i) {
        const auto format = static_cast<ExportFormat>(i);
        if (commandFor(format) == command || (command == "farm" && commandFor(format) != "export"))
            formats.push_back(format);
    }
    return formats;
}

/// Parses one or two integers from `minimum` to `maximum`, split by `separator`. Returns an empty
/// list on failure.
std::vector<std::int64_t> parseWholeNumbers(const std::string& text, char separator, double least,
                                            double most) {
    std::vector<std::int64_t> numbers;
    for (const std::string& part : split(lowercase(text), separator)) {
        const std::optional<double> number = parseNumber(part);
        if (!number || *number < least || *number > most || *number != std::floor(*number) ||
            numbers.size() == 2)
            return {};
        numbers.push_back(static_cast<std::int64_t>(*number));
    }
    return numbers;
}

Result<ExportSettings> presetFor(const Arguments& arguments, const Document& document) {
    if (arguments.preset.empty())
        return ExportSettings();

    std::vector<std::string> names;
    for (ExportSettings preset : document.settings().exports) {
        names.push_back(preset.name);
        if (preset.name != arguments.preset)
            continue;
        if (!preset.output.empty())
            preset.output = absolutePath(preset.output, folderOf(arguments.scene));
        return preset;
    }
    return misuse(fmt::format("--preset: the scene has no preset {}{}", inQuotes(arguments.preset),
                              names.empty() ? "" : suggestionOrList(arguments.preset, names)));
}

Result<> chooseOutput(const std::string& command, const Arguments& arguments,
                      ExportSettings& settings) {
    if (!arguments.output.empty())
        settings.output = arguments.output;
    if (settings.output.empty())
        return misuse("--output is required");

    const bool wantsSheet = command == "sheet" || (command == "farm" && settings.isSheet()) ||
                            arguments.sheet || !arguments.grid.empty();
    std::vector<std::string> extensions;
    for (const ExportFormat format : formatsOf(wantsSheet ? "sheet" : command)) {
        extensions.push_back(extensionFor(format));
        if (extensions.back() == extensionOf(settings.output)) {
            // Sheets are mostly used in browsers and 2D engines, which blend in sRGB space.
            if (format == ExportFormat::Sheet && !settings.isSheet())
                settings.blendSpace = BlendSpace::Srgb;
            settings.format = format;
            return {};
        }
    }
    return misuse(fmt::format("{}: the name must end in .{}", settings.output,
                              fmt::join(extensions, " or .")));
}

Result<> takePairs(const Arguments& arguments, ExportSettings& settings) {
    if (!arguments.frames.empty()) {
        const auto frames = parseWholeNumbers(arguments.frames, '-', 0, 1e12);
        if (frames.empty())
            return misuse("--frames takes a frame or a range, such as 12 or 0-47");
        std::tie(settings.firstFrame, settings.lastFrame) =
            std::pair(frames.front(), frames.back());
    }
    if (!arguments.size.empty()) {
        const auto size = parseWholeNumbers(arguments.size, 'x', 1, largestImageSide);
        if (size.size() != 2)
            return misuse(fmt::format("--size takes WxH, such as 1920x1080, each from 1 to {}",
                                      largestImageSide));
        std::tie(settings.width, settings.height) = std::pair(size.front(), size.back());
    }
    if (!arguments.grid.empty()) {
        const double most = exportProperty("columns").maximum;
        const auto grid = parseWholeNumbers(arguments.grid, 'x', 1, most);
        if (grid.size() != 2)
            return misuse(fmt::format("--grid takes CxR, such as 8x8, each from 1 to {}", most));
        std::tie(settings.columns, settings.rows) = std::pair(grid.front(), grid.back());
    }
    return {};
}

Result<Value> parseOption(const Property& property, const std::string& text) {
    const std::string option = plainOptionFor(property);
    if (property.type == ValueType::Bool)
        return Value(text == "true");
    if (property.type == ValueType::Choice) {
        if (property.isOption(lowercase(text)))
            return Value(lowercase(text));
        return misuse(fmt::format("{} takes {}", option, fmt::join(property.options, " or ")));
    }
    const std::optional<double> number = parseNumber(text);
    if (number && property.limited(*number) == *number)
        return Value(*number);
    return misuse(fmt::format("{} takes a {}number from {} to {}", option,
                              property.type == ValueType::Integer ? "whole " : "", property.minimum,
                              property.maximum));
}

Result<> takePlainOptions(const Arguments& arguments, ExportSettings& settings) {
    for (const auto& [key, text] : arguments.exportOptions) {
        const Result<Value> value = parseOption(exportProperty(key), text);
        if (!value)
            return value.error();
        exportProperty(key).set(&settings, *value);
    }
    if (!arguments.exportOptions.contains("loop") && arguments.preset.empty())
        settings.loop = settings.segments || settings.crossFade > 0;

    for (const auto& [key, text] : arguments.exportOptions) {
        if (const Property& property = exportProperty(key);
            !property.appliesTo(&settings) && property.get(&settings) != property.initial)
            return misuse(fmt::format("{} has no effect on {} with these options",
                                      plainOptionFor(property), settings.output));
    }
    return {};
}

} // namespace

std::string commandFor(ExportFormat format) {
    if (format == ExportFormat::Sheet)
        return "sheet";
    return format >= ExportFormat::Baked ? "export" : "render";
}

std::string plainOptionFor(const Property& property) {
    static const std::set<std::string> special{"name",       "format", "output", "first_frame",
                                               "last_frame", "width",  "height", "columns",
                                               "rows",       "only"};
    if (special.contains(property.key))
        return {};
    std::string option = fmt::format("--{}", property.key);
    std::replace(option.begin(), option.end(), '_', '-');
    return option;
}

bool commandTakes(const std::string& command, const Property& property) {
    const std::vector<ExportFormat> formats = formatsOf(command);
    return std::any_of(formats.begin(), formats.end(), [&](ExportFormat format) {
        ExportSettings fullest;
        fullest.format = format;
        fullest.loop = fullest.motionVectors = true;
        fullest.shutter = 180;
        return property.appliesTo(&fullest);
    });
}

Result<ExportJob> jobFor(const std::string& command, const Arguments& arguments,
                         const DocumentPtr& document) {
    Result<ExportSettings> settings = presetFor(arguments, *document);
    if (!settings)
        return settings.error();
    if (!arguments.only.empty())
        settings->only = arguments.only;
    Result<> taken = chooseOutput(command, arguments, *settings);
    if (taken)
        taken = takePairs(arguments, *settings);
    if (taken)
        taken = takePlainOptions(arguments, *settings);
    if (!taken)
        return taken.error();

    ExportJob job(document, *settings);
    job.allowMissing = arguments.allowMissing;
    job.skipExisting = arguments.skipExisting;
    if (!arguments.shard.empty()) {
        const auto shard = parseWholeNumbers(arguments.shard, '/', 0, mostShards);
        if (shard.size() != 2 || shard[1] == 0 || shard[0] > shard[1])
            return misuse("--shard takes I/N, such as 2/8, with I from 1 to N or from 0 to N−1");
        job.shard = FrameShard{shard[0], shard[1]};
    }
    if (const std::optional<std::string> fault = faultIn(job))
        return misuse(job.settings.output + ": " + *fault);
    return job;
}

std::vector<std::string> wordsFor(const ExportSettings& settings) {
    std::vector<std::string> words{"--output", settings.output, "--frames",
                                   fmt::format("{}-{}", settings.firstFrame, settings.lastFrame)};
    if (!settings.isData())
        words.insert(words.end(),
                     {"--size", fmt::format("{}x{}", settings.width, settings.height)});
    if (settings.isSheet())
        words.insert(words.end(),
                     {"--grid", fmt::format("{}x{}", settings.columns, settings.rows)});
    for (const ObjectId& id : settings.only)
        words.push_back("--only=" + id);

    for (const Property& property : exportProperties()) {
        const std::string option = plainOptionFor(property);
        const Value value = property.get(&settings);
        const bool isUsual =
            value == property.initial && !(settings.isSheet() && property.key == "blend_space");
        if (option.empty() || isUsual)
            continue;
        if (property.type == ValueType::Bool)
            words.push_back(value.as<bool>() ? option : "--no" + option.substr(1));
        else
            words.insert(words.end(), {option, property.type == ValueType::Choice
                                                   ? value.as<std::string>()
                                                   : fmt::format("{}", value.as<double>())});
    }
    return words;
}

} // namespace ember
