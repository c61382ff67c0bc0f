#pragma once

#include "sim/frame.h"

namespace ember::render {

/// Packs every frame of every billboard texture into one texture, so that all billboards can be
/// drawn in one sorted stream. Cells are power-of-two squares, aligned so that their mipmaps never
/// mix. Each mip level lies to the right of the one before, which software renderers sample far
/// faster than OpenGL's own mipmaps.
class SpriteAtlas {
public:
    /// Repacks the atlas if necessary. The layout depends only on `materials`, never on earlier
    /// calls. Returns whether it changed.
    bool update(const std::vector<const sim::BillboardMaterial*>& materials);

    /// Returns each flipbook frame's cell: its corner in xy and its side in z, in texels.
    const std::vector<glm::vec3>& cellsOf(const sim::BillboardMaterial& material) const;

    /// The texture is twice as wide as it is high.
    int side() const { return side_; }

    /// Calls `visit` with each square of the texture that is in use: its corner, its side and its
    /// texels, in premultiplied linear light.
    using SquareVisitor =
        std::function<void(glm::ivec2 corner, int side, const std::vector<glm::vec4>& texels)>;
    void forEachSquare(const SquareVisitor& visit) const;

    /// The same for one material's texture.
    void forEachSquareOf(const sim::BillboardMaterial& material, const SquareVisitor& visit) const;

    /// The corner and the side of a cell in the mip level that is `divisor` times smaller.
    glm::ivec3 mipSquareOf(const glm::ivec3& cell, int divisor) const;

private:
    struct Entry {
        image::Flipbook flipbook;
        bool isPremultiplied;

        bool operator==(const Entry&) const = default;
    };

    static Entry entryOf(const sim::BillboardMaterial& material);
    void pack();
    void visitSquares(const Entry& entry, const std::vector<glm::vec3>& cells,
                      const SquareVisitor& visit) const;

    std::vector<Entry> entries_;
    std::vector<std::vector<glm::vec3>> cells_;
    int side_ = 1;
};

} // namespace ember::render
