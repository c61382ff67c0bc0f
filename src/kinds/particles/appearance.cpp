#include "kinds/particles/appearance.h"

#include "algo/sprites.h"
#include "core/parallel.h"
#include "core/random.h"
#include "kinds/particles/emitter.h"

#include <algorithm>

namespace ember {
namespace {

constexpr std::size_t appearanceGrain = 16'384;

ImagePtr spriteNamed(const std::string& name, const Document& document) {
    if (ImagePtr builtIn = builtInSprite(name))
        return builtIn;
    const auto asset = document.assets().find({Media::Image, name});
    return asset == document.assets().end() ? placeholderImage() : asset->second.image;
}

bool hasKeyedLook(const Object& object) {
    return std::any_of(object.channels().begin(), object.channels().end(), [](const auto& entry) {
        const Property& property = entry.second.slot.root();
        return property.part == Part::Settings && property.affects == Affects::Look;
    });
}

} // namespace

Population appearanceOf(const Pool& pool, const Moment& moment) {
    const auto& emitter = moment.object.stored<Emitter>();
    const KeyedRandom random(moment.document.settings().seed, moment.object.id);
    const bool keyed = hasKeyedLook(moment.object);

    Population population;
    population.name = "particles";
    population.sprite = spriteNamed(emitter.sprite, moment.document);
    population.additive = emitter.blend == Blend::Add;
    population.resize(pool.size());

    forEachChunk(pool.size(), appearanceGrain, [&](Chunk chunk) {
        Range size;
        glm::vec4 color(0);
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            if (i == chunk.begin || (keyed && pool.birth[i] != pool.birth[i - 1])) {
                const auto atBirth = moment.object.settingsAt<Emitter>(pool.birth[i]);
                size = atBirth.size;
                color = toPremultipliedLinear(atBirth.color);
            }
            population.ids[i] = pool.id[i];
            population.positions[i] = {pool.position[0][i], pool.position[1][i],
                                       pool.position[2][i]};
            population.velocities[i] = {pool.velocity[0][i], pool.velocity[1][i],
                                        pool.velocity[2][i]};
            population.ages[i] = static_cast<float>(toSeconds(moment.time - pool.birth[i]));
            population.sizes[i] =
                static_cast<float>(size.at(random.uniform(pool.id[i], Draw::Size)));
            population.colors[i] = color;
        }
    });
    return population;
}

} // namespace ember
