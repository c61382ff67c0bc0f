#include <jemalloc/jemalloc.h>

/// Huge pages spare a checkpoint most of its page faults. Each arena holds a few, so the arenas do
/// not grow in number with the cores. A large frame's memory is kept for the next, like any other.
/// Free blocks of any size may be split: by default, the small ones that llvmpipe frees after each
/// picture merge into a block too large to be used again, and playing grows by 300 MiB a second.
// NOLINTNEXTLINE: jemalloc chose its name and type.
const char* malloc_conf = "thp:always,narenas:8,oversize_threshold:0,lg_extent_max_active_fit:32";
