#include "authoring/tools.h"
#include "kinds/nature/authoring/nature_authoring.h"
#include "kinds/nature/nature.h"

namespace ember {
namespace {

class TerrainAuthoring : public Authoring, public ColliderSetup {
public:
    ValuesByPath toCollide(const Object& object) const override {
        return provides(object, Influence::Collider) ? ValuesByPath()
                                                     : ValuesByPath{{"collides", true}};
    }
};

} // namespace

void registerTerrainAuthoring(AuthoringRegistry& registry) {
    registry.add<TerrainAuthoring>(terrainKind());
}

} // namespace ember
