#include "cli/diagnose.h"

#include "core/version.h"
#include "io/assets/library_versions.h"
#include "io/video/ffmpeg.h"
#include "render/headless_context.h"

#include <fmt/format.h>

namespace ember {

std::string diagnosis() {
    const Result<std::unique_ptr<HeadlessContext>> context = HeadlessContext::create();
    const Result<std::string> ffmpeg = ffmpegVersion();
    return fmt::format(
        "emberline {}\nOpenGL renderer for exports: {}\nVideo: {}\nLibraries: {}, {}\n",
        programVersion(),
        context ? HeadlessContext::describeCurrent() : "none; " + context.error().cause,
        ffmpeg ? *ffmpeg : ffmpeg.error().cause, fmt::join(fileLibraryVersions(), ", "),
        EMBERLINE_SIMULATION_LIBRARIES);
}

} // namespace ember
