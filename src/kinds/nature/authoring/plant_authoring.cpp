#include "kinds/nature/authoring/nature_authoring.h"
#include "kinds/nature/nature.h"
#include "kinds/nature/plant.h"

#include <fmt/format.h>

namespace ember {
namespace {

class PlantAuthoring : public Authoring {
public:
    Diagnostics doubts(const Document& document, const Object& object) const override {
        const auto& plant = object.stored<Plant>();
        const int reached = sprout(plant, plantSeed(document, object))->generations;
        if (reached == plant.generations)
            return {};
        return {{"generations",
                 fmt::format("growth stops at {}, since the next generation would pass the limit "
                             "of {} symbols or {} stems, leaves and petals, or take too long",
                             reached, Derivation::mostModules, Derivation::mostDrawn)}};
    }
};

} // namespace

void registerPlantAuthoring(AuthoringRegistry& registry) {
    registry.add<PlantAuthoring>(plantKind());
}

} // namespace ember
