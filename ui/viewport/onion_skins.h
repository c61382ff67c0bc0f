#pragma once

#include "sim/seekable_simulation.h"
#include "ui/session/session.h"

namespace ember::ui {

/// Translucent copies of the moving shapes and the characters in the selection, or in the whole
/// scene if nothing is selected. They are tinted blue before the playhead and orange after it.
class OnionSkins {
public:
    explicit OnionSkins(const Session& session) : session_(session) {}

    std::vector<sim::Surface> surfacesAt(Ticks time);

private:
    /// A pose depends on a state, so characters are simulated apart, with only what affects them.
    void addCharacters(const model::ObjectIds& ids, Ticks time, std::vector<sim::Surface>& skins);

    const Session& session_;
    std::optional<sim::SeekableSimulation> simulation_;

    /// What `simulation_` was made from.
    model::DocumentPtr document_;
    model::ObjectIds characters_;
};

} // namespace ember::ui
