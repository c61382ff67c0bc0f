#pragma once

#include "authoring/tools.h"
#include "kinds/footage/layer_settings.h"

namespace ember::footage {

/// Sets the scene's resolution from the footage's first frame, and its frame rate and duration. A
/// `rate` or `seconds` of 0 leaves that setting unchanged.
Result<> fitSceneToFootage(model::Document& document, const image::FootagePtr& footage, double rate,
                           double seconds);

/// Outlines a layer and its masks, and shows the masks' points as handles.
class LayerAuthoring : public authoring::Authoring, public authoring::HandleEditor {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& frameObject) const override;
    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override;
    std::vector<authoring::Handle> handles(const model::Object& object, Ticks time) const override;
    void addHandle(model::Object& object, const geometry::Ray& ray, double tolerance,
                   Ticks time) const override;
    void removeHandle(model::Object& object, std::size_t index) const override;

protected:
    virtual LayerSettings layerSettingsAt(const model::Object& object, Ticks time) const = 0;
};

/// `LayerAuthoring` for a kind whose settings struct is `Own`.
template <class Own>
class LayerAuthoringOf : public LayerAuthoring {
    LayerSettings layerSettingsAt(const model::Object& object, Ticks time) const override {
        return object.settingsAt<Own>(time);
    }
};

} // namespace ember::footage
