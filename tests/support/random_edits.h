#pragma once

#include "core/hash.h"
#include "model/document.h"

namespace ember::test {

/// Seeded random numbers that are the same with every standard library.
class SeededRandom {
public:
    explicit SeededRandom(std::uint64_t seed) : state_(seed) {}

    std::size_t below(std::size_t count) { return mixBits(++state_ * 0x9e3779b97f4a7c15U) % count; }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(below(1'000'001)) / 1e6;
    }

    template <class Item>
    const Item& pick(const std::vector<Item>& items) {
        return items[below(items.size())];
    }

private:
    std::uint64_t state_;
};

/// A moderate value that the property allows. References name a suitable object of `document`.
model::Value randomValue(SeededRandom& rng, const model::Property& property,
                         const model::Document& document);

/// A track with keys within `seconds`, and random interpolation, handles and extrapolation.
model::Track randomTrack(SeededRandom& rng, const model::PropertyPath& channel, double seconds);

/// Lowers the counts, the emission rate and the prewarm time, which would only slow a test down.
void reduceWorkload(model::Object& object);

/// Changes a value, a key, a bar or a driver, or adds, removes, copies, moves or instances an
/// object. The result is valid.
model::DocumentPtr randomlyEdited(SeededRandom& rng, const model::DocumentPtr& document);

} // namespace ember::test
