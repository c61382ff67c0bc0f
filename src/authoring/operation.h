#pragma once

#include "model/document.h"

namespace ember {

/// Is called with the fraction of the work that is done, and returns false to cancel it.
using GoOn = std::function<bool(double share)>;

/// The inputs of an operation, apart from the document and the object.
struct Task {
    const Registry* kinds = nullptr;
    Ticks time = 0; ///< The playhead's time.
    GoOn goOn = [](double) { return true; };
};

/// An edit that the inspector offers as a button. It runs on any thread, on a copy of the document,
/// which is discarded if the operation fails or is cancelled.
struct Operation {
    std::string label;
    std::string help;
    std::function<Result<>(Document& document, const ObjectId& id, const Task& task)> apply;

    /// The inspector section that ends with its button. If empty, the button follows all sections.
    std::string section{};

    /// Whether it also runs when the object is the first of its kind to be imported into a scene.
    bool runsOnFirstImport = false;
};

/// A hint about the selected object, with an operation that fixes it. It is for a valid scene that
/// would probably surprise the artist; unlike a diagnostic, it is not a warning.
struct Advice {
    std::string text;
    Operation remedy;
};

using ValuesByPath = std::vector<std::pair<std::string, Value>>;

} // namespace ember
