#pragma once

#include "model/document.h"

#include <set>

namespace ember::effects {

/// The part of a scene that an instance plays, as a document of its own.
struct SourceContent {
    model::Document document;

    /// The objects that appear in the frame. The others are there for these to refer to.
    std::set<model::ObjectId> shown;

    /// The objects whose parameters an instance can set.
    std::vector<model::ObjectId> parameterOwners;

    /// The point of the source that lies at the instance's origin.
    glm::dvec3 origin{0};
};

/// A group with its descendants, and the emitters outside it that they fire.
SourceContent extractGroup(const model::Document& library, const model::ObjectId& group);

/// A scene without its cameras, its 2D objects and its stage. A force or collider of the stage
/// still acts, unless one of its kind is among `outerKinds`, since two gravities would add up.
SourceContent extractScene(const model::Document& scene,
                           const std::set<const model::Kind*>& outerKinds);

} // namespace ember::effects
