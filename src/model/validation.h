#pragma once

#include "model/document.h"

namespace ember {

constexpr std::size_t mostObjects = 100'000;
constexpr std::size_t deepestHierarchy = 200;

/// Something wrong at one property of one object.
struct Fault {
    std::optional<std::size_t> object; ///< Its index; nothing for the scene's settings.
    std::string path;
    std::string cause;
};

/// The first break of the rules that span objects: ids are unique, references name an object of
/// the right kind, and no object is its own ancestor. Everything that reads a document relies on
/// these rules.
std::optional<Fault> findFault(const Document& document);

/// The cause to give for an unknown id, with a suggestion.
std::string noSuchObject(const Document& document, const ObjectId& id);

} // namespace ember
