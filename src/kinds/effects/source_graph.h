#pragma once

#include "kinds/effects/effect.h"
#include "model/validation.h"

namespace ember::effects {

/// How deep instances may nest. An instance of a source that has no instances has a depth of 1.
constexpr int maxEffectNesting = 8;

/// Where a source is: a group of a scene, or a whole scene if the id is `model::sceneId`.
struct SourceLocation {
    model::DocumentPtr library;
    model::ObjectId root;

    bool operator==(const SourceLocation&) const = default;
    bool operator<(const SourceLocation& other) const {
        return std::tie(library, root) < std::tie(other.library, other.root);
    }
};

/// Finds the source of `instance`, whose groups and files are those of `library`.
Result<SourceLocation> locateSource(const model::DocumentPtr& library,
                                    const model::Object& instance);

/// Checks sources for cycles and against the limits, before any is compiled.
class SourceGraph {
public:
    /// How many objects an instance plays, including nested ones. On failure, the message names the
    /// chain of sources.
    Result<std::size_t> check(const model::DocumentPtr& library, const model::Object& instance);

private:
    struct Expansion {
        std::size_t objects = 0;
        double speed = 1; ///< The largest product of nested instances' speeds.
        std::vector<std::string>
            deepest{}; ///< The longest chain of sources, starting with this one.
    };

    Result<Expansion> expand(const SourceLocation& source, const std::string& name);

    std::vector<std::pair<SourceLocation, std::string>> chain_;
    std::map<SourceLocation, Expansion> known_;
};

} // namespace ember::effects
