#pragma once

#include "authoring/tools.h"
#include "kinds/footage/stacked.h"

namespace ember {

/// Sets the scene's resolution from the footage's first frame, and its frame rate and duration. A
/// `rate` or `seconds` of 0 leaves that setting unchanged.
Result<> fitSceneTo(Document& document, const FootagePtr& footage, double rate, double seconds);

/// Outlines a layer and its masks, and shows the masks' points as handles.
class StackedAuthoring : public Authoring, public HandleEditor {
public:
    Outline guide(const Moment& moment, const FrameObject& shown) const override;
    Diagnostics doubts(const Document& document, const Object& object) const override;
    std::vector<Control> controls(const Object& object, Ticks time) const override;
    void addControl(Object& object, const Ray& ray, double slack, Ticks time) const override;
    void removeControl(Object& object, std::size_t index) const override;

protected:
    virtual Stacked stackedAt(const Object& object, Ticks time) const = 0;
};

/// `LayerAuthoring` for a kind whose settings struct is `Own`.
template <class Own>
class StackedAuthoringOf : public StackedAuthoring {
    Stacked stackedAt(const Object& object, Ticks time) const override {
        return object.settingsAt<Own>(time);
    }
};

} // namespace ember
