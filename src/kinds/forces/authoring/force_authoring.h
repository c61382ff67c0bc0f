#pragma once

#include "authoring/tools.h"
#include "kinds/forces/force.h"

namespace ember {

/// The volume that a force is limited to, and the inner edge of its soft border.
Outline falloffOutline(const Falloff& falloff);

/// Draws a force's gizmo and its falloff, and gives it handles. `Settings` derives from `Force`.
template <class Settings>
class ForceAuthoring : public Authoring, public HandleEditor {
public:
    Outline guide(const Moment& moment, const FrameObject& /*shown*/) const override {
        const auto settings = moment.object.settingsAt<Settings>(moment.time);
        Outline lines = gizmo(settings, moment);
        append(lines, falloffOutline(settings.falloff));
        return lines;
    }

    std::vector<Control> controls(const Object& object, Ticks time) const override {
        const auto settings = object.settingsAt<Settings>(time);
        std::vector<Control> all = handles(settings);
        if (!settings.isEverywhere())
            all.push_back({"falloff.radii", settings.falloff.radii});
        return all;
    }

protected:
    /// The gizmo and the handles are in the object's local space.
    virtual Outline gizmo(const Settings& settings, const Moment& moment) const = 0;
    virtual std::vector<Control> handles(const Settings& /*settings*/) const { return {}; }
};

} // namespace ember
