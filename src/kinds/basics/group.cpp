#include "kinds/basics/basics.h"

namespace ember::basics {
namespace {

struct Group {};

} // namespace

const model::Kind& groupKind() {
    static const model::Kind kind =
        model::makeKind<Group>("group", "Holds other objects and moves them together.", {})
            .withTemplates({{"Group", "group", Group{}}})
            .withTemplateRole(model::TemplateRole::Group);
    return kind;
}

} // namespace ember::basics
