#include "authoring/authoring.h"

namespace ember {

std::vector<std::string> Authoring::vocabulary(const Document& document, const Object& object,
                                               Named sort) const {
    const auto* sender = sort == Named::Event ? capabilityOf<PoseSimulator>(object) : nullptr;
    return sender ? sender->sentEvents(document, object) : std::vector<std::string>();
}

const Authoring& AuthoringRegistry::of(const Kind& kind) const {
    static const Authoring defaults;
    const auto found = byKind_.find(&kind);
    return found == byKind_.end() ? defaults : *found->second;
}

} // namespace ember
