#include "cli/shell_help.h"

#include "core/text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace ember::cli {
namespace {

/// Escapes text so that no line is read as a troff request, and dashes can be pasted into a shell.
std::string escapeTroff(const std::string& text) {
    std::string escaped = "\\&";
    for (const char letter : text) {
        if (letter == '\\')
            escaped += "\\e";
        else if (letter == '-')
            escaped += "\\-";
        else
            escaped += letter == '\n' ? ' ' : letter;
    }
    return escaped;
}

std::vector<std::string> optionNamesOf(const CLI::Option& option) {
    std::vector<std::string> all;
    for (const std::string& name : option.get_snames())
        all.push_back('-' + name);
    for (const std::string& name : option.get_lnames())
        all.push_back("--" + name);
    return all;
}

/// Returns the choices in a type name such as "up|down".
std::vector<std::string> choicesOf(const CLI::Option& option) {
    const std::string type = split(option.get_type_name(), ':').front();
    return type.find('|') == std::string::npos ? std::vector<std::string>() : split(type, '|');
}

std::string manOptionsOf(const CLI::App& command) {
    std::string text;
    for (const CLI::Option* option : command.get_options()) {
        if (option == command.get_help_ptr() && command.get_parent())
            continue;
        std::string heading = option->get_name(true);
        if (option->nonpositional())
            heading = fmt::format("{}", fmt::join(optionNamesOf(*option), ", "));
        if (option->nonpositional() && option->get_expected_max() > 0)
            heading += ' ' + split(option->get_type_name(), ':').front();
        text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", escapeTroff(heading),
                            escapeTroff(option->get_description()));
    }
    return text;
}

std::string completionCasesOf(const CLI::App& command) {
    std::string cases;
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : optionNamesOf(*option)) {
            names.push_back(name);
            if (const auto choices = choicesOf(*option); !choices.empty())
                cases += fmt::format("        '{} {} '*) words='{}' ;;\n", command.get_name(), name,
                                     fmt::join(choices, " "));
        }
    }
    return cases + fmt::format("        '{} '*' -'*) words='{}' ;;\n", command.get_name(),
                               fmt::join(names, " "));
}

} // namespace

std::string generateManPage(const CLI::App& app, const std::string& version) {
    std::string commands;
    for (const CLI::App* command : app.get_subcommands({}))
        commands += fmt::format(".SS {}\n{}.\n{}", command->get_name(),
                                escapeTroff(command->get_description()), manOptionsOf(*command));
    return fmt::format(R"(.TH EMBERLINE 1 "" "Emberline {}" "User Commands"
.SH NAME
emberline \- editor for keyframed scenes, particle effects and characters
.SH SYNOPSIS
\fBemberline\fR [\fIFILE\fR]
.br
\fBemberline\fR \fICOMMAND\fR [\fIOPTIONS\fR] ...
.SH DESCRIPTION
{}
.SH OPTIONS
{}.SH COMMANDS
{}.SH EXIT STATUS
{}
.SH SEE ALSO
The manual, in share/doc/emberline under the prefix where the program is installed.
)",
                       version, escapeTroff(app.get_description()), manOptionsOf(app), commands,
                       escapeTroff(app.get_footer()));
}

std::string generateBashCompletion(const CLI::App& app) {
    std::string cases;
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) {
        names.push_back(command->get_name());
        cases += completionCasesOf(*command);
    }

    // Where nothing matches, the shell falls back on file names.
    return fmt::format(R"(_emberline() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} words=
    if ((COMP_CWORD == 1)); then
        words='{} --help --version'
    else
        case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}} $word" in
{}        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _emberline emberline
)",
                       fmt::join(names, " "), cases);
}

} // namespace ember::cli
