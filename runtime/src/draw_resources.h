#pragma once

#include "emberline.h"
#include "render/data/effect_shading.h"
#include "render/data/sprite_atlas.h"

namespace ember::runtime {

/// The textures and meshes of a draw list, in the forms that a game uploads. Each keeps its id for
/// as long as its source lives. The references are valid until the next `beginFrame`.
class DrawResources {
public:
    /// Releases what no effect can use any more.
    void beginFrame();
    const std::vector<std::uint32_t>& releasedIds() const { return releasedIds_; }

    /// The atlas keeps the textures of recent frames too, so that it is seldom packed again.
    void addToAtlas(const std::vector<const sim::BillboardMaterial*>& materials);
    const render::SpriteAtlas& atlas() const { return atlas_; }
    const EmberTexture& atlasTexture() const { return atlasTexture_.described; }

    const EmberTexture& textureArray(const render::TextureArraySource& source);
    const EmberTexture& gradient(const std::vector<glm::vec4>& colors);
    const EmberTexture& surfaceMap(const image::ImagePtr& image, bool isSrgb);
    const EmberTexture& brdfTable();
    const EmberMesh& mesh(const geometry::MeshPtr& mesh);

private:
    template <class Described>
    struct Entry {
        Described described{};
        std::weak_ptr<const void> source{};
        std::vector<std::uint64_t> halves{}; ///< A texel each.
        std::int64_t lastFrame = 0;
    };

    struct AtlasEntry {
        sim::BillboardMaterial material;
        std::int64_t lastFrame;
    };

    void store(Entry<EmberTexture>& entry, EmberTextureFormat format, glm::ivec3 size,
               std::vector<std::uint64_t> halves);
    void storeAtlas(std::span<const AtlasEntry> entries, std::size_t knownCount,
                    const render::SpriteAtlas& before);

    std::int64_t frame_ = 0;
    std::uint32_t lastId_ = 0;
    std::vector<std::uint32_t> releasedIds_;
    std::vector<std::shared_ptr<const void>> inUse_; ///< Sources that the game reads directly.

    render::SpriteAtlas atlas_;
    std::vector<AtlasEntry> atlasEntries_;
    Entry<EmberTexture> atlasTexture_;
    Entry<EmberTexture> brdfTable_;
    std::map<render::TextureArraySource::Key, Entry<EmberTexture>> arrays_;
    std::map<std::uint64_t, Entry<EmberTexture>> gradients_; ///< By their hash.
    std::map<std::pair<const image::Image*, bool>, Entry<EmberTexture>> surfaceMaps_;
    std::map<const geometry::Mesh*, Entry<EmberMesh>> meshes_;
};

} // namespace ember::runtime
