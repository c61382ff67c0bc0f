#include "kinds/flocks/authoring/flocks_authoring.h"

#include "kinds/flocks/authoring/flock_advice.h"

#include <fmt/format.h>

namespace ember {
namespace {

class FlockAuthoring : public Authoring {
public:
    Outline guide(const Moment& moment, const FrameObject& /*shown*/) const override {
        return boxOutline(moment.object.settingsAt<Flock>(moment.time).extent);
    }

    Diagnostics doubts(const Document& document, const Object& object) const override {
        return doubtsAboutFlock(document, object);
    }

    std::vector<Advice> advice(const Document& document, const Object& object) const override {
        return adviceOnFlock(registry(), document, object);
    }

    bool canUse(const Document& /*document*/, const Object& object, const Slot& reference,
                const Object& other) const override {
        const std::vector<Conduct>& stack = object.stored<Flock>().behaviours;
        for (std::size_t i = 0; i < stack.size(); ++i) {
            if (reference.path() == fmt::format("behaviours.{}.target", i))
                return suitsConduct(stack[i], other);
        }
        return true;
    }

    std::vector<Operation> operations() const override {
        return {{"Add trails", "Add an emitter that draws a ribbon behind each agent.",
                 std::bind_front(addTrailsTo, std::cref(registry())), "Drawing"}};
    }
};

} // namespace

void registerFlocksAuthoring(AuthoringRegistry& registry) {
    registry.add<FlockAuthoring>(flockKind());
}

} // namespace ember
