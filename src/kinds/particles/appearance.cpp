#include "kinds/particles/appearance.h"

#include "algo/sprites.h"
#include "core/parallel.h"
#include "kinds/particles/emitter_space.h"
#include "kinds/particles/looks.h"

namespace ember {
namespace {

constexpr std::size_t appearanceGrain = 4096;

Figure figureOf(const Emitter& emitter) {
    constexpr std::array sprites{Figure::Facing, Figure::Axial, Figure::Axial, Figure::Oriented,
                                 Figure::Oriented};
    const std::array figures{sprites.at(static_cast<std::size_t>(emitter.facing)), Figure::Streak,
                             Figure::Point, Figure::Solid, Figure::Hidden};
    return figures.at(static_cast<std::size_t>(emitter.draw));
}

Flipbook spriteOf(const Emitter& emitter, const Document& document) {
    if (emitter.draw != Drawing::Sprite && emitter.draw != Drawing::Streak)
        return *builtInSprite("disc");

    Flipbook book = pictureIn(document.assets(), {Media::Image, emitter.sprite});
    if (book.frames == 1 && !builtInSprite(emitter.sprite)) {
        book.columns = std::min(static_cast<int>(emitter.columns), book.sheet->width);
        book.rows = std::min(static_cast<int>(emitter.rows), book.sheet->height);
        book.frames = book.columns * book.rows;
    }
    return book;
}

/// With its arrays at their size, but not filled.
Population emptyPopulation(std::size_t count, const Moment& moment) {
    const auto emitter = moment.object.settingsAt<Emitter>(moment.time);
    Population many;
    many.name = "particles";
    many.figure = figureOf(emitter);
    many.material = {spriteOf(emitter, moment.document),
                     emitter.blend,
                     emitter.blendFrames,
                     emitter.lit,
                     emitter.castsShadow,
                     static_cast<float>(emitter.softness),
                     static_cast<float>(emitter.distortion)};
    many.tallness = static_cast<float>(emitter.tallness);
    many.streakSeconds = static_cast<float>(emitter.streakTime);
    many.pointPixels = static_cast<float>(emitter.pointSize);
    if (many.figure == Figure::Solid)
        many.mesh = meshIn(moment.document.assets(), emitter.model);

    many.resize(count);
    if (many.figure == Figure::Facing && (emitter.angle != Range{} || emitter.spin != Range{} ||
                                          moment.object.isKeyed(Part::Settings)))
        many.angles.resize(count);
    if (many.figure == Figure::Axial || many.figure == Figure::Oriented || many.mesh)
        many.orientations.resize(count);
    if (many.material.picture.frames > 1)
        many.frames.resize(count);
    return many;
}

} // namespace

Population appearanceOf(const Pool& pool, const Moment& moment) {
    Population many = emptyPopulation(pool.size(), moment);
    const EmitterSpace space(moment);
    const glm::dquat axes = rigidPose(moment.document, moment.object, moment.time).orientation;
    forEachChunk(pool.size(), appearanceGrain, [&](Chunk chunk) {
        Looks looks(moment.document, moment.object);
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Particle particle = pool.get(i);
            const Motion motion = space.inWorld(particle, moment.time);
            looks.turnTo(particle, moment.time, motion.velocity);
            many.ids[i] = particle.id;
            many.positions[i] = motion.position;
            many.velocities[i] = motion.velocity;
            many.ages[i] = static_cast<float>(toSeconds(moment.time - particle.birth));
            many.sizes[i] = looks.size();
            many.colors[i] = looks.color();
            if (!many.angles.empty())
                many.angles[i] = static_cast<float>(glm::radians(glm::mod(looks.angle(), 360.0)));
            if (!many.orientations.empty())
                many.orientations[i] = looks.orientation(axes);
            if (!many.frames.empty())
                many.frames[i] = looks.frameOf(many.material.picture.frames);
        }
    });
    return many;
}

} // namespace ember
