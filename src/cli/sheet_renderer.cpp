#include "cli/sheet_renderer.h"

#include "export/outputs.h"
#include "io/files/files.h"

namespace ember::cli {
namespace {

/// An object's id may hold anything.
std::string safeFileStemOf(std::string name) {
    std::ranges::replace_if(
        name,
        [](char each) {
            return (each >= 0 && each < ' ') ||
                   std::string_view(R"(/\:*?"<>|#.%)").find(each) != std::string_view::npos;
        },
        '_');
    return name;
}

} // namespace

authoring::SheetRenderer sheetRendererFor(const std::string& sceneFolder) {
    return [sceneFolder](
               const model::DocumentPtr& document, model::ExportSettings settings,
               const authoring::ProgressCallback& onProgress) -> Result<authoring::RenderedSheet> {
        const std::string stem = sceneFolder + "/flipbooks/" + safeFileStemOf(settings.output);
        settings.output = stem + ".png";
        for (int number = 2; std::ranges::any_of(exports::outputFilesOf(settings), io::fileExists);
             ++number)
            settings.output = fmt::format("{}-{}.png", stem, number);

        double fraction = 0;
        const Result<exports::JobReport> report =
            exports::runJob({document, settings}, {[&](std::int64_t done, std::int64_t total) {
                                                       fraction = static_cast<double>(done) /
                                                                  static_cast<double>(total);
                                                   },
                                                   [&] { return !onProgress(fraction); }});
        if (!report)
            return report.error();
        if (report->readError)
            return Error{{}, {}, report->readError->describe()};
        if (report->cancelled || !report->view)
            return Error{{}, {}, "it was cancelled"};
        return authoring::RenderedSheet{settings.output, *report->view, report->frames};
    };
}

} // namespace ember::cli
