#include "cli/command_line.h"
#include "core/os/process.h"
#include "ui/window/editor.h"

#include <iostream>

int main(int argc, char** argv) {
    ember::useUtf8Console();
    const ember::cli::Console console{std::cout, std::cerr, ember::isErrorOutputTerminal()};
    try {
        const auto openEditor = [&](const std::string& scene) {
            return ember::ui::runEditor(argv, scene, console);
        };
        return static_cast<int>(
            ember::cli::runCommandLine(ember::programArguments(argc, argv), console, openEditor));
    } catch (const std::bad_alloc&) {
        std::cerr << "emberline: out of memory; lower max_particles or the image size\n";
        return static_cast<int>(ember::cli::ExitCode::Failure);
    }
}
