#pragma once

#include <cstddef>
#include <vector>

namespace ember {

/// A contiguous array that grows at the back and drops from the front, both in amortised constant
/// time.
template <class T>
class SlidingArray {
public:
    SlidingArray() = default;
    SlidingArray(const SlidingArray& other) : store_(other.begin(), other.end()) {}
    SlidingArray& operator=(const SlidingArray& other) {
        store_ = std::vector<T>(other.begin(), other.end());
        dropped_ = 0;
        return *this;
    }

    std::size_t size() const { return store_.size() - dropped_; }
    T* begin() { return store_.data() + dropped_; }
    const T* begin() const { return store_.data() + dropped_; }
    T* end() { return store_.data() + store_.size(); }
    const T* end() const { return store_.data() + store_.size(); }
    T& operator[](std::size_t index) { return begin()[index]; }
    const T& operator[](std::size_t index) const { return begin()[index]; }

    void resize(std::size_t count) { store_.resize(dropped_ + count); }

    void assign(const T* first, const T* last) {
        store_.assign(first, last);
        dropped_ = 0;
    }

    void dropFront(std::size_t count) {
        dropped_ += count;
        if (dropped_ > size() / 4) {
            store_.erase(store_.begin(), store_.begin() + static_cast<std::ptrdiff_t>(dropped_));
            dropped_ = 0;
        }
    }

private:
    std::vector<T> store_;
    std::size_t dropped_ = 0;
};

} // namespace ember
