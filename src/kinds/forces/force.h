#pragma once

#include "core/random.h"
#include "kinds/forces/forces.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

/// The settings that every force has: where it acts, and on which objects.
namespace ember {

struct Force {
    Falloff falloff;
    std::vector<std::string> onlyTags;
    bool onlyInGroup = false;

    bool isEverywhere() const { return falloff.volume == Falloff::Volume::Everywhere; }
    bool reaches(const Document& document, const Object& force, const Object& feeler) const;
};

table::Lines<Force> commonForceLines();

/// The base of every force's behaviour. `Settings` derives from `Force`.
template <class Settings>
class ForceBehaviour : public Behaviour, public InfluenceProvider {
public:
    bool provides(const Object& /*object*/, Influence influence) const override {
        return influence == Influence::Force;
    }

    bool reaches(const Document& document, const Object& provider,
                 const Object& feeler) const override {
        return provider.stored<Settings>().reaches(document, provider, feeler);
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        const Ticks time = interval.middle();
        const auto settings = object.settingsAt<Settings>(time);
        act(settings, {{document, object, time},
                       rigidPose(document, object, time).matrix,
                       settings.falloff,
                       surroundings});
    }

protected:
    /// The force's evaluation context and transform, with the influences that it adds its fields
    /// to.
    struct Action : Moment {
        glm::dmat4 placing;
        const Falloff& falloff;
        Surroundings& surroundings;

        std::uint64_t seed(std::uint64_t take = 0) const {
            return KeyedRandom(document.settings().seed, object.id, take).key();
        }

        void addInWorld(std::shared_ptr<const ForceField> field,
                        Response response = Response::Inertia) const {
            surroundings.fields.push_back({std::move(field), response, placing, false, falloff});
        }
        void addInOwnSpace(std::shared_ptr<const ForceField> field) const {
            surroundings.fields.push_back(
                {std::move(field), Response::Inertia, placing, true, falloff});
        }
    };

    virtual void act(const Settings& settings, const Action& action) const = 0;
};

/// Makes a force's kind from its own properties, followed by those that every force has.
template <class Settings, class KindBehaviour>
Kind makeForce(const char* key, const char* help, table::Lines<Settings> lines,
               std::vector<Starter> starters) {
    for (const table::Line<Force>& line : commonForceLines())
        lines.push_back(line.in<Settings>());
    return makeKind<Settings>(key, help, table::properties<Settings>(lines))
        .template doing<KindBehaviour>()
        .offering(std::move(starters), "Force");
}

/// A strength that is random for each body, uniformly within ± `variation`.
struct VariedStrength {
    float strength;
    float variation;
    std::uint64_t seed;

    /// As `makeForceField`, but `forceOn` also receives each body's strength. With no variation no
    /// random number is needed, so the loop can be vectorised.
    template <class PullOn>
    std::shared_ptr<const ForceField> fieldOf(PullOn pullOn) const {
        if (variation == 0)
            return makeField([pullOn, alike = strength](const Probes& probes, std::size_t i) {
                return pullOn(probes, i, alike);
            });
        return makeField([pullOn, *this](const Probes& probes, std::size_t i) {
            const double draw = unitInterval(combine(seed ^ probes.owner, probes.ids[i]));
            return pullOn(probes, i, strength + variation * static_cast<float>(2 * draw - 1));
        });
    }
};

} // namespace ember
