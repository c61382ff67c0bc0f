#pragma once

#include "model/property.h"

#include <any>
#include <memory>

namespace ember {

/// How a kind is simulated; see `sim/behaviour.h`. The model only stores it.
class Behaviour;

/// A purpose for which the editor or a quick fix can add an object without knowing its kind.
enum class Need { None, Weight, Floor, Footage, Photographs, SceneLayer, Machine, Group };

/// An entry of the Add menu. Its settings are chosen to look good, whereas a file's defaults are
/// neutral.
struct Starter {
    std::string label;
    std::string icon;
    std::any settings;
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    Need meets = Need::None;
};

/// A type of object: a settings struct, the table that describes it, and its behaviour.
struct Kind {
    std::string key; ///< The name used in files.
    std::string help;
    Properties properties; ///< The common properties, then the kind's own.
    std::vector<Starter> starters;
    std::vector<ObjectRole> roles;
    std::string family;   ///< The Add submenu that lists its templates, if any.
    bool isFlat = false;  ///< It lies in image space, which is 1 unit high, and not in the world.
    bool hasPlace = true; ///< False if the transform has no effect, as for a state machine.
    std::shared_ptr<const Behaviour> behaviour;

    std::any defaults;
    const void* (*addressOf)(const std::any& settings) = nullptr;

    template <class KindBehaviour>
    Kind doing() && {
        behaviour = std::make_shared<const KindBehaviour>();
        return std::move(*this);
    }

    Kind offering(std::vector<Starter> entries, std::string submenu = {}) && {
        family = std::move(submenu);
        starters = std::move(entries);
        return std::move(*this);
    }

    Kind withRoles(std::vector<ObjectRole> filled) && {
        roles = std::move(filled);
        return std::move(*this);
    }

    Kind withoutPlace() && {
        hasPlace = false;
        return std::move(*this);
    }

    /// Sets the role of the last template.
    Kind meeting(Need need) && {
        starters.back().meets = need;
        return std::move(*this);
    }

    bool hasRole(ObjectRole role) const;

    /// Null if no template has the role.
    const Starter* starterFor(Need need) const;
};

/// The properties that every object has: name, parent, transform and so on.
const Properties& commonProperties();

template <class Settings>
Kind makeKind(std::string key, std::string help, const Properties& own,
              Properties properties = commonProperties()) {
    Kind kind;
    kind.key = std::move(key);
    kind.help = std::move(help);
    kind.properties = std::move(properties);
    kind.properties.insert(kind.properties.end(), own.begin(), own.end());
    kind.defaults = Settings{};
    kind.addressOf = [](const std::any& settings) -> const void* {
        return std::any_cast<Settings>(&settings);
    };
    return kind;
}

/// The common properties of a 2D object, whose lengths are not in metres.
Properties flatProperties();

template <class Settings>
Kind makeFlatKind(std::string key, std::string help, const Properties& own) {
    Kind kind = makeKind<Settings>(std::move(key), std::move(help), own, flatProperties());
    kind.isFlat = true;
    return kind;
}

/// The kinds that a program knows. Kinds outlive every document.
class Registry {
public:
    explicit Registry(std::vector<const Kind*> kinds) : kinds_(std::move(kinds)) {}

    const std::vector<const Kind*>& kinds() const { return kinds_; }
    const Kind* find(std::string_view key) const;
    std::vector<std::string> keys() const;
    std::vector<std::string> keysWithRole(ObjectRole role) const;

    /// The first kind that fills the role, or null.
    const Kind* findByRole(ObjectRole role) const;

private:
    std::vector<const Kind*> kinds_;
};

} // namespace ember
