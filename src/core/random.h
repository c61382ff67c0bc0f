#pragma once

#include "core/hash.h"

namespace ember {

/// Random numbers as a hash of what they are for. There is no generator to advance, so the
/// order of draws never matters and editing one object never reshuffles another.
class KeyedRandom {
public:
    /// `objectSeed` is the object's own seed, which varies it without affecting other objects.
    KeyedRandom(std::uint64_t sceneSeed, std::string_view objectId, std::uint64_t objectSeed = 0)
        : key_(Hasher().value(sceneSeed).text(objectId).result() ^ mixBits(objectSeed)) {}

    std::uint64_t key() const { return key_; }

    template <class Purpose>
    std::uint64_t bits(std::uint64_t index, Purpose purpose) const {
        return hashCombine(hashCombine(key_, index), static_cast<std::uint64_t>(purpose));
    }

    /// Uniform in [0, 1). `purpose` is an enumerator that names what the number decides.
    template <class Purpose>
    double uniform(std::uint64_t index, Purpose purpose) const {
        return hashToUnitInterval(bits(index, purpose));
    }

private:
    std::uint64_t key_;
};

} // namespace ember
