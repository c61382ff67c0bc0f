#pragma once

#include "core/result.h"
#include "sim/compiled_scene.h"
#include "sim/scene_timing.h"

#include <list>
#include <mutex>

namespace ember::runtime {

/// What a game has changed in one instance of an effect.
struct EffectOverrides {
    std::map<std::string, model::Parameter> parameters;
    std::map<std::string, std::vector<Ticks>> firings; ///< By trigger.
    bool stageCollides = true;

    bool operator==(const EffectOverrides&) const = default;
};

/// An effect with one set of overrides, ready to play.
struct CompiledEffect {
    sim::CompiledScenePtr scene;
    sim::SceneTiming timing;
    std::set<model::ObjectId> stage; ///< The objects that are tagged so, and their descendants.
    bool hasAgents = false;
};

/// A scene that a game plays any number of times. It is thread-safe.
class Effect {
public:
    /// `document` must have its assets, and not be resolved.
    explicit Effect(model::DocumentPtr document);

    const model::Document& document() const { return *document_; }
    const model::Parameters& parameters() const { return parameters_; }

    /// Fails if there is no parameter with that name and type.
    Result<model::Parameter> findParameter(const std::string& name,
                                           model::Parameter::Type type) const;

    /// Whether a parameter may drive a simulated property that cannot be keyed, so that a playing
    /// instance must restart to take a new value.
    bool needsRestartFor(const std::string& parameter) const {
        return fixedParameters_.contains(parameter);
    }

    /// Instances with the same overrides share a recent result.
    std::shared_ptr<const CompiledEffect> compile(const EffectOverrides& overrides) const;

private:
    model::DocumentPtr document_;
    model::Parameters parameters_;
    std::set<std::string> fixedParameters_;

    mutable std::mutex mutex_;
    mutable std::list<std::pair<EffectOverrides, std::shared_ptr<const CompiledEffect>>> recent_;
};

} // namespace ember::runtime
