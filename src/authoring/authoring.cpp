#include "authoring/authoring.h"

namespace ember::authoring {

std::vector<std::string> Authoring::declaredNames(const model::Document& document,
                                                  const model::Object& object,
                                                  model::NameCategory category) const {
    const auto* sender = category == model::NameCategory::Event
                             ? sim::capabilityOf<sim::EventSender>(object)
                             : nullptr;
    return sender ? sender->sendableEventNames(document, object) : std::vector<std::string>();
}

const Authoring& AuthoringRegistry::of(const model::Kind& kind) const {
    static const Authoring defaults;
    const auto found = byKind_.find(&kind);
    return found == byKind_.end() ? defaults : *found->second;
}

} // namespace ember::authoring
