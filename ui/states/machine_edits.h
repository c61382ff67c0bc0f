#pragma once

#include "ui/states/state_diagram.h"

/// Edits to a state machine's object. States are known by their places in its list.
namespace ember {

/// Gives every box a spot, so that it stays where it is whatever is added or removed.
void pinBoxes(Object& object, const StateDiagram& diagram);

/// With all that is inside it. The boxes must be pinned.
void moveState(Object& object, int state, QPointF shift);

/// These return the new entry's place; nothing if the list is full.
std::optional<int> addState(Object& object, int parent, QPointF corner);
std::optional<int> addTransition(Object& object, int from, int to);

/// With all that is inside it, and the transitions to and from any of them.
void removeState(Object& object, int state);

/// Makes it the one that its parent, or the machine, begins in.
void makeInitial(Object& object, int state);

} // namespace ember
