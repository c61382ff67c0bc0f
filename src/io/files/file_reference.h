#pragma once

#include "model/document.h"

#include <set>

namespace ember::io {

/// A file reference names one file, an image sequence written as `name.####.png`, or a folder of
/// images. Letter case is ignored where no file has the exact name.

/// Every reference that a document holds, whether or not its property applies at present, and those
/// that its loaded sources use.
std::set<std::string> fileReferencesOf(const model::Document& document);

/// The files that match a pattern with `#`, by frame number. Empty if the pattern has no `#`.
std::map<std::int64_t, std::string> framesOfSequence(const std::string& pattern);
std::vector<std::string> filesInSequence(const std::string& pattern);

/// The pattern of the sequence that a numbered file belongs to; or the path, if it has no number.
std::string sequencePatternOf(const std::string& path);

/// The files that a reference names, in playback order. Empty if none exists.
std::vector<std::string> resolveReference(const std::string& reference);

/// As `resolveReference`, plus the buffers, material libraries and textures of a model.
std::vector<std::string> resolveReferenceWithDependencies(const std::string& reference);

/// Whether a file at `path` is, or once written would be, among those that a reference names.
bool referenceCovers(const std::string& reference, const std::string& path);

/// A hash that changes when any of the files is renamed or written. No contents are read.
std::uint64_t modificationStampOf(const std::vector<std::string>& files);

/// Hashes the files' names, without folders, and their contents. Files that are too large to read
/// for this are hashed by size and modification time.
std::uint64_t contentHashOf(const std::vector<std::string>& files);

} // namespace ember::io
