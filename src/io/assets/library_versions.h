#pragma once

#include <string>
#include <vector>

namespace ember {

/// Of the libraries that read and write files, each as a name and a number: "Qt 6.4.2".
std::vector<std::string> fileLibraryVersions();

} // namespace ember
