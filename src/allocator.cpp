#include <jemalloc/jemalloc.h>

/// Huge pages spare a checkpoint most of its page faults. Each arena holds a few, so the arenas do
/// not grow in number with the cores. A large frame's memory is kept for the next, like any other.
// NOLINTNEXTLINE: jemalloc chose its name and type.
const char* malloc_conf = "thp:always,narenas:8,oversize_threshold:0";
