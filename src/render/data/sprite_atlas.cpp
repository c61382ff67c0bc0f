#include "render/data/sprite_atlas.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace ember::render {
namespace {

constexpr unsigned maxCellSize = 1024;
constexpr std::size_t maxAtlasSize = 4096;

/// Returns the position that lies `index` texels along the Z-order (Morton) curve.
glm::vec2 decodeMorton(std::size_t index) {
    glm::uvec2 position(0);
    for (unsigned bit = 0; bit < 16; ++bit)
        position |= glm::uvec2((index >> (2 * bit)) & 1U, (index >> (2 * bit + 1)) & 1U) << bit;
    return position;
}

std::vector<glm::vec4> downsampleByTwo(const std::vector<glm::vec4>& square, std::size_t side) {
    std::vector<glm::vec4> half(square.size() / 4, glm::vec4(0));
    for (std::size_t y = 0; side > 1 && y < side; ++y) {
        for (std::size_t x = 0; x < side; ++x)
            half[y / 2 * (side / 2) + x / 2] += square[y * side + x] * 0.25F;
    }
    return half;
}

} // namespace

bool SpriteAtlas::update(const std::vector<const sim::BillboardMaterial*>& materials) {
    std::vector<Entry> wanted;
    for (const sim::BillboardMaterial* material : materials) {
        if (std::find(wanted.begin(), wanted.end(), entryOf(*material)) == wanted.end())
            wanted.push_back(entryOf(*material));
    }
    if (wanted.empty() || wanted == entries_)
        return false;
    entries_ = std::move(wanted);
    pack();
    return true;
}

const std::vector<glm::vec3>& SpriteAtlas::cellsOf(const sim::BillboardMaterial& material) const {
    return cells_.at(std::find(entries_.begin(), entries_.end(), entryOf(material)) -
                     entries_.begin());
}

SpriteAtlas::Entry SpriteAtlas::entryOf(const sim::BillboardMaterial& material) {
    return {material.texture, material.blend == sim::BlendMode::Premultiplied};
}

void SpriteAtlas::pack() {
    // Halve the largest cells until everything fits.
    unsigned limit = maxCellSize;
    const auto sideOf = [&](std::size_t index) -> std::size_t {
        const glm::uvec2 size = entries_[index].flipbook.frameSize();
        return std::min(std::bit_ceil(std::max(size.x, size.y)), limit);
    };
    std::vector<std::size_t> order(entries_.size());
    std::iota(order.begin(), order.end(), 0U);
    const auto area = [&] {
        return std::accumulate(order.begin(), order.end(), std::size_t{0},
                               [&](std::size_t sum, std::size_t i) {
                                   return sum + sideOf(i) * sideOf(i) * entries_[i].flipbook.frames;
                               });
    };
    while (limit > 1 && area() > maxAtlasSize * maxAtlasSize)
        limit /= 2;

    // Placing cells largest first along the Z-order curve aligns each to a multiple of its side.
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return sideOf(a) > sideOf(b); });
    cells_.assign(entries_.size(), {});
    std::size_t used = 0;
    for (const std::size_t index : order) {
        for (int frame = 0; frame < entries_[index].flipbook.frames; ++frame) {
            cells_[index].emplace_back(decodeMorton(used), sideOf(index));
            used += sideOf(index) * sideOf(index);
        }
    }
    side_ = 1 << ((std::bit_width(used - 1) + 1) / 2);
}

void SpriteAtlas::forEachSquare(const SquareVisitor& visit) const {
    for (std::size_t i = 0; i < entries_.size(); ++i)
        visitSquares(entries_[i], cells_[i], visit);
}

void SpriteAtlas::forEachSquareOf(const sim::BillboardMaterial& material,
                                  const SquareVisitor& visit) const {
    visitSquares(entryOf(material), cellsOf(material), visit);
}

glm::ivec3 SpriteAtlas::mipSquareOf(const glm::ivec3& cell, int divisor) const {
    return cell / divisor + glm::ivec3(2 * (side_ - side_ / divisor), 0, 0);
}

void SpriteAtlas::visitSquares(const Entry& entry, const std::vector<glm::vec3>& cells,
                               const SquareVisitor& visit) const {
    for (int frame = 0; frame < entry.flipbook.frames; ++frame) {
        const glm::ivec3 cell = cells[frame];
        std::vector<glm::vec4> texels =
            image::resampleToLinear(entry.flipbook, frame, cell.z, entry.isPremultiplied);
        for (int divisor = 1; divisor <= cell.z; divisor *= 2) {
            const glm::ivec3 square = mipSquareOf(cell, divisor);
            visit(square, square.z, texels);
            texels = downsampleByTwo(texels, square.z);
        }
    }
}

} // namespace ember::render
