#include "model/document.h"

#include <algorithm>

namespace ember {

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

const Object& Document::at(const ObjectId& id) const {
    return id == sceneId ? *scene_ : *objects_[indexOf(id)];
}

bool Document::isWithin(const ObjectId& id, const ObjectId& ancestor) const {
    for (const Object* object = follow(id); object; object = parentOf(*object)) {
        if (object->id == ancestor)
            return true;
    }
    return false;
}

const Object* Document::isolationOf(const Object& object) const {
    const Object* above = &object;
    while (above && !above->identity.isolated)
        above = parentOf(*above);
    return above;
}

void Document::modify(const ObjectId& id, const std::function<void(Object&)>& change) {
    ObjectPtr& held = id == sceneId ? scene_ : objects_[indexOf(id)];
    auto copy = std::make_shared<Object>(*held);
    change(*copy);
    if (*copy != *held)
        held = std::move(copy);
}

Document::Mode Document::mode() const {
    if (performances_ || inputs_)
        return Mode::Posed;
    return loop_ ? Mode::Looped : Mode::Saved;
}

Document Document::looped(const Loop& loop) const {
    Document derived = *this;
    derived.loop_ = loop;
    return derived;
}

Document Document::posed(std::shared_ptr<const Performances> all) const {
    Document derived = *this;
    derived.performances_ = std::move(all);
    return derived;
}

Document Document::withInputs(std::shared_ptr<const AppliedInputs> inputs) const {
    Document derived = *this;
    derived.inputs_ = std::move(inputs);
    return derived;
}

Rate Document::steps() const {
    const double perSecond = settings().stepRate;
    return loop_ ? Rate::filling(loop_->cyclesOf(1 / perSecond), loop_->lap.length())
                 : Rate(perSecond);
}

bool Document::operator==(const Document& other) const {
    const auto same = [](const ObjectPtr& a, const ObjectPtr& b) { return a == b || *a == *b; };
    return same(scene_, other.scene_) &&
           std::equal(objects_.begin(), objects_.end(), other.objects_.begin(),
                      other.objects_.end(), same);
}

} // namespace ember
