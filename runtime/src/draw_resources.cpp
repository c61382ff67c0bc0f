#include "draw_resources.h"

#include "algo/lighting/brdf_table.h"
#include "handles.h"

#include <glm/gtc/packing.hpp>

namespace ember::runtime {
namespace {

/// How many frames something that has no single owner is kept for, once it is no longer drawn.
constexpr std::int64_t idleFrames = 600;

std::vector<std::uint64_t> toHalves(const std::vector<glm::vec4>& texels) {
    std::vector<std::uint64_t> halves(texels.size());
    std::ranges::transform(texels, halves.begin(), glm::packHalf4x16);
    return halves;
}

} // namespace

void DrawResources::beginFrame() {
    ++frame_;
    inUse_.clear();
    releasedIds_.clear();
    const auto releaseIf = [this](auto& entries, auto isUnused) {
        std::erase_if(entries, [&](const auto& entry) {
            const bool releases = isUnused(entry.second);
            if (releases && entry.second.described.id != 0)
                releasedIds_.push_back(entry.second.described.id);
            return releases;
        });
    };
    const auto hasNoSource = [](const auto& entry) { return entry.source.expired(); };
    releaseIf(arrays_, hasNoSource);
    releaseIf(surfaceMaps_, hasNoSource);
    releaseIf(meshes_, hasNoSource);
    releaseIf(gradients_,
              [this](const auto& entry) { return entry.lastFrame + idleFrames < frame_; });
}

void DrawResources::addToAtlas(const std::vector<const sim::BillboardMaterial*>& materials) {
    std::vector<AtlasEntry> added;
    for (const sim::BillboardMaterial* material : materials) {
        const auto isSame = [&](const AtlasEntry& entry) {
            return entry.material.texture == material->texture &&
                   (entry.material.blend == sim::BlendMode::Premultiplied) ==
                       (material->blend == sim::BlendMode::Premultiplied);
        };
        if (const auto known = std::ranges::find_if(atlasEntries_, isSame);
            known != atlasEntries_.end())
            known->lastFrame = frame_;
        else if (std::ranges::none_of(added, isSame))
            added.push_back({*material, frame_});
    }
    if (added.empty())
        return;

    // If packing runs out of memory, the next frame starts from an empty atlas.
    std::vector<AtlasEntry> entries = std::exchange(atlasEntries_, {});
    std::erase_if(
        entries, [this](const AtlasEntry& entry) { return entry.lastFrame + idleFrames < frame_; });
    const std::size_t knownCount = entries.size();
    entries.insert(entries.end(), added.begin(), added.end());
    std::vector<const sim::BillboardMaterial*> all(entries.size());
    std::ranges::transform(entries, all.begin(),
                           [](const AtlasEntry& entry) { return &entry.material; });
    const render::SpriteAtlas before = std::exchange(atlas_, {});
    atlas_.update(all);
    storeAtlas(entries, knownCount, before);
    atlasEntries_ = std::move(entries);
}

/// The first `knownCount` entries were in the atlas before, and are copied from there.
void DrawResources::storeAtlas(std::span<const AtlasEntry> entries, std::size_t knownCount,
                               const render::SpriteAtlas& before) {
    const std::size_t width = std::size_t{2} * atlas_.side();
    std::vector<std::uint64_t> halves(width * atlas_.side());
    const auto convert = [&](glm::ivec2 corner, int side, const std::vector<glm::vec4>& texels) {
        for (std::size_t y = 0; y < static_cast<std::size_t>(side); ++y)
            std::ranges::transform(std::span(texels).subspan(y * side, side),
                                   &halves[(corner.y + y) * width + corner.x], glm::packHalf4x16);
    };
    const auto copy = [&](const glm::ivec3& from, const glm::ivec3& to) {
        for (std::size_t y = 0; y < static_cast<std::size_t>(to.z); ++y)
            std::copy_n(&atlasTexture_.halves[(from.y + y) * 2 * before.side() + from.x], to.z,
                        &halves[(to.y + y) * width + to.x]);
    };

    for (std::size_t i = 0; i < entries.size(); ++i) {
        const sim::BillboardMaterial& material = entries[i].material;
        const std::vector<glm::vec3>& cells = atlas_.cellsOf(material);
        if (i >= knownCount || before.cellsOf(material)[0].z != cells[0].z) {
            atlas_.forEachSquareOf(material, convert);
            continue;
        }
        for (std::size_t frame = 0; frame < cells.size(); ++frame) {
            for (int divisor = 1; divisor <= static_cast<int>(cells[frame].z); divisor *= 2)
                copy(before.mipSquareOf(before.cellsOf(material)[frame], divisor),
                     atlas_.mipSquareOf(cells[frame], divisor));
        }
    }
    if (atlasTexture_.described.id != 0)
        releasedIds_.push_back(atlasTexture_.described.id);
    store(atlasTexture_, EmberTextureHalf, {width, atlas_.side(), 1}, std::move(halves));
}

const EmberTexture& DrawResources::textureArray(const render::TextureArraySource& source) {
    Entry<EmberTexture>& entry = arrays_[source.key()];
    if (entry.described.id == 0) {
        store(entry, EmberTextureHalfArray, source.size(), toHalves(source.texels()));
        entry.source = source.flipbook.sheet;
    }
    return entry.described;
}

const EmberTexture& DrawResources::gradient(const std::vector<glm::vec4>& colors) {
    Entry<EmberTexture>& entry = gradients_[Hasher().values(colors).result()];
    if (entry.described.id == 0)
        store(entry, EmberTextureHalfArray, {colors.size(), 1, 1}, toHalves(colors));
    entry.lastFrame = frame_;
    return entry.described;
}

const EmberTexture& DrawResources::surfaceMap(const image::ImagePtr& image, bool isSrgb) {
    Entry<EmberTexture>& entry = surfaceMaps_[{image.get(), isSrgb}];
    if (entry.described.id == 0) {
        store(entry, isSrgb ? EmberTextureSrgb8 : EmberTextureRgba8,
              {image->width, image->height, 1}, {});
        entry.described.texels = image->pixels.data();
        entry.source = image;
    }
    inUse_.push_back(image);
    return entry.described;
}

const EmberTexture& DrawResources::brdfTable() {
    if (brdfTable_.described.id == 0) {
        std::vector<glm::vec4> texels;
        for (const glm::vec2& factors : lighting::brdfTable())
            texels.emplace_back(factors, 0, 1);
        store(brdfTable_, EmberTextureHalf, {lighting::brdfTableSize, lighting::brdfTableSize, 1},
              toHalves(texels));
    }
    return brdfTable_.described;
}

const EmberMesh& DrawResources::mesh(const geometry::MeshPtr& mesh) {
    Entry<EmberMesh>& entry = meshes_[mesh.get()];
    if (entry.described.id == 0) {
        const auto attribute = [&](const auto& values) {
            return values.size() == mesh->vertices.size() ? floatsOf(values) : nullptr;
        };
        entry.described = {++lastId_,
                           static_cast<std::uint32_t>(mesh->vertices.size()),
                           static_cast<std::uint32_t>(mesh->indices.size()),
                           floatsOf(mesh->vertices),
                           mesh->indices.data(),
                           attribute(mesh->uvs),
                           attribute(mesh->colors),
                           attribute(mesh->secondUvs),
                           attribute(mesh->tangents)};
        entry.source = mesh;
    }
    if (std::exchange(entry.lastFrame, frame_) != frame_)
        inUse_.push_back(mesh);
    return entry.described;
}

void DrawResources::store(Entry<EmberTexture>& entry, EmberTextureFormat format, glm::ivec3 size,
                          std::vector<std::uint64_t> halves) {
    const glm::uvec3 counts = size;
    entry.halves = std::move(halves);
    entry.described = {++lastId_, format, counts.x, counts.y, counts.z, entry.halves.data()};
}

} // namespace ember::runtime
