#include "io/models/texture_decoder.h"

#include "io/assets/image_file.h"

#include <fmt/format.h>

namespace ember::io {

image::ImagePtr TextureDecoder::decode(const std::string& name,
                                       const std::function<Result<std::string>()>& read) {
    const auto [known, isNew] = images_.try_emplace(name);
    if (!isNew)
        return known->second;

    const Result<std::string> bytes =
        texels_ < maxTexels ? read()
                            : Error{{},
                                    {},
                                    fmt::format("is past the limit of {} million pixels in all",
                                                maxTexels / 1'000'000)};
    Result<image::Image> image =
        bytes ? decodeImage(*bytes, {.downscaleTo = maxSide, .keepsValues = true}) : bytes.error();
    if (!image) {
        if (file_.readError.empty())
            file_.readError =
                fmt::format("has a texture, {}, that {}", name, image.error().message);
        else
            file_.omissions.insert(fmt::format("its texture {} {}", name, image.error().message));
        return nullptr;
    }
    if (const glm::ivec2 size = declaredImageSize(*bytes); std::max(size.x, size.y) > maxSide)
        file_.omissions.insert(
            fmt::format("its texture {} is {}×{}, and is reduced to {} pixels across", name, size.x,
                        size.y, maxSide));
    texels_ += image->pixels.size();
    return known->second = std::make_shared<const image::Image>(std::move(*image));
}

image::ImagePtr
combineImages(const image::ImagePtr& first, const image::ImagePtr& second,
              const std::function<glm::vec4(const glm::vec4&, const glm::vec4&)>& combine) {
    const auto sizeOf = [](const image::ImagePtr& image) {
        return image ? glm::ivec2(image->width, image->height) : glm::ivec2(1);
    };
    const glm::ivec2 size = glm::max(sizeOf(first), sizeOf(second));
    const auto pixelOf = [&](const image::ImagePtr& image, int x, int y) {
        return image ? glm::vec4(image->at(x * image->width / size.x, y * image->height / size.y)) /
                           255.0F
                     : glm::vec4(1);
    };
    image::Image combined{size.x, size.y, {}};
    combined.pixels.reserve(static_cast<std::size_t>(size.x) * size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x)
            combined.pixels.emplace_back(
                glm::clamp(combine(pixelOf(first, x, y), pixelOf(second, x, y)), 0.0F, 1.0F) *
                    255.0F +
                0.5F);
    }
    return std::make_shared<const image::Image>(std::move(combined));
}

} // namespace ember::io
