#include "algo/procedural/sprites.h"

#include "algo/noise/noise.h"
#include "algo/procedural/sprite_painting.h"
#include "core/caches.h"
#include "core/portable_math.h"

#include <algorithm>
#include <mutex>

namespace ember::procedural {
namespace {

SpriteTexel paintSoft(glm::dvec2 point, double /*age*/) {
    return {smoothFalloff(glm::length(point))};
}

SpriteTexel paintSquare(glm::dvec2 /*point*/, double /*age*/) {
    return {1};
}

SpriteTexel paintDisc(glm::dvec2 point, double /*age*/) {
    return {edgeCoverage(1 - glm::length(point))};
}

SpriteTexel paintGlow(glm::dvec2 point, double /*age*/) {
    const double distance = glm::length(point);
    return {smoothFalloff(distance) / (1 + squared(distance / 0.16))};
}

SpriteTexel paintSpark(glm::dvec2 point, double /*age*/) {
    const auto ray = [](double along, double across) {
        const double left = std::max(0.0, 1 - std::abs(along));
        return left * left * smoothFalloff(across / (0.03 + 0.14 * left * left * left));
    };
    const glm::dvec2 slanted = glm::dvec2(point.x + point.y, point.x - point.y) * 1.5;
    return {ray(point.x, point.y) + ray(point.y, point.x) + 0.5 * paintGlow(point, 0).opacity +
            0.4 * (ray(slanted.x, slanted.y) + ray(slanted.y, slanted.x))};
}

SpriteTexel paintBand(glm::dvec2 point, double /*age*/) {
    return {smoothFalloff(point.x)};
}

SpriteTexel paintRing(glm::dvec2 point, double /*age*/) {
    const double outside = glm::length(point) - 0.86;
    return {outside > 0 ? smoothFalloff(outside / 0.12)
                        : 0.7 * smoothFalloff(outside / 0.12) + 0.3 * smoothFalloff(outside / 0.5)};
}

SpriteTexel paintStar(glm::dvec2 point, double /*age*/) {
    const glm::dvec2 arm = foldIntoWedge(point, 5);
    const double depth = glm::dot(glm::dvec2(0, 0.97) - arm, glm::normalize(glm::dvec2(0.88, 0.4)));
    return {edgeCoverage(depth), 0.86 + 0.14 * smoothFalloff(glm::length(point) / 0.7)};
}

SpriteTexel paintDrop(glm::dvec2 point, double /*age*/) {
    // The round end is at the top, which is the leading end of a stretched billboard.
    const double belowBulb = std::max(0.0, 0.4 - point.y) / 1.36;
    const double depth =
        point.y > 0.4 ? 0.55 - glm::distance(point, {0, 0.4})
                      : 0.55 * (1 - belowBulb * belowBulb) * (1 - 0.55 * belowBulb * belowBulb) -
                            std::abs(point.x);
    const double glint = smoothFalloff(glm::distance(point, {-0.2, 0.58}) / 0.3);
    return {edgeCoverage(depth) * (0.55 + 0.45 * smoothFalloff(depth / 0.25) + glint),
            0.85 + 0.15 * glint};
}

SpriteTexel paintFlake(glm::dvec2 point, double /*age*/) {
    const glm::dvec2 arm = foldIntoWedge(point, 6);
    const auto nearLine = [&](glm::dvec2 from, glm::dvec2 heading, double length) {
        const double along = std::clamp(glm::dot(arm - from, heading), 0.0, length);
        return glm::distance(arm, from + heading * along);
    };
    const glm::dvec2 twig{0.866, 0.5};
    const double distance =
        std::min({nearLine({0, 0}, {0, 1}, 0.9), nearLine({0, 0.34}, twig, 0.22),
                  nearLine({0, 0.62}, twig, 0.2)});
    return {edgeCoverage(0.06 - distance) + 0.35 * smoothFalloff(glm::length(point))};
}

SpriteTexel paintLeaf(glm::dvec2 point, double /*age*/) {
    const double across = std::abs(point.x - 0.07 * (1 - point.y * point.y));
    const double up = (point.y + 0.72) / 1.69;
    const double halfWidth = up > 0 && up < 1 ? 1.3 * portable::pow(up, 0.6) * (1 - up) : -1;
    const double stalk = std::min({0.035 - across, point.y + 0.97, -point.y});
    const double veins = std::abs(glm::fract((point.y - 0.9 * across) * 3.2) - 0.5);
    const double shade = 0.22 * smoothFalloff(across / 0.06) + 0.12 * smoothFalloff(veins / 0.12) +
                         (point.x > 0.07 * (1 - point.y * point.y) ? 0.08 : 0);
    return {edgeCoverage(std::max(halfWidth - across, stalk)), 1 - shade};
}

/// A puff that rolls outwards and thins into wisps, with its lumps shaded from above.
SpriteTexel paintSmoke(glm::dvec2 point, double age) {
    const auto thickness = [&](glm::dvec2 at) {
        const double lumps = noise::fractalNoise({at * (2.3 - 0.7 * age), 1.1 * age}, 11, 4, 0.55);
        return 0.86 - glm::length(at) + lumps * (0.85 + 0.5 * age) - 0.12 * age;
    };
    const double here = thickness(point);
    const double slope = here - thickness(point + glm::dvec2(0.03, 0.08));
    const double rim = glm::smoothstep(1.0, 0.7, glm::length(point));
    return {glm::smoothstep(0.0, 0.62 + 0.35 * age, here) * rim,
            std::clamp(0.88 + 0.8 * slope, 0.62, 1.0)};
}

/// A tongue of flame that licks upwards and tears into strips.
SpriteTexel paintFlame(glm::dvec2 point, double age) {
    const double height = (point.y + 1) / 2;
    const glm::dvec3 flowing{point.x * 1.5, point.y * 1.1 - 1.5 * age, 0.9 * age};
    const double sway = noise::fractalNoise(flowing, 21, 2, 0.5);
    const glm::dvec2 bent{point.x + sway * (0.25 + 0.9 * height), point.y + 0.22};
    const double body =
        1 - glm::length(bent / glm::dvec2(0.8 - 0.5 * height, bent.y > 0 ? 1.15 : 0.72));
    const double tears =
        noise::fractalNoise({bent.x * 3.6, flowing.y * 1.5, flowing.z}, 22, 3, 0.5);
    const double heat = body + tears * (0.5 + 0.9 * age) - 0.3 * age;
    const double rim = glm::smoothstep(1.0, 0.8, std::max(std::abs(point.x), std::abs(point.y)));
    return {rim * glm::smoothstep(0.0, 0.22, heat) *
            (0.35 + 0.65 * glm::smoothstep(0.1, 0.9, heat))};
}

image::Flipbook paintSheet(const SpriteDefinition& definition) {
    const auto [name, keywords, painter, framesPerSide, size] = definition;
    const int width = framesPerSide * size;
    auto sheet = std::make_shared<image::Image>(image::Image{width, width, {}});
    for (int y = 0; y < width; ++y) {
        for (int x = 0; x < width; ++x) {
            const int frame = y / size * framesPerSide + x / size;
            const glm::dvec2 at = (glm::dvec2(x % size, y % size) + 0.5) * (2.0 / size);
            const SpriteTexel texel = painter(
                {at.x - 1, 1 - at.y}, frame / std::max(1.0, framesPerSide * framesPerSide - 1.0));
            const glm::dvec4 color =
                glm::clamp(glm::dvec4(texel.color * texel.grey, texel.opacity), 0.0, 1.0);
            sheet->pixels.emplace_back(color * 255.0 + 0.5);
            sheet->preciseAlphas.push_back(static_cast<float>(color.a));
        }
    }
    return {sheet, framesPerSide, framesPerSide, framesPerSide * framesPerSide};
}

const std::vector<SpriteDefinition>& spriteDefinitions() {
    static const std::vector<SpriteDefinition> definitions = [] {
        std::vector<SpriteDefinition> all{{"soft", "dot, round, particle", paintSoft},
                                          {"square", "solid, plain, white", paintSquare},
                                          {"disc", "circle, solid", paintDisc},
                                          {"glow", "light, halo, flare", paintGlow},
                                          {"spark", "glint, flare", paintSpark},
                                          {"smoke", "cloud, puff, flipbook", paintSmoke, 4},
                                          {"flame", "fire, flipbook", paintFlame, 4},
                                          {"drop", "water, rain", paintDrop},
                                          {"flake", "snow, ice", paintFlake},
                                          {"ring", "circle, ripple", paintRing},
                                          {"star", "shape", paintStar},
                                          {"leaf", "nature", paintLeaf},
                                          {"band", "trail, line", paintBand}};
        for (const std::span<const SpriteDefinition> more :
             {shapeTextures(), tileableTextures(), surfaceTextures()})
            all.insert(all.end(), more.begin(), more.end());
        return all;
    }();
    return definitions;
}

struct PaintedSprites {
    std::vector<std::mutex> locks{spriteDefinitions().size()};
    std::vector<image::Flipbook> sprites{spriteDefinitions().size()};
};

} // namespace

const std::vector<std::string>& builtInSpriteNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        all.reserve(spriteDefinitions().size());
        for (const SpriteDefinition& definition : spriteDefinitions())
            all.emplace_back(definition.name);
        return all;
    }();
    return names;
}

