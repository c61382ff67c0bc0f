#include "model/kind.h"

#include "model/object.h"
#include "model/property_table.h"

namespace ember {
namespace {

Properties identityProperties() {
    using namespace table;
    return properties<Identity>(
        {
            text("name", &Identity::name)
                .section("Object")
                .lookOnly()
                .help("What the editor calls it; its id if empty."),
            reference("parent", &Identity::parent, {})
                .structural()
                .help("The object that it moves with."),
            flag("visible", &Identity::visible)
                .keyable()
                .lookOnly()
                .help("Whether it and its children are drawn. Hidden forces and colliders still "
                      "act."),
            textList("tags", &Identity::tags, "tag").help("Words that say what it is."),
        },
        Part::Identity);
}

Properties transformProperties() {
    using namespace table;
    return properties<Transform>(
        {
            vector("position", &Transform::position)
                .section("Transform")
                .unit("m")
                .keyable()
                .help("Where it is, relative to its parent."),
            vector("rotation", &Transform::rotation)
                .unit("°")
                .dragStep(0.5)
                .keyable()
                .help("Turns about X, then Y, then Z. Keys from 0 to 360 spin once."),
            quaternion("orientation", &Transform::orientation)
                .keyable()
                .help("A turn applied after the rotation. Keys take the shorter arc."),
            vector("scale", &Transform::scale).keyable().help("Stretch along its own axes."),
        },
        Part::Transform);
}

} // namespace

const Properties& commonProperties() {
    static const Properties common = [] {
        Properties all = identityProperties();
        const Properties transform = transformProperties();
        all.insert(all.end(), transform.begin(), transform.end());
        return all;
    }();
    return common;
}

const Kind* Registry::find(std::string_view key) const {
    const auto found = std::find_if(kinds_.begin(), kinds_.end(),
                                    [&](const Kind* kind) { return kind->key == key; });
    return found == kinds_.end() ? nullptr : *found;
}

std::vector<std::string> Registry::keys() const {
    std::vector<std::string> all;
    for (const Kind* kind : kinds_)
        all.push_back(kind->key);
    return all;
}

} // namespace ember
