#pragma once

#include "authoring/tools.h"
#include "kinds/forces/force.h"

namespace ember::forces {

/// The volume that a force is limited to, and the inner edge of its soft border.
geometry::Polylines falloffWireframe(const sim::Falloff& falloff);

/// Draws a force's gizmo and its falloff, and gives it handles. `Settings` derives from `Force`.
template <class Settings>
class ForceAuthoring : public authoring::Authoring, public authoring::HandleEditor {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        const auto settings = context.object.settingsAt<Settings>(context.time);
        geometry::Polylines lines = forceGuide(settings, context);
        geometry::appendPolylines(lines, falloffWireframe(settings.falloff));
        return lines;
    }

    std::vector<authoring::Handle> handles(const model::Object& object, Ticks time) const override {
        const auto settings = object.settingsAt<Settings>(time);
        std::vector<authoring::Handle> all = forceHandles(settings);
        if (!settings.isEverywhere())
            all.push_back({"falloff.radii", settings.falloff.radii});
        return all;
    }

protected:
    /// The gizmo and the handles are in the object's local space.
    virtual geometry::Polylines forceGuide(const Settings& settings,
                                           const sim::EvalContext& context) const = 0;
    virtual std::vector<authoring::Handle> forceHandles(const Settings& /*settings*/) const {
        return {};
    }
};

} // namespace ember::forces
