#include "render/sprite_pass.h"

#include "algo/radix_sort.h"

#include <algorithm>
#include <bit>

namespace ember {
namespace {

constexpr int largestSpriteSide = 1024;

/// The fewest array layers that OpenGL 3.3 promises.
constexpr std::size_t mostSpriteImages = 256;

} // namespace

void SpritePass::prepare(const std::vector<const Population*>& populations, const Shot& shot,
                         bool needsOrder) {
    instances_.clear();
    drawn_ = 0;
    std::vector<ImagePtr> images;
    for (const Population* population : populations) {
        const auto layer =
            std::find(images.begin(), images.end(), population->sprite) - images.begin();
        if (layer == std::ssize(images))
            images.push_back(population->sprite);
        gather(*population, static_cast<float>(layer), shot.view);
        needsOrder |= !population->additive;
    }
    if (instances_.empty())
        return;

    if (needsOrder)
        sortFarToNear();
    if (images != images_)
        uploadImages(std::move(images));
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(instances_.size() * sizeof(Instance)),
                 instances_.data(), GL_STREAM_DRAW);
}

void SpritePass::drawBeyond(double depth, const Shot& shot) {
    const auto nearer =
        std::partition_point(instances_.begin(), instances_.end(),
                             [depth](const Instance& sprite) { return -sprite.centre.z > depth; });
    drawUpTo(nearer - instances_.begin(), shot);
}

void SpritePass::gather(const Population& population, float layer, const View& view) {
    const glm::mat4 worldToEye = view.worldToEye();
    const Image& image = *population.sprite;
    const glm::vec2 shape = glm::vec2(image.width, image.height) / static_cast<float>(image.width);
    const glm::vec4 blend(1, 1, 1, population.additive ? 0 : 1);
    for (std::size_t i = 0; i < population.count(); ++i) {
        const glm::vec3 centre = worldToEye * glm::vec4(population.positions[i], 1);
        if (-centre.z >= view.lens.near && -centre.z <= view.lens.far)
            instances_.push_back(
                {centre, layer, shape * population.sizes[i], population.colors[i] * blend});
    }
}

void SpritePass::sortFarToNear() {
    std::vector<float> depths(instances_.size());
    std::transform(instances_.begin(), instances_.end(), depths.begin(),
                   [](const Instance& sprite) { return sprite.centre.z; });

    std::vector<Instance> sorted;
    sorted.reserve(instances_.size());
    for (const std::uint32_t index : sortedOrder(depths))
        sorted.push_back(instances_[index]);
    instances_.swap(sorted);
}

void SpritePass::uploadImages(std::vector<ImagePtr> images) {
    if (images.size() > mostSpriteImages)
        throw GlFailure("a frame can show at most " + std::to_string(mostSpriteImages) +
                        " different sprite images");

    unsigned widest = 1;
    for (const ImagePtr& image : images)
        widest = std::max<unsigned>(widest, std::max(image->width, image->height));
    const int side = std::min(static_cast<int>(std::bit_ceil(widest)), largestSpriteSide);

    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA16F, side, side,
                 static_cast<GLsizei>(images.size()), 0, GL_RGBA, GL_FLOAT, nullptr);
    for (std::size_t layer = 0; layer < images.size(); ++layer) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, static_cast<GLint>(layer), side, side, 1,
                        GL_RGBA, GL_FLOAT, resampleToLinear(*images[layer], side).data());
    }
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    images_ = std::move(images);
}

void SpritePass::drawUpTo(std::size_t end, const Shot& shot) {
    if (end <= drawn_)
        return;

    program_.use();
    program_.set("eyeToClip", shot.eyeToClip());
    program_.set("pixelsHigh", static_cast<float>(shot.size.y));
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_);
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);

    const std::size_t start = drawn_ * sizeof(Instance);
    bindFloats(0, 4, sizeof(Instance), start + offsetof(Instance, centre), true);
    bindFloats(1, 2, sizeof(Instance), start + offsetof(Instance, size), true);
    bindFloats(2, 4, sizeof(Instance), start + offsetof(Instance, color), true);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(end - drawn_));
    drawn_ = end;
}

} // namespace ember
