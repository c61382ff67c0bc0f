#pragma once

#include "render/gl_objects.h"
#include "sim/frame.h"

namespace ember::render {

/// Packs every frame of every billboard texture into one texture, so that all billboards can be
/// drawn in one sorted stream. Cells are power-of-two squares, aligned so that their mipmaps never
/// mix. Each mip level lies to the right of the one before, which software renderers sample far
/// faster than OpenGL's own mipmaps.
class SpriteAtlas {
public:
    /// Repacks the atlas if necessary. The layout depends only on `materials`, never on earlier
    /// calls.
    void update(const std::vector<const sim::BillboardMaterial*>& materials);

    /// Returns each flipbook frame's cell: its corner in xy and its side in z, in texels.
    const std::vector<glm::vec3>& cellsOf(const sim::BillboardMaterial& material) const;

    void bind(const ShaderProgram& program) const;

private:
    struct Entry {
        image::Flipbook flipbook;
        bool isPremultiplied;

        bool operator==(const Entry&) const = default;
    };

    static Entry entryOf(const sim::BillboardMaterial& material);
    void pack();
    void upload() const;

    GlHandle texture_{GlHandle::Type::Texture};
    std::vector<Entry> entries_;
    std::vector<std::vector<glm::vec3>> cells_;
    int side_ = 1;
};

} // namespace ember::render
