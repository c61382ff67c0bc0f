#pragma once

namespace ember::io {

/// For `QImageReader`, whose default limit of 128 MiB is too small for the largest supported
/// images.
constexpr int maxDecodedMebibytes = 4096;

} // namespace ember::io
