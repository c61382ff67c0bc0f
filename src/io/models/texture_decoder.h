#pragma once

#include "algo/image/image.h"
#include "io/models/model_file.h"

#include <functional>
#include <map>

namespace ember::io {

/// Decodes each of a model's images once, within limits, and records the first that fails.
class TextureDecoder {
public:
    static constexpr int maxSide = 4096; ///< A larger image is downscaled.
    static constexpr std::size_t maxTexels = std::size_t{1} << 28U; ///< In all of a model's images.

    explicit TextureDecoder(ModelFile& file) : file_(file) {}

    /// `name` identifies the image, in messages too. `read` gives its file's bytes. Returns null if
    /// it cannot be read.
    image::ImagePtr decode(const std::string& name,
                           const std::function<Result<std::string>()>& read);

private:
    ModelFile& file_;
    std::map<std::string, image::ImagePtr> images_;
    std::size_t texels_ = 0;
};

/// An image as large as the larger of two, either of which may be null and so white. `combine` is
/// given their nearest pixels, as fractions.
image::ImagePtr
combineImages(const image::ImagePtr& first, const image::ImagePtr& second,
              const std::function<glm::vec4(const glm::vec4&, const glm::vec4&)>& combine);

} // namespace ember::io
