#include "io/assets/text_runs.h"

#include <fribidi.h>

#include <algorithm>
#include <numeric>

namespace ember::io {
namespace {

/// Spaces, digits and marks inherit the preceding script, or the line's first script if none
/// precedes them.
std::vector<hb_script_t> resolveUnicodeScripts(const std::vector<std::uint32_t>& line) {
    std::vector<hb_script_t> scripts;
    scripts.reserve(line.size());
    for (const std::uint32_t character : line)
        scripts.push_back(hb_unicode_script(hb_unicode_funcs_get_default(), character));

    const auto isSpecificScript = [](hb_script_t script) {
        return script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED &&
               script != HB_SCRIPT_UNKNOWN;
    };
    const auto first = std::ranges::find_if(scripts, isSpecificScript);
    hb_script_t current = first == scripts.end() ? HB_SCRIPT_INVALID : *first;
    for (hb_script_t& script : scripts)
        script = current = isSpecificScript(script) ? script : current;
    return scripts;
}

} // namespace

std::vector<TextRun> splitIntoVisualRuns(const std::vector<std::uint32_t>& line) {
    std::vector<FriBidiLevel> levels(line.size());
    std::vector<FriBidiStrIndex> visualIndices(line.size());
    std::iota(visualIndices.begin(), visualIndices.end(), 0);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (line.empty() ||
        !fribidi_log2vis(line.data(), static_cast<FriBidiStrIndex>(line.size()), &direction,
                         nullptr, visualIndices.data(), nullptr, levels.data()))
        return {};

    const std::vector<hb_script_t> scripts = resolveUnicodeScripts(line);
    std::vector<TextRun> runs;
    for (unsigned i = 0; i < line.size(); ++i) {
        if (i == 0 || levels[i] != levels[i - 1] || scripts[i] != scripts[i - 1])
            runs.push_back(
                {i, 0, levels[i] % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL, scripts[i]});
        ++runs.back().length;
    }
    std::ranges::sort(runs, {}, [&](const TextRun& run) { return visualIndices[run.begin]; });
    return runs;
}

} // namespace ember::io
