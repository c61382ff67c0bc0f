#pragma once

#include "core/hash.h"

namespace ember {

/// Random numbers as a hash of what they are for. There is no generator to advance, so the
/// order of draws never matters and editing one object never reshuffles another.
class KeyedRandom {
public:
    KeyedRandom(std::uint64_t sceneSeed, std::string_view objectId)
        : key_(Hasher().value(sceneSeed).text(objectId).result()) {}

    /// Uniform in [0, 1). `purpose` is an enumerator that names what the number decides.
    template <class Purpose>
    double uniform(std::uint64_t index, Purpose purpose) const {
        return unitInterval(combine(combine(key_, index), static_cast<std::uint64_t>(purpose)));
    }

private:
    std::uint64_t key_;
};

} // namespace ember
