#include "authoring/tools.h"
#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/basics/basics.h"
#include "kinds/basics/shape.h"

namespace ember {
namespace {

class ShapeAuthoring : public Authoring, public ColliderSetup {
public:
    ValuesByPath toCollide(const Object& object) const override {
        return object.stored<Shape>().collides ? ValuesByPath() : ValuesByPath{{"collides", true}};
    }

    Diagnostics doubts(const Document& document, const Object& object) const override {
        for (const Morph& entry : object.stored<Shape>().morphs) {
            const Object* target = document.follow(entry.target);
            if (target && !isPrimitive(target->stored<Shape>()))
                return {
                    {"morphs", "a capsule or a mesh cannot be a morph target, so it is ignored"}};
        }
        return {};
    }
};

} // namespace

void registerShapeAuthoring(AuthoringRegistry& registry) {
    registry.add<ShapeAuthoring>(shapeKind());
}

} // namespace ember
