#include "kinds/basics/basics.h"

#include "model/parameters.h"

namespace ember::basics {
namespace {

struct Group {
    model::Parameters parameters;
};

} // namespace

const model::Kind& groupKind() {
    static const model::Kind kind =
        model::makeKind<Group>("group", "Holds other objects and moves them together.",
                               model::table::properties<Group>(
                                   {model::parametersProperty(&Group::parameters)
                                        .help("Named numbers, colours and triggers that drivers in "
                                              "the group read, and that its instances can set.")}))
            .withTemplates({{"Group", "group", Group{}}})
            .withTemplateRole(model::TemplateRole::Group);
    return kind;
}

} // namespace ember::basics
