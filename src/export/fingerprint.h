#pragma once

#include "export/job.h"

namespace ember {

/// A hash of all that a job's pictures depend on: the document, the contents of its files, the
/// settings and the program's version. It is the same wherever the files lie.
///
/// Outputs carry it, so that a later job keeps only what it would have made itself.
std::uint64_t fingerprintOf(const ExportJob& job);

} // namespace ember
