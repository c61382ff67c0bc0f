#include "cli/diagnose.h"

#include "core/version.h"
#include "io/assets/library_versions.h"
#include "io/video/ffmpeg.h"
#include "render/headless_context.h"

#include <fmt/format.h>

namespace ember::cli {

std::string diagnosticReport() {
    const Result<std::unique_ptr<render::HeadlessContext>> context =
        render::HeadlessContext::create();
    const Result<std::string> ffmpeg = io::ffmpegVersion();
    return fmt::format(
        "emberline {}\nOpenGL renderer for exports: {}\nVideo: {}\nLibraries: {}, {}\n",
        programVersion(),
        context ? render::HeadlessContext::describeCurrent() : "none; " + context.error().message,
        ffmpeg ? *ffmpeg : ffmpeg.error().message, fmt::join(io::fileLibraryVersions(), ", "),
        EMBERLINE_SIMULATION_LIBRARIES);
}

} // namespace ember::cli
