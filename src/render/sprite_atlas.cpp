#include "render/sprite_atlas.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace ember {
namespace {

constexpr unsigned largestCell = 1024;
constexpr std::size_t largestAtlas = 4096;

/// Returns the position that lies `index` texels along the Z-order (Morton) curve.
glm::vec2 alongZOrder(std::size_t index) {
    glm::uvec2 place(0);
    for (unsigned bit = 0; bit < 16; ++bit)
        place |= glm::uvec2((index >> (2 * bit)) & 1U, (index >> (2 * bit + 1)) & 1U) << bit;
    return place;
}

std::vector<glm::vec4> halved(const std::vector<glm::vec4>& square, std::size_t side) {
    std::vector<glm::vec4> half(square.size() / 4, glm::vec4(0));
    for (std::size_t y = 0; side > 1 && y < side; ++y) {
        for (std::size_t x = 0; x < side; ++x)
            half[y / 2 * (side / 2) + x / 2] += square[y * side + x] * 0.25F;
    }
    return half;
}

} // namespace

void SpriteAtlas::hold(const std::vector<const Material*>& materials) {
    std::vector<Picture> wanted;
    for (const Material* material : materials) {
        if (std::find(wanted.begin(), wanted.end(), pictureOf(*material)) == wanted.end())
            wanted.push_back(pictureOf(*material));
    }
    if (wanted.empty() || wanted == pictures_)
        return;
    pictures_ = std::move(wanted);
    pack();
    upload();
}

const std::vector<glm::vec3>& SpriteAtlas::cellsOf(const Material& material) const {
    return cells_.at(std::find(pictures_.begin(), pictures_.end(), pictureOf(material)) -
                     pictures_.begin());
}

void SpriteAtlas::bind(const Program& program) const {
    program.set("atlas", TextureUnit::Picture, texture_);
    program.set("atlasSide", static_cast<float>(side_));
}

SpriteAtlas::Picture SpriteAtlas::pictureOf(const Material& material) {
    return {material.picture, material.blend == Blend::Premultiplied};
}

void SpriteAtlas::pack() {
    // Halve the largest cells until everything fits.
    unsigned limit = largestCell;
    const auto sideOf = [&](std::size_t index) -> std::size_t {
        const glm::uvec2 size = pictures_[index].book.frameSize();
        return std::min(std::bit_ceil(std::max(size.x, size.y)), limit);
    };
    std::vector<std::size_t> order(pictures_.size());
    std::iota(order.begin(), order.end(), 0U);
    const auto area = [&] {
        return std::accumulate(order.begin(), order.end(), std::size_t{0},
                               [&](std::size_t sum, std::size_t i) {
                                   return sum + sideOf(i) * sideOf(i) * pictures_[i].book.frames;
                               });
    };
    while (limit > 1 && area() > largestAtlas * largestAtlas)
        limit /= 2;

    // Placing cells largest first along the Z-order curve aligns each to a multiple of its side.
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return sideOf(a) > sideOf(b); });
    cells_.assign(pictures_.size(), {});
    std::size_t used = 0;
    for (const std::size_t index : order) {
        for (int frame = 0; frame < pictures_[index].book.frames; ++frame) {
            cells_[index].emplace_back(alongZOrder(used), sideOf(index));
            used += sideOf(index) * sideOf(index);
        }
    }
    side_ = 1 << ((std::bit_width(used - 1) + 1) / 2);
}

void SpriteAtlas::upload() const {
    bindTexture(TextureUnit::Picture, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, 2 * side_, side_, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 std::vector<std::uint32_t>(std::size_t{2} * side_ * side_).data());
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
        for (int frame = 0; frame < pictures_[i].book.frames; ++frame) {
            const glm::ivec3 cell = cells_[i][frame];
            std::vector<glm::vec4> texels =
                resampleToLinear(pictures_[i].book, frame, cell.z, pictures_[i].isPremultiplied);
            for (int shrink = 1; shrink <= cell.z; shrink *= 2) {
                const glm::ivec3 small = cell / shrink;
                glTexSubImage2D(GL_TEXTURE_2D, 0, 2 * (side_ - side_ / shrink) + small.x, small.y,
                                small.z, small.z, GL_RGBA, GL_FLOAT, texels.data());
                texels = halved(texels, small.z);
            }
        }
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

} // namespace ember
