#pragma once

#include <memory>
#include <optional>

namespace ember {

/// A `std::optional` whose value is on the heap, for a large part that is usually absent.
template <class T>
class HeapOptional {
public:
    HeapOptional() = default;
    HeapOptional(T value) : value_(std::make_unique<T>(std::move(value))) {}
    HeapOptional(std::optional<T> value)
        : value_(value ? std::make_unique<T>(std::move(*value)) : nullptr) {}
    HeapOptional(const HeapOptional& other)
        : value_(other ? std::make_unique<T>(*other) : nullptr) {}
    HeapOptional(HeapOptional&&) noexcept = default;
    ~HeapOptional() = default;

    HeapOptional& operator=(HeapOptional other) noexcept {
        value_ = std::move(other.value_);
        return *this;
    }

    explicit operator bool() const { return value_ != nullptr; }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return value_.get(); }
    const T* operator->() const { return value_.get(); }

    /// These throw `std::bad_optional_access` if there is none.
    T& value() { return value_ ? *value_ : throw std::bad_optional_access(); }
    const T& value() const { return value_ ? *value_ : throw std::bad_optional_access(); }

    T& emplace() { return *(value_ = std::make_unique<T>()); }
    void reset() { value_.reset(); }

private:
    std::unique_ptr<T> value_;
};

} // namespace ember
