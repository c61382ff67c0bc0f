#include "model/document.h"

#include <algorithm>

#include "core/borrow.h"

namespace ember::model {

Document::Document()
    : scene_(std::make_shared<const Object>(sceneId, sceneKind())),
      objects_(std::make_shared<std::vector<ObjectPtr>>()), index_(std::make_shared<const Index>()),
      assets_(std::make_shared<const Assets>()), stepRate_(computeStepRate()) {}

void Document::setObjects(std::vector<ObjectPtr> objects) {
    objects_ = std::make_shared<std::vector<ObjectPtr>>(std::move(objects));
    auto index = std::make_shared<Index>();
    for (std::size_t i = 0; i < objects_->size(); ++i)
        index->emplace((*objects_)[i]->id, i);
    index_ = std::move(index);
}

const Object* Document::find(const ObjectId& id) const {
    if (id == sceneId)
        return scene_.get();
    const auto found = index_->find(id);
    return found == index_->end() ? nullptr : objects()[found->second].get();
}

const ObjectPtr& Document::pointerTo(const ObjectId& id) const {
    return id == sceneId ? scene_ : objects()[indexOf(id)];
}

void Document::store(ObjectPtr object) {
    if (object->id == sceneId) {
        scene_ = std::move(object);
        stepRate_ = computeStepRate();
        return;
    }
    if (objects_.use_count() != 1)
        objects_ = std::make_shared<std::vector<ObjectPtr>>(*objects_);
    const std::size_t index = indexOf(object->id);
    (*objects_)[index] = std::move(object);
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
    auto copy = std::make_shared<Object>(at(id));
    change(*copy);
    if (*copy != at(id))
        store(std::move(copy));
}

void Document::replace(Object object) {
    store(std::make_shared<const Object>(std::move(object)));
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
    derived.stepRate_ = derived.computeStepRate();
    return derived;
}

Document Document::posed(std::shared_ptr<const sim::SimulatedPoses> poses) const {
    Document derived = *this;
    derived.simulatedPoses_ = std::move(poses);
    return derived;
}

Document::Document(const Document& owner, Borrowing /*tag*/)
    : scene_(borrow(*owner.scene_)), objects_(borrow(*owner.objects_)),
      index_(borrow(*owner.index_)), assets_(borrow(*owner.assets_)), loop_(owner.loop_),
      simulatedPoses_(owner.simulatedPoses_),
      resolution_(owner.resolution_ ? borrow(*owner.resolution_) : nullptr), seed_(owner.seed_),
      stepRate_(owner.stepRate_) {}

Document Document::borrowedFor(const sim::SceneHost& host) const {
    Document copy(*this, Borrowing());
    copy.host_ = borrow(host);
    return copy;
}

Rate Document::computeStepRate() const {
    const double perSecond = settings().stepRate;
    return loop_ ? Rate::fromCount(loop_->wholeCyclesFor(1 / perSecond), loop_->period.length())
                 : Rate(perSecond);
}

bool Document::operator==(const Document& other) const {
    const auto same = [](const ObjectPtr& a, const ObjectPtr& b) { return a == b || *a == *b; };
    return same(scene_, other.scene_) && std::ranges::equal(objects(), other.objects(), same);
}

} // namespace ember::model
