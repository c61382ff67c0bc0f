#pragma once

#include <string>
#include <vector>

namespace ember {

/// The running program's own file, in UTF-8 with forward slashes. Empty if it is not known.
std::string programPath();

/// The arguments after the program's name, in UTF-8.
std::vector<std::string> programArguments(int argc, char** argv);

/// Makes the standard streams carry UTF-8 as it is written, with no change to line ends.
void useUtf8Console();

bool isErrorOutputTerminal();

/// Calls `handler` when the user or the system asks the program to stop. A signal that the parent
/// process had ignored, as `nohup` does, stays ignored.
void handleStopSignals(void (*handler)(int));

/// Makes a write past the file size limit fail as on a full disk, instead of killing the program.
void ignoreFileSizeSignal();

} // namespace ember
