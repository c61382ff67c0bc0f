#pragma once

#include "kinds/titles/extrusion.h"
#include "sim/behaviour.h"
#include "sim/capabilities.h"

namespace ember::titles {

/// The letters of a text, or the regions of a drawing, at rest in the object's space.
struct ExtrudedParts {
    std::vector<geometry::MeshPtr> meshes;
    std::vector<glm::vec4> colors; ///< Linear light.

    /// Gives the meshes UVs that lay one image over them all, as seen from the front.
    ExtrudedParts(std::vector<geometry::Mesh> parts, std::vector<glm::vec4> partColors);
};

using ExtrudedPartsPtr = std::shared_ptr<const ExtrudedParts>;

/// Draws each part as a surface of its own. To other objects, they are one mesh.
class ExtrusionBehaviour : public sim::Behaviour,
                           public sim::InfluenceProvider,
                           public sim::SurfaceProvider {
public:
    virtual const Extrusion& storedSettings(const model::Object& object) const = 0;

    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override;
    sim::Surface surface(const sim::EvalContext& context) const override;
    bool provides(const model::Object& object, sim::InfluenceType influence) const override;
    bool canReach(const model::Document& document, const model::Object& provider,
                  const model::Object& receiver) const override;
    void addInfluences(const model::Document& document, const model::Object& object,
                       Interval interval, sim::Influences& influences) const override;

protected:
    virtual Extrusion settingsAt(const model::Object& object, Ticks time) const = 0;
    virtual ExtrudedPartsPtr partsAt(const sim::EvalContext& context) const = 0;

private:
    struct PartPose {
        glm::dmat4 matrix{1};
        double opacity = 1;
    };

    std::vector<PartPose> poseParts(const sim::EvalContext& context,
                                    const ExtrudedParts& parts) const;
};

/// `Build` makes the parts from the kind's settings.
template <class Settings, ExtrudedPartsPtr (*Build)(const Settings&, const model::Assets&)>
class ExtrusionBehaviourOf : public ExtrusionBehaviour {
    const Extrusion& storedSettings(const model::Object& object) const override {
        return object.stored<Settings>();
    }
    Extrusion settingsAt(const model::Object& object, Ticks time) const override {
        return object.settingsAt<Settings>(time);
    }
    ExtrudedPartsPtr partsAt(const sim::EvalContext& context) const override {
        return Build(context.object.settingsAt<Settings>(context.time), context.document.assets());
    }
};

} // namespace ember::titles
