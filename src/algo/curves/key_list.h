#pragma once

#include "algo/curves/key.h"

#include <memory>
#include <vector>

namespace ember::curves {

/// Keys in strictly increasing time, stored compactly: 16 bytes each if they are numbers with one
/// interpolation and automatic handles. It is immutable, and copies share the storage.
class KeyList {
public:
    /// A key's time and the first component of its value.
    struct Point {
        Ticks time;
        double value;
    };

    /// Makes each key as it is read.
    class Iterator {
    public:
        Iterator(const KeyList& list, std::size_t index) : list_(&list), index_(index) {}
        Key operator*() const { return (*list_)[index_]; }
        void operator++() { ++index_; }
        bool operator==(const Iterator&) const = default;

    private:
        const KeyList* list_;
        std::size_t index_;
    };

    KeyList() = default;
    KeyList(const std::vector<Key>& keys);

    std::size_t size() const { return points_.size(); }
    std::span<const Point> points() const { return points_; }
    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, size()}; }
    Key front() const { return (*this)[0]; }
    Key back() const { return (*this)[size() - 1]; }

    Key operator[](std::size_t index) const {
        const std::size_t stored = first_ + index;
        const Style& style =
            storage_->styles[storage_->styleIndices.empty() ? 0 : storage_->styleIndices[stored]];
        Key key{points_[index].time,
                {points_[index].value, storage_->otherComponents.empty()
                                           ? glm::dvec3(0)
                                           : storage_->otherComponents[stored]},
                style.interpolation,
                style.easing,
                style.handleType};
        if (!storage_->handles.empty())
            std::tie(key.in, key.out) = storage_->handles[stored];
        return key;
    }

    /// The index of the last key at or before `time`, or 0.
    std::size_t indexAt(Ticks time) const;

    /// The number of keys at the start of both lists that are equal.
    std::size_t commonPrefixWith(const KeyList& other) const;

    /// The keys from index `begin` up to `end`.
    KeyList slice(std::size_t begin, std::size_t end) const;

    std::vector<Key> toVector() const;

    bool operator==(const KeyList& other) const {
        return size() == other.size() && commonPrefixWith(other) == size();
    }

private:
    struct Style {
        Interpolation interpolation;
        EasingParameters easing;
        HandleType handleType;

        bool operator==(const Style&) const = default;
    };

    struct Storage {
        std::vector<Point> points;
        std::vector<Style> styles; ///< One for each run of keys that share it.

        /// Each of these is empty unless some key needs it.
        std::vector<std::uint32_t> styleIndices;
        std::vector<glm::dvec3> otherComponents;
        std::vector<std::pair<std::optional<TangentHandle>, std::optional<TangentHandle>>> handles;
    };

    std::shared_ptr<const Storage> storage_;
    std::size_t first_ = 0;
    std::span<const Point> points_; ///< Avoids an indirection through `storage_`.
};

} // namespace ember::curves
