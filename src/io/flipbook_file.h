#pragma once

#include "model/assets.h"

namespace ember {

constexpr std::size_t mostFlipbookFrames = 256;

/// By its extension.
bool isVideoFile(const std::string& path);

/// The files that `name.####.png` stands for, in order of their numbers. None if it has no `#`.
std::vector<std::string> filesInSequence(const std::string& pattern);

/// The pattern of the sequence that a numbered file belongs to; or the path, if it has no number.
std::string sequenceOf(const std::string& path);

/// Frames are shrunk to fit one sheet. Of too many, the first are kept, with a problem.
Result<Asset> loadVideoFlipbook(const std::string& path);
Result<Asset> loadSequenceFlipbook(const std::vector<std::string>& files);

} // namespace ember
