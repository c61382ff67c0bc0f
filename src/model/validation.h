#pragma once

#include "model/document.h"

namespace ember::model {

constexpr std::size_t maxSceneObjects = 100'000;
/// Low enough that the keys, with all their fields, fit within a file's limit on JSON values.
constexpr std::size_t maxSceneKeys = 1'000'000;
constexpr std::int64_t maxSimulationSteps = 10'000'000;
constexpr std::size_t maxHierarchyDepth = 200;

/// How many poses may be evaluated to find one, through parents, paths and look-at targets.
constexpr std::size_t maxPoseCost = 2000;

/// An error or a warning about one property of one object.
struct SceneIssue {
    std::optional<std::size_t> object; ///< The object's index; nothing for the scene's settings.
    std::string path;
    std::string message;
    bool isError = false;    ///< Part of the scene cannot play. Otherwise it is a warning.
    bool isInDriver = false; ///< `path` is a key of the object's drivers.

    const Object& objectIn(const Document& document) const {
        return object ? *document.objects()[*object] : document.scene();
    }
};

/// What a resolved document was made from, and the drivers and sources that were left out of it.
struct Resolution {
    DocumentPtr unresolved;
    std::vector<SceneIssue> errors;
};

/// Finds the first violation of the rules that span properties or objects: ids are unique,
/// references name an object of the right kind, no object's pose depends on itself, and each passes
/// `Kind::validate`. Everything that reads a document relies on these rules.
std::optional<SceneIssue> validateDocument(const Document& document);

/// The same for an edit of `before`. What it has changed must also keep within `maxListLength`,
/// which the readers check for a file.
std::optional<SceneIssue> validateEdit(const Document& before, const Document& after);

/// An error message if reaching `time` takes too many steps at the document's step rate.
std::optional<std::string> validateStepCount(const Document& document, Ticks time);

/// The error message for an unknown id, with a suggestion.
std::string unknownObjectMessage(const Document& document, const ObjectId& id);

} // namespace ember::model
