#pragma once

#include "model/document.h"
#include "sim/view.h"

namespace ember::authoring {

/// Is called with the fraction of the work that is done, and returns false to cancel it.
using ProgressCallback = std::function<bool(double fraction)>;

/// A sprite sheet that has been written.
struct RenderedSheet {
    std::string path;  ///< Absolute. Its passes lie beside it.
    sim::View view;    ///< What each of its cells shows.
    FrameRange frames; ///< After any trimming.
};

/// Exports a sheet into the scene's folder. `settings.output` is a name with no folder or
/// extension, to which a number is added if it is taken.
using SheetRenderer =
    std::function<Result<RenderedSheet>(model::DocumentPtr document, model::ExportSettings settings,
                                        const ProgressCallback& onProgress)>;

/// The inputs of an operation, apart from the document and the object.
struct OperationContext {
    const model::KindRegistry* kinds = nullptr;
    Ticks time = 0; ///< The playhead's time.
    ProgressCallback onProgress = [](double) { return true; };
    SheetRenderer renderSheet{}; ///< Empty where files cannot be written.
};

/// An edit that the inspector offers as a button. It runs on any thread, on a copy of the document,
/// which is discarded if the operation fails or is cancelled.
struct Operation {
    std::string label;
    std::string help;
    std::function<Result<>(model::Document& document, const model::ObjectId& id,
                           const OperationContext& context)>
        apply;

    /// The inspector section that ends with its button. If empty, the button follows all sections.
    std::string section{};

    /// Whether it also runs when the object is the first of its kind to be imported into a scene.
    bool runsOnFirstImport = false;
};

/// A hint about the selected object, with an operation that fixes it. It is for a valid scene that
/// would probably surprise the artist; unlike a diagnostic, it is not a warning.
struct QuickFix {
    std::string text;
    Operation operation;
};

using ValuesByPath = std::vector<std::pair<std::string, model::Value>>;

} // namespace ember::authoring
