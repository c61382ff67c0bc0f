#pragma once

#include "model/document.h"

/// Edits that add, remove and reorder objects. Each keeps references valid.
namespace ember::model {

using ObjectIds = std::vector<ObjectId>;

/// The objects in `ids` and all their descendants, in document order.
std::vector<ObjectPtr> withDescendants(const Document& document, const ObjectIds& ids);

/// The members of `ids` that have no ancestor in `ids`.
ObjectIds topmostObjects(const Document& document, const ObjectIds& ids);

ObjectId addObject(Document& document, const Kind& kind, const ObjectTemplate& objectTemplate);

/// Adds the template that has the role. One of the kinds must have such a template.
ObjectId addObject(Document& document, const KindRegistry& kinds, TemplateRole role);

/// Adds copies with unique ids and names. References among the originals are remapped to the
/// copies; any other reference is kept if the document has its target. Returns the topmost copies.
ObjectIds insertCopies(Document& document, const std::vector<ObjectPtr>& originals);

/// Removes the objects and their descendants, and clears references to any of them.
void removeObjects(Document& document, const ObjectIds& ids);

/// A reference from one object, or from the scene's settings, to another.
struct ObjectReference {
    ObjectId referrer;
    std::string path;
    ObjectId target;
};

/// The references to any of `objects` from outside that set.
std::vector<ObjectReference> findReferencesInto(const Document& document,
                                                const std::vector<ObjectPtr>& objects);

/// Inserts copies as above, then points each of `links` that is still empty at its target's copy.
ObjectIds insertCopies(Document& document, const std::vector<ObjectPtr>& originals,
                       const std::vector<ObjectReference>& links);

/// Moves `ids` in the document's order to just before `next`, or to the end if that is empty.
void reorderObjects(Document& document, const ObjectIds& ids, const ObjectId& next);

/// Inserts an entry with default values before `index`, or last if `index` is past the end. In all
/// three list edits, tracks and drivers move with their entries.
void insertListEntry(Object& object, const PropertyPath& list, std::size_t index = maxListLength);

/// Swaps an entry with the one before it.
void moveListEntryUp(Object& object, const PropertyPath& list, std::size_t index);

/// Removes one entry of a list with its tracks.
void removeListEntry(Object& object, const PropertyPath& list, std::size_t index);

/// Removes every driver at or inside `propertyPath`.
void removeDrivers(Object& object, const PropertyPath& propertyPath);

/// Shows or hides an object at all times: it removes the keys and any driver of its visibility.
void setConstantVisibility(Object& object, bool isVisible);

/// The key in `drivers` of a driver that sets all or part of a value, if there is one.
std::optional<std::string> findDriverOn(const Object& object, const PropertyPath& propertyPath);

} // namespace ember::model
