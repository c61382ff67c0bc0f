#pragma once

#include "tests/support/scenes.h"

namespace ember::test {

/// A source that uses its own gravity, field, collider, sub-emitter, trail and light.
inline const std::string sparkSource =
    R"lua({"id": "src", "kind": "group", "visible": false, "parameters": {"Fire": false, "Power": 1}},
    {"id": "e", "kind": "emitter", "parent": "src", "position": [0.5, 1, 0], "rate": 40, "lifetime": 1.5, "spread": 60, "speed": {"min": 1, "max": 3},
     "color": [1, 0, 0, 1], "trail": "wake", "spawns": [{"on": "collision", "emitter": "pop"}], "drivers": {"rate": "value * param('Power')"}},
    {"id": "pop", "kind": "emitter", "parent": "src", "trigger_only": true, "marker": "Fire", "lifetime": 0.4, "bursts": [{"count": 3}]},
    {"id": "g", "kind": "gravity", "parent": "src"}, {"id": "t", "kind": "turbulence", "parent": "src"},
    {"id": "pad", "kind": "shape", "parent": "src", "shape": "plane", "extent": [9, 0, 9], "collides": true},
    {"id": "glow", "kind": "light", "parent": "src", "position": [0, 2, 0], "intensity": 3})lua";

/// One particle that leaves the origin along X at 1 m/s, and lives for a second.
inline const std::string bulletSource = R"({"id": "src", "kind": "group", "visible": false},
    {"id": "e", "kind": "emitter", "parent": "src", "direction": [1, 0, 0], "lifetime": 1, "bursts": [{"count": 1}]})";

/// A scene in which the instance "fx" plays the source "src".
inline model::DocumentPtr instanceOf(const std::string& source, const std::string& fields,
                                     const std::string& others = {},
                                     const std::string& settings = {}) {
    return scene(source + R"(, {"id": "fx", "kind": "effect", "source": "src")" +
                     (fields.empty() ? "" : ", " + fields) + "}" +
                     (others.empty() ? "" : ", " + others),
                 settings);
}

} // namespace ember::test
