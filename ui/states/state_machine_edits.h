#pragma once

#include "ui/states/state_graph_layout.h"

/// Edits to a state machine object. States are identified by their index in its list.
namespace ember::ui {

/// Stores every box's position, so that adding or removing states does not move the others.
void storeBoxPositions(model::Object& object, const StateGraphLayout& graphLayout);

/// Moves a state and its descendants. Call `storeBoxPositions` first.
void moveState(model::Object& object, int state, QPointF offset);

/// Each returns the new entry's index.
int addState(model::Object& object, int parent, QPointF corner);
int addTransition(model::Object& object, int from, int to);

/// Removes a state, its descendants, and every transition to or from any of them.
void removeState(model::Object& object, int state);

/// Makes `state` the initial state of its parent, or of the machine.
void setInitialState(model::Object& object, int state);

} // namespace ember::ui
