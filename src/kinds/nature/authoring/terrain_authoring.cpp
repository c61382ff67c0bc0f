#include "authoring/tools.h"
#include "kinds/nature/authoring/nature_authoring.h"
#include "kinds/nature/nature.h"

namespace ember::nature {
namespace {

class TerrainAuthoring : public authoring::Authoring, public authoring::ColliderSetup {
public:
    authoring::ValuesByPath colliderValues(const model::Object& object) const override {
        return sim::provides(object, sim::InfluenceType::Collider)
                   ? authoring::ValuesByPath()
                   : authoring::ValuesByPath{{"collides", true}};
    }
};

} // namespace

void registerTerrainAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<TerrainAuthoring>(terrainKind());
}

} // namespace ember::nature
