#pragma once

#include <cstddef>
#include <functional>

/// What the engine needs from the program around it. `platform.cpp` and `buffer.cpp` serve the
/// editor. The game runtime leaves those out, and takes all of this from the caller's context.
namespace ember {

/// The game runtime leaves out what only the editor shows, and what it cannot play, to stay small.
#ifdef EMBERLINE_RUNTIME
constexpr bool isGameRuntime = true;
#else
constexpr bool isGameRuntime = false;
#endif

class Caches;

Caches& currentCaches();

/// Calls `task` with each index below `count`, in any order and on any threads.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task);

} // namespace ember
