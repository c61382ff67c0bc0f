#include "kinds/nature/authoring/nature_authoring.h"
#include "kinds/nature/nature.h"
#include "kinds/nature/plant.h"

#include <fmt/format.h>

namespace ember::nature {
namespace {

class PlantAuthoring : public authoring::Authoring {
public:
    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        const auto& plant = object.stored<Plant>();
        const int reached = growPlant(plant, plantSeed(document, object))->generations;
        if (reached == plant.generations)
            return {};
        return {{"generations",
                 fmt::format("growth stops at {}, since the next generation would pass the limit "
                             "of {} symbols or {} stems, leaves and petals, or take too long",
                             reached, procedural::Derivation::maxModules,
                             procedural::Derivation::maxDrawnParts)}};
    }
};

} // namespace

void registerPlantAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<PlantAuthoring>(plantKind());
}

} // namespace ember::nature
