#pragma once

#include "export/job.h"

namespace ember::exports {

/// Hashes everything that a job's images depend on: the document, the contents of its files, the
/// settings and the program's version. File paths do not affect the hash.
///
/// Outputs are stamped with it, so that a later job reuses only files that it would have made
/// itself.
std::uint64_t fingerprintOf(const ExportJob& job);

} // namespace ember::exports
