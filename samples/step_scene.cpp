// Plays a scene with no editor and no Qt, and prints what `emberline sample` would for one time.
// Files that the scene refers to are not decoded, so placeholders stand in for them.
// Usage: step_scene SCENE SECONDS

#include "core/text.h"
#include "io/scene/sample_line.h"
#include "io/scene/scene_json.h"
#include "kinds/all_kinds.h"
#include "sim/instance.h"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace ember {
namespace {

int stepScene(int count, char** arguments) {
    const double seconds = count == 3 ? parseNumber(arguments[2]).value_or(-1) : -1;
    if (seconds < 0 || seconds > maxSceneSeconds) {
        std::cerr << "usage: step_scene SCENE SECONDS\n";
        return 2;
    }

    const std::ifstream file(arguments[1], std::ios::binary);
    if (!file) {
        std::cerr << arguments[1] << ": cannot be read\n";
        return 1;
    }

    std::ostringstream text;
    text << file.rdbuf();
    const std::string folder = std::filesystem::path(arguments[1]).parent_path().string();
    const Result<model::Document> document = io::readScene(text.str(), kinds::allKinds(), folder);
    if (!document) {
        std::cerr << document.error().withFile(arguments[1]).describe() << '\n';
        return 1;
    }

    if (const std::optional<std::string> fault =
            model::validateStepCount(*document, toTicks(seconds))) {
        std::cerr << *fault << '\n';
        return 1;
    }

    sim::Instance instance(sim::compile(model::publish(*document)));
    sim::Frame frame;
    instance.advanceTo(toTicks(seconds));
    instance.writeFrame(frame);
    io::writeSampleLine(std::cout, frame, false);
    return 0;
}

} // namespace
} // namespace ember

int main(int count, char** arguments) {
    try {
        return ember::stepScene(count, arguments);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
