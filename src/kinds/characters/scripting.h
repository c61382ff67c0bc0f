#pragma once

#include "kinds/characters/lookout.h"

namespace ember {

/// The object or actor that runs a script, and the script's access to the scene.
struct ScriptHost {
    const Step& step;
    const Lookout& lookout;
    Target self;
    std::uint64_t seed;
    std::function<bool(const std::string& event)> heard;
    std::function<void(const std::string& event)> send;
    std::vector<Event>& raised;

    /// The numbers and functions that every script has. The host must outlive the environment.
    ScriptRun run() const;

    /// The nearest target with this id or tag. Throws `ScriptArgumentError` if no object has it.
    std::optional<Target> nearest(const std::string& name) const;
};

} // namespace ember
