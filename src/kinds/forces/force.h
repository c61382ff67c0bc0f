#pragma once

#include "core/random.h"
#include "kinds/forces/forces.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

/// The settings that every force has: where it acts, and on which objects.
namespace ember::forces {

struct Force {
    sim::Falloff falloff;
    std::vector<std::string> onlyTags;
    bool onlyInGroup = false;

    bool isEverywhere() const { return falloff.volume == sim::Falloff::Volume::Everywhere; }
    bool reaches(const model::Document& document, const model::Object& force,
                 const model::Object& receiver) const;
};

model::table::PropertyTable<Force> commonForceTable();

/// The base of every force's behaviour. `Settings` derives from `Force`.
template <class Settings>
class ForceBehaviour : public sim::Behaviour, public sim::InfluenceProvider {
public:
    bool provides(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Force;
    }

    bool canReach(const model::Document& document, const model::Object& provider,
                  const model::Object& receiver) const override {
        return provider.stored<Settings>().reaches(document, provider, receiver);
    }

    void addInfluences(const model::Document& document, const model::Object& object,
                       Interval interval, sim::Influences& influences) const override {
        const Ticks time = interval.middle();
        const auto settings = object.settingsAt<Settings>(time);
        apply(settings, {{document, object, time},
                         sim::rigidPose(document, object, time).matrix,
                         settings.falloff,
                         influences});
    }

protected:
    /// The force's evaluation context and transform, with the influences that it adds its fields
    /// to.
    struct ForceContext : sim::EvalContext {
        glm::dmat4 transform;
        const sim::Falloff& falloff;
        sim::Influences& influences;

        std::uint64_t seed(std::uint64_t objectSeed = 0) const {
            return KeyedRandom(document.seed(), object.id, objectSeed).key();
        }

        void addWorldField(std::shared_ptr<const sim::ForceField> field,
                           sim::MassResponse response = sim::MassResponse::Force) const {
            influences.fields.push_back({std::move(field), response, transform, false, falloff});
        }
        void addLocalField(std::shared_ptr<const sim::ForceField> field) const {
            influences.fields.push_back(
                {std::move(field), sim::MassResponse::Force, transform, true, falloff});
        }
    };

    virtual void apply(const Settings& settings, const ForceContext& forceContext) const = 0;
};

/// Makes a force's kind from its own properties, followed by those that every force has.
template <class Settings, class KindBehaviour>
model::Kind makeForce(const char* key, const char* help,
                      model::table::PropertyTable<Settings> lines,
                      std::vector<model::ObjectTemplate> templates) {
    for (const model::table::PropertyBuilder<Force>& line : commonForceTable())
        lines.push_back(line.in<Settings>());
    return model::makeKind<Settings>(key, help, model::table::properties<Settings>(lines))
        .template withBehaviour<KindBehaviour>()
        .withTemplates(std::move(templates), "Force");
}

/// A strength that is random for each body, uniformly within ± `variation`.
struct RandomizedStrength {
    float strength;
    float variation;
    std::uint64_t seed;

    /// As `makeForceField`, but `forceOn` also receives each body's strength. With no variation no
    /// random number is needed, so the loop can be vectorised.
    template <class ForceFunction>
    std::shared_ptr<const sim::ForceField> createField(ForceFunction forceOn) const {
        if (variation == 0)
            return sim::makeForceField(
                [forceOn, uniformStrength = strength](const sim::FieldQuery& query, std::size_t i) {
                    return forceOn(query, i, uniformStrength);
                });
        return sim::makeForceField([forceOn, *this](const sim::FieldQuery& query, std::size_t i) {
            const double sample = hashToUnitInterval(hashCombine(seed ^ query.owner, query.ids[i]));
            return forceOn(query, i, strength + variation * static_cast<float>(2 * sample - 1));
        });
    }
};

} // namespace ember::forces
