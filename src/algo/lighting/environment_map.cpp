#include "algo/lighting/environment_map.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>

namespace ember::lighting {
namespace {

constexpr float halfTurn = glm::pi<float>();
constexpr float maxRadiance = 1e7F;
constexpr int maxBackgroundWidth = 4096;
constexpr std::size_t horizonLevel = 1;

/// Calls `visit(index, direction, solidAngle)` for each texel.
template <class Visit>
void forEachDirection(glm::ivec2 size, Visit visit) {
    const glm::vec2 texel = 1.0F / glm::vec2(size);
    for (int y = 0; y < size.y; ++y) {
        const float v = static_cast<float>(y) * texel.y;
        const float solidAngle =
            2 * halfTurn * texel.x * (std::cos(v * halfTurn) - std::cos((v + texel.y) * halfTurn));
        for (int x = 0; x < size.x; ++x)
            visit(static_cast<std::size_t>(y) * size.x + x,
                  equirectangularDirection((glm::vec2(x, y) + 0.5F) * texel), solidAngle);
    }
}

/// Each texel is the mean of the area that it covers, so a sun keeps its energy.
image::LinearImage resampledEnvironment(const image::LinearImage& source, int width) {
    if (source.size == glm::ivec2(width, width / 2))
        return source;
    image::LinearImage result = image::LinearImage::transparent({width, width / 2});
    const glm::dvec2 ratio = glm::dvec2(source.size) / glm::dvec2(result.size);
    for (int i = 0; i < std::ssize(result.pixels); ++i) {
        const glm::dvec2 low = glm::dvec2(glm::ivec2(i % width, i / width)) * ratio;
        const glm::ivec2 end = glm::min(glm::ivec2(glm::ceil(low + ratio)), source.size);
        for (auto y = static_cast<int>(low.y); y < end.y; ++y) {
            for (auto x = static_cast<int>(low.x); x < end.x; ++x) {
                const glm::dvec2 share = (glm::min(glm::dvec2(x, y) + 1.0, low + ratio) -
                                          glm::max(glm::dvec2(x, y), low)) /
                                         ratio;
                result.pixels[i] += source.at(x, y) * static_cast<float>(share.x * share.y);
            }
        }
    }
    return result;
}

float meanOfChannels(const glm::vec3& color) {
    return (color.r + color.g + color.b) / 3;
}

/// Takes the light near the brightest texel that is far above the mean, if that is a fair part of
/// all the light.
std::optional<Sun> extractSun(image::LinearImage& radiance) {
    constexpr float minShare = 0.1F;
    constexpr float timesTheMean = 12;
    const float minCosine = std::cos(glm::radians(10.0F));

    float total = 0;
    float peak = 0;
    glm::vec3 brightest(0);
    forEachDirection(radiance.size,
                     [&](std::size_t i, const glm::vec3& direction, float solidAngle) {
                         const float value = meanOfChannels(radiance.pixels[i]);
                         total += value * solidAngle;
                         if (value > peak)
                             std::tie(peak, brightest) = std::pair(value, direction);
                     });

    const float mean = total / (4 * halfTurn);
    image::LinearImage rest = radiance;
    Sun sun{glm::vec3(0)};
    forEachDirection(radiance.size,
                     [&](std::size_t i, const glm::vec3& direction, float solidAngle) {
                         const glm::vec3 color = radiance.pixels[i];
                         if (meanOfChannels(color) <= timesTheMean * mean ||
                             glm::dot(direction, brightest) < minCosine)
                             return;
                         const glm::vec3 excess = color * (1 - mean / meanOfChannels(color));
                         rest.pixels[i] -= glm::vec4(excess, 0);
                         sun.color += excess * solidAngle / halfTurn;
                         sun.direction += direction * meanOfChannels(excess) * solidAngle;
                     });
    if (!(meanOfChannels(sun.color) * halfTurn > minShare * total))
        return std::nullopt;
    radiance = std::move(rest);
    return Sun{glm::normalize(sun.direction), sun.color};
}

std::array<glm::vec3, 9> irradianceOf(const image::LinearImage& radiance) {
    // The squares of the harmonics' constants, times the cosine lobe's factor for each band over π.
    constexpr std::array<float, 9> factors{0.25F,      0.5F,       0.5F,       0.5F,     15.0F / 16,
                                           15.0F / 16, 15.0F / 16, 15.0F / 64, 5.0F / 64};
    std::array<glm::vec3, 9> sums{};
    forEachDirection(radiance.size, [&](std::size_t i, const glm::vec3& at, float solidAngle) {
        const std::array<float, 9> terms{1,
                                         at.x,
                                         at.y,
                                         at.z,
                                         at.x * at.y,
                                         at.y * at.z,
                                         at.x * at.z,
                                         at.x * at.x - at.z * at.z,
                                         3 * at.y * at.y - 1};
        for (std::size_t k = 0; k < sums.size(); ++k)
            sums[k] +=
                glm::vec3(radiance.pixels[i]) * (terms[k] * factors[k] * solidAngle / halfTurn);
    });
    return sums;
}

/// One weight of the filter for a row, with the texel's offset in X.
struct FilterTap {
    glm::ivec2 at;
    float weight;
};

/// The view is taken to be along the normal. The taps add up to one.
std::vector<FilterTap> ggxTaps(glm::ivec2 size, int row, float roughness) {
    const float alphaSquared = std::pow(roughness, 4.0F);
    const float reach = std::min(halfTurn / 2, 9 * roughness * roughness +
                                                   1.5F * halfTurn / static_cast<float>(size.y));
    const auto directionOf = [&](int x, int y) {
        return equirectangularDirection((glm::vec2(x, y) + 0.5F) / glm::vec2(size));
    };
    const glm::vec3 normal = directionOf(0, row);

    std::vector<FilterTap> taps;
    float total = 0;
    const auto rows = static_cast<int>(reach / halfTurn * static_cast<float>(size.y));
    for (int y = std::max(row - rows, 0); y <= std::min(row + rows, size.y - 1); ++y) {
        for (int x = 0; x <= size.x / 2; ++x) {
            const glm::vec3 direction = directionOf(x, y);
            const float cosine = glm::dot(normal, direction);
            if (cosine <= std::cos(reach))
                break;
            const float spread = (1 - cosine) / 2 + alphaSquared * (1 + cosine) / 2;
            const float weight =
                cosine * glm::length(glm::vec2(direction.x, direction.z)) / (spread * spread);
            for (const int offset : {x, size.x - x}) {
                taps.push_back({{offset, y}, x % (size.x / 2) == 0 ? weight / 2 : weight});
                total += taps.back().weight;
            }
        }
    }
    for (FilterTap& tap : taps)
        tap.weight /= total;
    return taps;
}

/// The width is a power of two.
image::LinearImage convolvedWithGgx(const image::LinearImage& source, float roughness) {
    image::LinearImage result = image::LinearImage::transparent(source.size);
    const int width = source.size.x;
    for (int y = 0; y < source.size.y; ++y) {
        glm::vec4* row = &result.pixels[static_cast<std::size_t>(y) * width];
        for (const auto& [at, weight] : ggxTaps(source.size, y, roughness)) {
            const glm::vec4* from = &source.at(0, at.y);
            for (int x = 0; x < width; ++x)
                row[x] += from[(x + at.x) & (width - 1)] * weight;
        }
    }
    return result;
}

} // namespace

glm::vec3 equirectangularDirection(const glm::vec2& uv) {
    const float longitude = (uv.x - 0.5F) * 2 * halfTurn;
    const float radius = std::sin(uv.y * halfTurn);
    return {radius * std::sin(longitude), std::cos(uv.y * halfTurn), -radius * std::cos(longitude)};
}

EnvironmentMap::EnvironmentMap(image::LinearImage radiance, bool findsSun) {
    for (glm::vec4& pixel : radiance.pixels) {
        pixel = glm::mix(glm::clamp(pixel, 0.0F, maxRadiance), glm::vec4(0), glm::isnan(pixel));
        pixel.a = 1;
    }
    image::LinearImage source = resampledEnvironment(radiance, levelWidth);
    background = radiance.size.x > maxBackgroundWidth
                     ? resampledEnvironment(radiance, maxBackgroundWidth)
                     : std::move(radiance);
    if (findsSun)
        sun = extractSun(source);

    levels.push_back(source);
    for (int level = 1; level < levelCount; ++level) {
        source.downsample(2);
        const float roughness =
            std::pow(static_cast<float>(level) / (levelCount - 1), roughnessExponent);
        levels.push_back(convolvedWithGgx(source, roughness));
        if (level == 2)
            irradiance = irradianceOf(source);
    }

    const image::LinearImage& blurred = levels[horizonLevel];
    for (int x = 0; x < blurred.size.x; ++x)
        horizon +=
            glm::vec3(blurred.at(x, blurred.size.y / 2 - 1)) / static_cast<float>(blurred.size.x);
}

glm::vec3 EnvironmentMap::horizonAt(const glm::vec3& direction) const {
    const image::LinearImage& blurred = levels[horizonLevel];
    const float u = 0.5F + std::atan2(direction.x, -direction.z) / (2 * halfTurn);
    return blurred.at(static_cast<int>(u * static_cast<float>(blurred.size.x)) % blurred.size.x,
                      blurred.size.y / 2 - 1);
}

} // namespace ember::lighting
