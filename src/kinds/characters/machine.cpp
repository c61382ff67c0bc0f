#include "kinds/characters/characters.h"

#include "ai/state_machine.h"
#include "kinds/characters/machine_properties.h"

#include <fmt/format.h>

#include <set>

namespace ember::characters {
namespace {

ai::StateMachine defaultStateMachine() {
    ai::StateMachine machine;
    machine.states = {{"idle"}};
    return machine;
}

} // namespace

const model::Kind& machineKind() {
    static const model::Kind kind =
        model::makeKind<ai::StateMachine>(
            "machine",
            "A state machine that controls characters or flocks. Edit its states and "
            "transitions in the States panel.",
            machineProperties())
            .withRoles({model::ObjectRole::StateMachine})
            .withoutTransform()
            .withTemplates({{"State machine", "machine", defaultStateMachine()}}, "Characters")
            .withTemplateRole(model::TemplateRole::StateMachine);
    return kind;
}

} // namespace ember::characters
