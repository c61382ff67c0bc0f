#pragma once

#include "core/platform.h"
#include "model/property.h"

#include <any>
#include <memory>

namespace ember::sim {
/// How a kind is simulated; see `sim/behaviour.h`. The model only stores it.
class Behaviour;
} // namespace ember::sim

namespace ember::model {

class Object;

/// A purpose for which the editor or a quick fix can add an object without knowing its kind.
enum class TemplateRole {
    None,
    Gravity,
    Floor,
    Footage,
    StopMotion,
    SceneLayer,
    StateMachine,
    Group,
    Effect
};

/// An entry of the Add menu. Its settings are chosen to look good, whereas a file's defaults are
/// neutral.
struct ObjectTemplate {
    std::string label;
    std::string icon;
    std::any settings;
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    TemplateRole role = TemplateRole::None;
};

/// A type of object: a settings struct, the table that describes it, and its behaviour.
struct Kind {
    std::string key; ///< The name used in files.
    std::string help;
    Properties properties; ///< The common properties, then the kind's own.
    std::vector<ObjectTemplate> templates;
    std::vector<ObjectRole> roles;
    std::string menuCategory; ///< The Add submenu that lists its templates, if any.
    bool is2d = false; ///< It lies in image space, which is 1 unit high, and not in the world.
    bool hasTransform = true; ///< False if the transform has no effect, as for a state machine.
    std::shared_ptr<const sim::Behaviour> behaviour;

    /// Finds settings that are each within range but cannot be played together. It may be null.
    struct SettingsError {
        std::string path;
        std::string message;
    };
    std::optional<SettingsError> (*validate)(const Object& object) = nullptr;

    std::any defaults;
    const void* (*settingsAddress)(const std::any& settings) = nullptr;

    template <class KindBehaviour>
    Kind&& withBehaviour() && {
        behaviour = std::make_shared<const KindBehaviour>();
        return std::move(*this);
    }

    Kind&& withTemplates(std::vector<ObjectTemplate> entries, std::string submenu = {}) && {
        menuCategory = std::move(submenu);
        templates = std::move(entries);
        return std::move(*this);
    }

    /// The same, but the game runtime is built without them.
    [[gnu::always_inline]] Kind&& withTemplates(std::vector<ObjectTemplate> (*make)()) && {
        if (!isGameRuntime)
            templates = make();
        return std::move(*this);
    }

    Kind&& withRoles(std::vector<ObjectRole> objectRoles) && {
        roles = std::move(objectRoles);
        return std::move(*this);
    }

    Kind&& withValidation(decltype(validate) check) && {
        validate = check;
        return std::move(*this);
    }

    Kind&& withoutTransform() && {
        hasTransform = false;
        return std::move(*this);
    }

    /// Sets the role of the last template.
    Kind&& withTemplateRole(TemplateRole role) && {
        if (!templates.empty())
            templates.back().role = role;
        return std::move(*this);
    }

    bool hasRole(ObjectRole role) const;

    /// Null if no template has the role.
    const ObjectTemplate* findTemplate(TemplateRole role) const;
};

/// The properties that every object has: name, parent, transform and so on.
const Properties& commonProperties();

Kind makeUntypedKind(const char* key, const char* help, const Properties& common,
                     const Properties& own) noexcept;

template <class Settings>
[[gnu::always_inline]] inline Kind makeKind(const char* key, const char* help,
                                            const Properties& kindProperties,
                                            const Properties& common = commonProperties()) {
    Kind kind = makeUntypedKind(key, isGameRuntime ? "" : help, common, kindProperties);
    kind.defaults = Settings{};
    kind.settingsAddress = [](const std::any& settings) -> const void* {
        return std::any_cast<Settings>(&settings);
    };
    return kind;
}

/// The common properties of a 2D object, whose lengths are not in metres.
Properties commonProperties2d();

template <class Settings>
Kind make2dKind(const char* key, const char* help, const Properties& kindProperties) {
    Kind kind = makeKind<Settings>(key, help, kindProperties, commonProperties2d());
    kind.is2d = true;
    return kind;
}

/// The kinds that a program knows. Kinds outlive every document.
class KindRegistry {
public:
    explicit KindRegistry(std::vector<const Kind*> kinds) : kinds_(std::move(kinds)) {}

    const std::vector<const Kind*>& kinds() const { return kinds_; }
    const Kind* find(std::string_view key) const;
    std::vector<std::string> keys() const;
    std::vector<std::string> keysWithRole(ObjectRole role) const;

    /// The first kind that fills the role, or null.
    const Kind* findByRole(ObjectRole role) const;

private:
    std::vector<const Kind*> kinds_;
};

} // namespace ember::model
