#include "render/volume_textures.h"

#include "algo/volumes/volume_detail.h"
#include "core/parallel.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::render {
namespace {

constexpr int occupancyBlockCells = 4;

/// The units of effect materials are free between their draws.
void bindVolumeTexture(std::size_t slot, GLenum target, GLuint texture) {
    const auto unit = static_cast<GLuint>(unitAfter(TextureUnit::FirstOfMaterial, slot));
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindSampler(unit, 0);
    glBindTexture(target, texture);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(target, filter, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(target, wrap, GL_CLAMP_TO_EDGE);
}

void uploadVoxels(GLuint texture, const glm::ivec3& size, GLenum layout, const void* values) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_3D_TEXTURE_SIZE, &largest);
    if (std::max({size.x, size.y, size.z}) > largest)
        throw GlException(fmt::format(
            "the OpenGL driver cannot draw a volume of {}×{}×{} cells; its limit is {} across",
            size.x, size.y, size.z, largest));
    bindVolumeTexture(0, GL_TEXTURE_3D, texture);
    glTexImage3D(GL_TEXTURE_3D, 0, layout == GL_RED ? GL_R32F : GL_RGBA32F, size.x, size.y, size.z,
                 0, layout, GL_FLOAT, values);
}

/// 1 for each block that has anything visible in it, or in a block that touches it.
std::vector<float> occupancyOf(const volumes::Volume& volume, const glm::ivec3& blocks) {
    const std::vector<glm::vec4>& flames = volume.shading.flames;
    const auto firstLit =
        std::ranges::find_if(flames, [](const glm::vec4& flame) { return flame != glm::vec4(0); });
    const float minHeat = static_cast<float>(firstLit - flames.begin() - 1) *
                          volumes::VolumeShading::maxHeat /
                          (volumes::VolumeShading::flameTableSize - 1);
    const volumes::Volume grid{{}, blocks};

    std::vector<char> isVisible(grid.cellCount());
    forEachChunk(volume.size.z, occupancyBlockCells, [&](Chunk slab) {
        volumes::forEachVoxel(
            volume.size, slab.begin, slab.end, [&](const glm::ivec3& cell, std::size_t i) {
                if (volume.extinction[i] > 0 || (volume.hasFlames() && volume.heat[i] > minHeat) ||
                    (!volume.emission.empty() && volume.emission[i] != glm::vec3(0)))
                    isVisible[grid.indexOf(cell / occupancyBlockCells)] = 1;
            });
    });

    std::vector<float> occupancy(grid.cellCount());
    volumes::forEachVoxel(blocks, 0, blocks.z, [&](const glm::ivec3& block, std::size_t i) {
        if (isVisible[i] != 0)
            volumes::forEachVoxel(glm::ivec3(3), 0, 3, [&](const glm::ivec3& offset, std::size_t) {
                occupancy[grid.indexOf(glm::clamp(block + offset - 1, glm::ivec3(0), blocks - 1))] =
                    1;
            });
    });
    return occupancy;
}

/// The mean of the flames between each pair of heats.
std::vector<glm::vec4> preintegrated(const std::vector<glm::vec4>& flames) {
    std::vector<glm::dvec4> integrals{glm::dvec4(0)};
    for (std::size_t i = 1; i < flames.size(); ++i)
        integrals.push_back(integrals.back() + glm::dvec4(flames[i - 1] + flames[i]) / 2.0);
    std::vector<glm::vec4> table;
    for (std::size_t to = 0; to < flames.size(); ++to) {
        for (std::size_t from = 0; from < flames.size(); ++from)
            table.push_back(from == to
                                ? flames[to]
                                : glm::vec4((integrals[to] - integrals[from]) /
                                            (static_cast<double>(to) - static_cast<double>(from))));
    }
    return table;
}

} // namespace

void VolumeTextures::update(const volumes::VolumePtr& source,
                            std::vector<volumes::VolumeLightSource> lights, std::size_t maxCells) {
    const bool isSameShape = source == source_ && maxCells == maxCells_;
    if (isSameShape && lights == lights_)
        return;

    // If an upload fails, the next call starts again.
    source_.reset();
    if (!isSameShape) {
        drawn_ =
            source->detail
                ? std::make_shared<const volumes::Volume>(volumes::withDetail(*source, maxCells))
                : source;
        uploadShape();
    }
    uploadVoxels(voxels_, drawn_->size, GL_RGBA, volumes::lightVolume(*drawn_, lights).data());
    glActiveTexture(GL_TEXTURE0);
    source_ = source;
    maxCells_ = maxCells;
    lights_ = std::move(lights);
}

void VolumeTextures::apply(const ShaderProgram& program, const sim::View& view,
                           double aspect) const {
    const volumes::Volume& volume = *drawn_;
    program.set("eyeToBox",
                glm::mat4(glm::inverse(view.worldToEye() * glm::scale(volume.cellsToWorld(),
                                                                      glm::dvec3(volume.size)))));
    program.set("clipToEye", glm::mat4(glm::inverse(view.eyeToClip(aspect))));
    program.set("boxMetres", glm::vec3(volume.bounds.max - volume.bounds.min));
    program.set("boxCells", glm::vec3(volume.size));
    program.set("blockCells", static_cast<float>(occupancyBlockCells));
    program.set("flameDensity", volume.shading.flameDensity);

    std::size_t slot = 0;
    for (const auto& [sampler, texture] : {std::pair("voxels", &voxels_),
                                           {"occupancy", &occupancy_},
                                           {"heat", &heat_},
                                           {"flameTable", &flameTable_}}) {
        bindVolumeTexture(slot, texture == &flameTable_ ? GL_TEXTURE_2D : GL_TEXTURE_3D, *texture);
        program.set(sampler, unitAfter(TextureUnit::FirstOfMaterial, slot++));
    }
    glActiveTexture(GL_TEXTURE0);
}

void VolumeTextures::uploadShape() {
    const volumes::Volume& volume = *drawn_;
    const glm::ivec3 blocks = (volume.size + occupancyBlockCells - 1) / occupancyBlockCells;
    uploadVoxels(occupancy_, blocks, GL_RED, occupancyOf(volume, blocks).data());
    if (!volume.hasFlames())
        return;

    Buffer<float> fractions(volume.heat.size());
    std::ranges::transform(volume.heat, fractions.begin(),
                           [](float heat) { return heat / volumes::VolumeShading::maxHeat; });
    uploadVoxels(heat_, volume.size, GL_RED, fractions.data());
    constexpr auto side = static_cast<GLsizei>(volumes::VolumeShading::flameTableSize);
    bindVolumeTexture(0, GL_TEXTURE_2D, flameTable_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, side, side, 0, GL_RGBA, GL_FLOAT,
                 preintegrated(volume.shading.flames).data());
}

} // namespace ember::render
