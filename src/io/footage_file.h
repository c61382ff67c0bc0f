#pragma once

#include "algo/footage.h"

namespace ember {

constexpr std::size_t mostFootageFrames = 1'000'000;

/// The files that a reference stands for, in order: one, a sequence written as `name.####.png`, or
/// the images in a folder. None if it is missing.
std::vector<std::string> filesOfFootage(const std::string& reference);

/// It changes when any of them is renamed or written. Footage is too large to know by its contents.
std::uint64_t stampOf(const std::vector<std::string>& files);

/// An empty folder gives an error too.
Result<FootagePtr> openFootage(const std::string& reference);
Result<FootagePtr> openVideo(const std::string& path);

} // namespace ember
