#include "cli/command_line.h"
#include "ui/window/editor.h"

#include <unistd.h>

#include <iostream>

int main(int argc, char** argv) {
    const ember::cli::Console console{std::cout, std::cerr, isatty(STDERR_FILENO) == 1};
    try {
        const auto openEditor = [&](const std::string& scene) {
            return ember::ui::runEditor(argv, scene, console);
        };
        return static_cast<int>(
            ember::cli::runCommandLine({argv + 1, argv + argc}, console, openEditor));
    } catch (const std::bad_alloc&) {
        std::cerr << "emberline: out of memory; lower max_particles or the image size\n";
        return static_cast<int>(ember::cli::ExitCode::Failure);
    }
}
