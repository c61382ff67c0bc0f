#pragma once

#include "ui/states/state_diagram.h"

/// Edits to a state machine object. States are identified by their index in its list.
namespace ember {

/// Stores every box's position, so that adding or removing states does not move the others.
void pinBoxes(Object& object, const StateDiagram& diagram);

/// Moves a state and its descendants. Call `storeBoxPositions` first.
void moveState(Object& object, int state, QPointF shift);

/// Each returns the new entry's index, or nothing if the list is full.
std::optional<int> addState(Object& object, int parent, QPointF corner);
std::optional<int> addTransition(Object& object, int from, int to);

/// Removes a state, its descendants, and every transition to or from any of them.
void removeState(Object& object, int state);

/// Makes `state` the initial state of its parent, or of the machine.
void makeInitial(Object& object, int state);

} // namespace ember
