#pragma once

#include "render/gl_objects.h"
#include "sim/frame.h"

namespace ember {

/// Packs every frame of every billboard texture into one texture, so that all billboards can be
/// drawn in one sorted stream. Cells are power-of-two squares, aligned so that their mipmaps never
/// mix. Each mip level lies to the right of the one before, which software renderers sample far
/// faster than OpenGL's own mipmaps.
class SpriteAtlas {
public:
    /// Repacks the atlas if necessary. The layout depends only on `materials`, never on earlier
    /// calls.
    void hold(const std::vector<const Material*>& materials);

    /// Returns each flipbook frame's cell: its corner in xy and its side in z, in texels.
    const std::vector<glm::vec3>& cellsOf(const Material& material) const;

    void bind(const Program& program) const;

private:
    struct Picture {
        Flipbook book;
        bool isPremultiplied;

        bool operator==(const Picture&) const = default;
    };

    static Picture pictureOf(const Material& material);
    void pack();
    void upload() const;

    GlName texture_{GlName::Type::Texture};
    std::vector<Picture> pictures_;
    std::vector<std::vector<glm::vec3>> cells_;
    int side_ = 1;
};

} // namespace ember
