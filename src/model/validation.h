#pragma once

#include "model/document.h"

namespace ember {

constexpr std::size_t mostObjects = 100'000;
/// So few that, with all their fields, they fit in a file's limit on values.
constexpr std::size_t mostKeys = 1'000'000;
constexpr std::int64_t mostSimulationSteps = 10'000'000;
constexpr std::size_t deepestHierarchy = 200;

/// How many poses working out one may take, through parents, paths and look-at targets.
constexpr std::size_t costliestPose = 2000;

/// Something wrong at one property of one object.
struct Fault {
    std::optional<std::size_t> object; ///< Its index; nothing for the scene's settings.
    std::string path;
    std::string cause;

    const Object& objectIn(const Document& document) const {
        return object ? *document.objects()[*object] : document.scene();
    }
};

/// The first break of the rules that span objects: ids are unique, references name an object of
/// the right kind, and no object's place depends on itself. Everything that reads a document
/// relies on these rules.
std::optional<Fault> findFault(const Document& document);

/// Why a time is too late to simulate at the document's step rate, if it is.
std::optional<std::string> faultInReaching(const Document& document, Ticks time);

/// The cause to give for an unknown id, with a suggestion.
std::string noSuchObject(const Document& document, const ObjectId& id);

} // namespace ember
