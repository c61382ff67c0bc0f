#include "model/document.h"

#include <algorithm>

namespace ember::model {

Document::Document()
    : scene_(std::make_shared<const Object>(sceneId, sceneKind())),
      index_(std::make_shared<const Index>()), assets_(std::make_shared<const Assets>()) {}

void Document::setObjects(std::vector<ObjectPtr> objects) {
    objects_ = std::move(objects);
    auto index = std::make_shared<Index>();
    for (std::size_t i = 0; i < objects_.size(); ++i)
        index->emplace(objects_[i]->id, i);
    index_ = std::move(index);
}

const Object* Document::find(const ObjectId& id) const {
    return id == sceneId || index_->contains(id) ? &at(id) : nullptr;
}

const ObjectPtr& Document::pointerTo(const ObjectId& id) const {
    return id == sceneId ? scene_ : objects_[indexOf(id)];
}

bool Document::isInSubtree(const ObjectId& id, const ObjectId& ancestor) const {
    for (const Object* object = findReferenced(id); object; object = parentOf(*object)) {
        if (object->id == ancestor)
            return true;
    }
    return false;
}

const Object* Document::isolationRootOf(const Object& object) const {
    const Object* ancestor = &object;
    while (ancestor && !ancestor->identity.isolated)
        ancestor = parentOf(*ancestor);
    return ancestor;
}

void Document::modify(const ObjectId& id, const std::function<void(Object&)>& change) {
    ObjectPtr& stored = id == sceneId ? scene_ : objects_[indexOf(id)];
    auto copy = std::make_shared<Object>(*stored);
    change(*copy);
    if (*copy != *stored)
        stored = std::move(copy);
}

void Document::replace(Object object) {
    ObjectPtr& stored = object.id == sceneId ? scene_ : objects_[indexOf(object.id)];
    stored = std::make_shared<const Object>(std::move(object));
}

Document::Mode Document::mode() const {
    if (simulatedPoses_ || host_)
        return Mode::Posed;
    if (loop_)
        return Mode::Looped;
    return resolution_ ? Mode::Resolved : Mode::Saved;
}

Document Document::looped(const std::optional<Loop>& loop) const {
    Document derived = *this;
    derived.loop_ = loop;
    return derived;
}

Document Document::posed(std::shared_ptr<const sim::SimulatedPoses> poses) const {
    Document derived = *this;
    derived.simulatedPoses_ = std::move(poses);
    return derived;
}

Rate Document::stepRate() const {
    const double perSecond = settings().stepRate;
    return loop_ ? Rate::fromCount(loop_->wholeCyclesFor(1 / perSecond), loop_->period.length())
                 : Rate(perSecond);
}

bool Document::operator==(const Document& other) const {
    const auto same = [](const ObjectPtr& a, const ObjectPtr& b) { return a == b || *a == *b; };
    return same(scene_, other.scene_) &&
           std::equal(objects_.begin(), objects_.end(), other.objects_.begin(),
                      other.objects_.end(), same);
}

} // namespace ember::model