const image::Flipbook* builtInSprite(std::string_view name) {
    const std::vector<std::string>& names = builtInSpriteNames();
    auto& [locks, sprites] = currentCaches().get<PaintedSprites>();
    const std::size_t index = std::ranges::find(names, name) - names.begin();
    if (index == names.size())
        return nullptr;
    const std::lock_guard lock(locks[index]);
    if (!sprites[index].sheet)
        sprites[index] = paintSheet(spriteDefinitions()[index]);
    return &sprites[index];
}

const char* builtInSpriteKeywords(std::string_view name) {
    const auto found = std::ranges::find(spriteDefinitions(), name, &SpriteDefinition::name);
    return found == spriteDefinitions().end() ? "" : found->keywords;
}

const image::ImagePtr& placeholderImage() {
    static const image::ImagePtr chequer = [] {
        auto image = std::make_shared<image::Image>(image::Image{spriteSize, spriteSize, {}});
        for (int i = 0; i < spriteSize * spriteSize; ++i) {
            const bool isBright =
                (i % spriteSize < spriteSize / 2) == (i / spriteSize < spriteSize / 2);
            const int level = isBright ? 255 : 77;
            image->pixels.emplace_back(level, 0, level, 255);
        }
        return image;
    }();
    return chequer;
}

} // namespace ember::procedural
