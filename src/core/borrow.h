#pragma once

#include <memory>

namespace ember {

/// A shared pointer that owns nothing and counts no references. `value` must outlive its copies.
template <class T>
std::shared_ptr<T> borrow(T& value) {
    return {std::shared_ptr<T>(), &value};
}

} // namespace ember
