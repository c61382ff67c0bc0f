#pragma once

#include <QtEndian>

#include <optional>
#include <string_view>

namespace ember::io {

inline bool isPng(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

/// The data of a PNG's first chunk of a type, such as "eXIf".
inline std::optional<std::string_view> findPngChunk(std::string_view bytes, std::string_view type) {
    constexpr std::size_t signatureBytes = 8;
    constexpr std::size_t framingBytes = 12; // Length, type and checksum.
    for (std::size_t at = signatureBytes; isPng(bytes) && at + framingBytes <= bytes.size();) {
        const std::size_t length = qFromBigEndian<std::uint32_t>(&bytes[at]);
        if (bytes.substr(at + 4, 4) == type)
            return bytes.substr(at + 8, length);
        at += framingBytes + length;
    }
    return std::nullopt;
}

} // namespace ember::io
