#pragma once

#include "model/document.h"

namespace ember {

/// Is told the share of some work that is done, and returns false to cancel it.
using GoOn = std::function<bool(double share)>;

/// What an operation is given to work with.
struct Task {
    const Registry* kinds = nullptr;
    Ticks time = 0; ///< The playhead's.
    GoOn goOn = [](double) { return true; };
};

/// Something that the inspector offers to do to an object, as one edit. It runs on any thread, on a
/// copy of the document, which is thrown away if it fails or is cancelled.
struct Operation {
    std::string label;
    std::string help;
    std::function<Result<>(Document& document, const ObjectId& id, const Task& task)> apply;

    /// The section of the inspector that its button ends; with none, it follows them all.
    std::string section{};

    /// Whether it also runs when the object is the first of its sort to be imported into a scene.
    bool runsOnFirstImport = false;
};

/// What the inspector says of the selected object when the scene is valid, but the artist would
/// probably be surprised by it. Unlike a doubt, it is no problem of the scene's.
struct Advice {
    std::string text;
    Operation remedy;
};

using ValuesByPath = std::vector<std::pair<std::string, Value>>;

} // namespace ember
