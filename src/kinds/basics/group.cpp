#include "kinds/basics/basics.h"

namespace ember {
namespace {

struct Group {};

} // namespace

const Kind& groupKind() {
    static const Kind kind =
        makeKind<Group>("group", "Holds other objects and moves them together.", {})
            .offering({{"Group", "group", Group{}}})
            .meeting(Need::Group);
    return kind;
}

} // namespace ember
