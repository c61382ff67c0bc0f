#pragma once

#include <string>
#include <utility>
#include <variant>

namespace ember {

/// An error to report to the artist. `file` and `location` are empty where they do not apply.
struct Error {
    std::string file;
    std::string location; ///< A line or a JSON pointer.
    std::string message;  ///< Includes how to fix the error, if that is known.

    Error withFile(std::string path) const { return {std::move(path), location, message}; }

    std::string describe() const {
        return (file.empty() ? "" : file + ": ") + (location.empty() ? "" : location + ": ") +
               message;
    }
};

/// A value, or the reason why there is none.
template <class T = std::monostate>
class [[nodiscard]] Result {
public:
    Result() = default;
    Result(T value) : outcome_(std::move(value)) {}
    Result(Error error) : outcome_(std::move(error)) {}

    explicit operator bool() const { return outcome_.index() == 0; }
    T& operator*() { return std::get<T>(outcome_); }
    const T& operator*() const { return std::get<T>(outcome_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<Error>(outcome_); }

private:
    std::variant<T, Error> outcome_;
};

} // namespace ember
