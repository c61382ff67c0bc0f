#include "algo/audio/band_envelope.h"

#include "core/portable_math.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ember::audio {
namespace {

/// A second-order filter for two channels, in transposed direct form II.
class Biquad {
public:
    enum class Type { LowPass, HighPass };

    Biquad(Type type, double cyclesPerSample, double quality) {
        const portable::SinCos angle = portable::sinCosTurns(cyclesPerSample);
        const double alpha = angle.sin / (2 * quality);
        const double sign = type == Type::LowPass ? 1 : -1;
        outerGain_ = (1 - sign * angle.cos) / 2 / (1 + alpha);
        middleGain_ = 2 * sign * outerGain_;
        feedback_ = {-2 * angle.cos / (1 + alpha), (1 - alpha) / (1 + alpha)};
    }

    glm::dvec2 process(const glm::dvec2& input) {
        // Without this offset, the state would decay into slow subnormal numbers during silence.
        constexpr double offset = 1e-20;
        const glm::dvec2 output = outerGain_ * input + first_ + offset;
        first_ = middleGain_ * input - feedback_[0] * output + second_;
        second_ = outerGain_ * input - feedback_[1] * output;
        return output;
    }

private:
    double outerGain_ = 0;
    double middleGain_ = 0;
    glm::dvec2 feedback_{0};
    glm::dvec2 first_{0};
    glm::dvec2 second_{0};
};

std::vector<Biquad> bandPassFilters(FrequencyBand band, double samplesPerSecond) {
    constexpr std::array butterworthQualities{0.5411961, 1.3065630};
    std::vector<Biquad> filters;
    for (const double quality : butterworthQualities) {
        if (band.low >= 1)
            filters.emplace_back(Biquad::Type::HighPass, band.low / samplesPerSecond, quality);
        if (band.high < samplesPerSecond / 2)
            filters.emplace_back(Biquad::Type::LowPass, band.high / samplesPerSecond, quality);
    }
    return filters;
}

/// The fraction of the way to its target that a level moves in one block.
double smoothingFactor(double timeConstant) {
    return timeConstant > 0 ? 1 - portable::exp(-1 / (timeConstant * powerBlocksPerSecond)) : 1;
}

} // namespace

std::vector<float> measureBandPower(const Sound& sound, FrequencyBand band) {
    std::vector<Biquad> filters = bandPassFilters(band, sound.rate().perSecond());
    const Rate blocks(powerBlocksPerSecond);
    std::vector<float> powers(blocks.indexAt(sound.duration()) + 1);
    if (band.low >= std::min(band.high, sound.rate().perSecond() / 2))
        return powers;

    std::int64_t next = 0;
    for (std::int64_t block = 0; block < std::ssize(powers); ++block) {
        const std::int64_t first = next;
        const std::int64_t end = std::min<std::int64_t>(
            sound.rate().indexAt(blocks.timeOf(block + 1)), std::ssize(sound.samples()));
        double sum = 0;
        for (; next < end; ++next) {
            glm::dvec2 level =
                glm::dvec2(sound.samples()[next][0], sound.samples()[next][1]) / 32'768.0;
            for (Biquad& filter : filters)
                level = filter.process(level);
            sum += glm::dot(level, level) / 2;
        }
        powers[block] =
            static_cast<float>(sum / static_cast<double>(std::max<std::int64_t>(end - first, 1)));
    }
    return powers;
}

BandEnvelope::BandEnvelope(const Sound& sound, const EnvelopeSettings& settings)
    : release_(settings.release) {
    const std::vector<float> powers = measureBandPower(sound, settings.band);

    // The window spans a cycle of the lowest frequency, so that a bass note gives a steady level.
    const std::int64_t halfWindow =
        std::llround(powerBlocksPerSecond / std::clamp(settings.band.low, 25.0, 100.0) / 2);
    const double rise = smoothingFactor(settings.attack);
    const double fall = smoothingFactor(settings.release);
    double level = 0;
    for (std::int64_t block = 0; block <= std::ssize(powers) + halfWindow; ++block) {
        const auto at = [&](std::int64_t index) {
            return powers.begin() + std::clamp<std::int64_t>(index, 0, std::ssize(powers));
        };
        const double meanSquare =
            std::accumulate(at(block - halfWindow), at(block + halfWindow), 0.0) /
            static_cast<double>(2 * halfWindow);
        const double amplitude = std::sqrt(2 * meanSquare);
        level += (amplitude - level) * (amplitude > level ? rise : fall);
        levels_.push_back(static_cast<float>(level));
    }
}

double BandEnvelope::levelAt(Ticks time) const {
    const double position = toSeconds(time) * powerBlocksPerSecond;
    const auto last = static_cast<double>(levels_.size() - 1);
    if (position < 0)
        return 0;
    if (position >= last)
        return release_ > 0 ? levels_.back() *
                                  portable::exp((last - position) / powerBlocksPerSecond / release_)
                            : 0;
    const auto index = static_cast<std::size_t>(position);
    return glm::mix<double>(levels_[index], levels_[index + 1], position - std::floor(position));
}

} // namespace ember::audio
