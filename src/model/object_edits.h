#pragma once

#include "model/document.h"

/// Edits to which objects a document has. Each keeps references whole.
namespace ember {

using ObjectIds = std::vector<ObjectId>;

/// `ids` and everything under them, in document order.
std::vector<ObjectPtr> withDescendants(const Document& document, const ObjectIds& ids);

/// Those of `ids` that lie under no other of them.
ObjectIds topmost(const Document& document, const ObjectIds& ids);

ObjectId addObject(Document& document, const Kind& kind, const Starter& starter);

/// One of the kinds must meet the need.
ObjectId addObject(Document& document, const Registry& kinds, Need need);

/// Adds copies under fresh ids and names. References among them follow the copies; a reference to
/// anything else stays if the document has such an object. Returns the topmost copies.
ObjectIds insertCopies(Document& document, const std::vector<ObjectPtr>& originals);

/// Removes their descendants too, and clears references to any of them.
void removeObjects(Document& document, const ObjectIds& ids);

/// A reference from one object, or from the scene's settings, to another.
struct Link {
    ObjectId holder;
    std::string path;
    ObjectId target;
};

/// The references that lead to any of `objects` from outside them.
std::vector<Link> linksInto(const Document& document, const std::vector<ObjectPtr>& objects);

/// As `insertCopies`. Each of `links` that is still empty is led to its target's copy.
ObjectIds insertCopies(Document& document, const std::vector<ObjectPtr>& originals,
                       const std::vector<Link>& links);

/// Moves `ids` in the document's order to just before `next`, or to the end if that is empty.
void reorder(Document& document, const ObjectIds& ids, const ObjectId& next);

/// Adds an entry with default values before `index`, or last if that is past the end. False if
/// the list is full. Here and below, the tracks of later entries move with them.
bool insertListEntry(Object& object, const Slot& list, std::size_t index = longestList);

/// Swaps an entry with the one before it.
void raiseListEntry(Object& object, const Slot& list, std::size_t index);

/// Removes one entry of a list with its tracks.
void removeListEntry(Object& object, const Slot& list, std::size_t index);

} // namespace ember
