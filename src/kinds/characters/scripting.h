#pragma once

#include "kinds/characters/lookout.h"

namespace ember {

/// Whoever runs a script, and what that can do to the scene.
struct ScriptHost {
    const Step& step;
    const Lookout& lookout;
    Target self;
    std::uint64_t seed;
    std::function<bool(const std::string& event)> heard;
    std::function<void(const std::string& event)> send;
    std::vector<Event>& raised;

    /// With the numbers and functions that every script has. The host must outlive it.
    ScriptRun run() const;

    /// The nearest with an id or a tag. It throws `ScriptMisuse` if there is no such object.
    std::optional<Target> nearest(const std::string& name) const;
};

} // namespace ember
