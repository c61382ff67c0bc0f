#include <jemalloc/jemalloc.h>

/// Huge pages spare a checkpoint most of its page faults, and scattered keys most of their address
/// lookups. Each arena holds a few such pages, so their number does not grow with the cores.
const char* malloc_conf = "thp:always,narenas:8"; // NOLINT: jemalloc chose its name and type.
