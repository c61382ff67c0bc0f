#include "kinds/characters/characters.h"

#include "ai/machine.h"
#include "kinds/characters/machine_properties.h"

#include <fmt/format.h>

#include <set>

namespace ember {
namespace {

Machine startingMachine() {
    Machine machine;
    machine.states = {{"idle"}};
    return machine;
}

} // namespace

const Kind& machineKind() {
    static const Kind kind =
        makeKind<Machine>("machine",
                          "A state machine that controls characters. Edit its states and "
                          "transitions in the States panel.",
                          machineProperties())
            .withRoles({ObjectRole::StateMachine})
            .withoutPlace()
            .offering({{"State machine", "machine", startingMachine()}}, "Characters")
            .meeting(Need::Machine);
    return kind;
}

} // namespace ember
