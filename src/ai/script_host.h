#pragma once

#include "ai/scene_references.h"

namespace ember::ai {

/// The object or agent that runs a script, and the script's access to the scene.
struct ScriptHost {
    const sim::Step& step;
    const TargetLookup& targetLookup;
    Target self;
    std::uint64_t seed;
    std::function<bool(const std::string& event)> heard;
    std::function<void(const std::string& event)> send;
    std::vector<sim::Event>& raised;

    /// The numbers and functions that every script has. The host must outlive the environment.
    scripting::ScriptEnvironment makeEnvironment() const;

    /// The nearest target with this id or tag. Throws `ScriptArgumentError` if no object has it.
    std::optional<Target> findNearest(const std::string& name) const;
};

} // namespace ember::ai
