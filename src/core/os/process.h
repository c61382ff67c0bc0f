#pragma once

#include <string>

namespace ember {

/// The running program's own file, in UTF-8 with forward slashes. Empty if it is not known.
std::string programPath();

/// Calls `handler` when the user or the system asks the program to stop. A signal that the parent
/// process had ignored, as `nohup` does, stays ignored.
void handleStopSignals(void (*handler)(int));

/// Makes a write past the file size limit fail as on a full disk, instead of killing the program.
void ignoreFileSizeSignal();

} // namespace ember
