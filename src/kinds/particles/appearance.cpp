#include "kinds/particles/appearance.h"

#include "algo/procedural/sprites.h"
#include "algo/volumes/blobs.h"
#include "core/parallel.h"
#include "core/split_float.h"
#include "kinds/particles/emitter_space.h"
#include "kinds/particles/looks.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

constexpr std::size_t appearanceGrain = 4096;

Figure figureOf(const Emitter& emitter) {
    constexpr std::array sprites{Figure::Facing, Figure::Axial, Figure::Axial, Figure::Oriented,
                                 Figure::Oriented};
    const std::array figures{sprites.at(static_cast<std::size_t>(emitter.facing)),
                             Figure::Streak,
                             Figure::Point,
                             Figure::Solid,
                             Figure::Hidden,
                             Figure::Hidden,
                             Figure::Hidden};
    return figures.at(static_cast<std::size_t>(emitter.draw));
}

Flipbook spriteOf(const Emitter& emitter, const Document& document, Ticks time) {
    if (emitter.draw != Drawing::Sprite && emitter.draw != Drawing::Streak)
        return *builtInSprite("disc");

    Flipbook book = pictureIn(document.assets(), {Media::Image, emitter.sprite});
    if (book.frames == 1 && !builtInSprite(emitter.sprite)) {
        book.columns = std::min(static_cast<int>(emitter.columns), book.sheet->width);
        book.rows = std::min(static_cast<int>(emitter.rows), book.sheet->height);
        book.frames = book.columns * book.rows;
    }
    const std::optional<Pattern> pattern = patternOf(document, emitter.pattern, time);
    return pattern ? patterned(book, *pattern) : book;
}

/// The arrays are sized for `count` instances, but not filled.
Population emptyPopulation(std::size_t count, const Moment& moment) {
    const auto emitter = moment.object.settingsAt<Emitter>(moment.time);
    Population many;
    many.name = "particles";
    many.figure = figureOf(emitter);
    many.material = {spriteOf(emitter, moment.document, moment.time),
                     emitter.blend,
                     emitter.blendFrames,
                     emitter.lit,
                     emitter.castsShadow,
                     static_cast<float>(emitter.softness),
                     static_cast<float>(emitter.distortion),
                     static_cast<float>(emitter.bringForward)};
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
    if (many.figure == Figure::Streak)
        many.headings.resize(count);
    if (many.material.picture.frames > 1)
        many.frames.resize(count);
    return many;
}

} // namespace

void addMergedLook(const Moment& moment, FrameObject& shown) {
    const Drawing draw = moment.object.stored<Emitter>().draw;
    const Population& many = shown.population.value();
    if ((draw != Drawing::Blobs && draw != Drawing::Volume) || many.count() == 0)
        return;
    const auto emitter = moment.object.settingsAt<Emitter>(moment.time);
    if (draw == Drawing::Volume) {
        shown.volume = std::make_shared<const Volume>(
            volumeOf({many.positions, many.sizes, many.colors}, emitter.density,
                     static_cast<int>(emitter.voxels), emitter.selfShadow));
        return;
    }

    glm::dvec4 sum(0);
    for (const glm::vec4& color : many.colors)
        sum += color;
    glm::vec4 color = sum / static_cast<double>(many.count());
    const glm::dvec3 origin = many.positions.front();
    auto mesh = std::make_shared<const Mesh>(
        blobSurface(many.positions, many.sizes, emitter.blobDetail, origin));
    if (!mesh->indices.empty())
        shown.surfaces.push_back({std::move(mesh), glm::translate(glm::dmat4(1), origin), color,
                                  true, emitter.castsShadow, coatOf(emitter.gloss)});
}

Population appearanceOf(const Pool& pool, const Moment& moment) {
    Population many = emptyPopulation(pool.size(), moment);
    const EmitterSpace space(moment);
    if (pool.extras.remainders || moment.object.stored<Emitter>().space == Space::Local)
        many.remainders.resize(pool.size());
    const glm::dquat axes = rigidPose(moment.document, moment.object, moment.time).orientation;
    const Object* dyer = moment.document.follow(moment.object.stored<Emitter>().colorsFrom);
    const ColorProvider::Dye dye =
        dyer ? capabilityOf<ColorProvider>(*dyer)->dye({moment.document, *dyer, moment.time})
             : nullptr;
    const std::uint64_t owner = Draws(moment.document, moment.object).key();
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
            if (dye)
                many.colors[i] *= glm::vec4(dye(owner, particle.id), 1);
            if (!many.angles.empty())
                many.angles[i] = static_cast<float>(glm::radians(glm::mod(looks.angle(), 360.0)));
            if (!many.orientations.empty())
                many.orientations[i] =
                    looks.orientation(axes, space.headingOf(particle, motion.velocity));
            if (!many.headings.empty())
                many.headings[i] = space.headingOf(particle, motion.velocity);
            if (!many.remainders.empty())
                many.remainders[i] = remainderOf(motion.position);
            if (!many.frames.empty())
                many.frames[i] = looks.frameOf(many.material.picture.frames);
        }
    });
    return many;
}

} // namespace ember
