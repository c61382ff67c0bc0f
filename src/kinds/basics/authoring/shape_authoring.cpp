#include "authoring/tools.h"
#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/basics/basics.h"
#include "kinds/basics/shape.h"

namespace ember::basics {
namespace {

class ShapeAuthoring : public authoring::Authoring, public authoring::ColliderSetup {
public:
    authoring::ValuesByPath colliderValues(const model::Object& object) const override {
        return object.stored<Shape>().collides ? authoring::ValuesByPath()
                                               : authoring::ValuesByPath{{"collides", true}};
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        for (const ShapeMorph& entry : object.stored<Shape>().morphs) {
            const model::Object* target = document.findReferenced(entry.target);
            if (target &&
                (&target->kind() != &shapeKind() || !isPrimitive(target->stored<Shape>())))
                return {
                    {"morphs", "only a primitive can be a morph target, so this one is ignored"}};
        }
        return {};
    }
};

} // namespace

void registerShapeAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<ShapeAuthoring>(shapeKind());
}

} // namespace ember::basics
