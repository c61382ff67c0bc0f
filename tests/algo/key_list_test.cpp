#include "algo/curves/key_list.h"

#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

/// Each optional part of a key is rare, so that lists with and without it are both made.
std::vector<curves::Key> keysOfEveryForm(SeededRandom& rng) {
    std::vector<curves::Key> keys(1 + rng.below(12));
    Ticks time = -5000;
    for (curves::Key& each : keys) {
        time += static_cast<Ticks>(1 + rng.below(1000));
        each = {time, {rng.between(-9, 9), 0, 0, rng.below(10) == 0 ? 0.5 : 0}};
        if (rng.below(8) == 0)
            each.interpolation = rng.pick(curves::allInterpolations());
        if (rng.below(12) == 0)
            each.easing.period = 0.7;
        if (rng.below(10) == 0) {
            each.handleType = curves::HandleType::Free;
            (rng.below(2) == 0 ? each.in : each.out) = {0.1, rng.between(-1, 1)};
        }
    }
    return keys;
}

RC_GTEST_PROP(KeyList, ReturnsTheKeysThatItWasGiven, (unsigned seed)) {
    SeededRandom rng(seed);
    const std::vector<curves::Key> keys = keysOfEveryForm(rng);
    const curves::KeyList list(keys);
    RC_ASSERT(list.toVector() == keys);

    const std::size_t begin = rng.below(keys.size());
    const std::vector<curves::Key> tail(keys.begin() + static_cast<long>(begin), keys.end());
    RC_ASSERT(list.slice(begin, keys.size()).toVector() == tail);
    RC_ASSERT(list.indexAt(keys[begin].time) == begin);
    RC_ASSERT(list.indexAt(keys[begin].time - 1) == std::max<std::size_t>(begin, 1) - 1);

    std::vector<curves::Key> changed = keys;
    changed[begin].value.y = 3;
    RC_ASSERT(list.commonPrefixWith(changed) == begin);
}

} // namespace
} // namespace ember::test
