#pragma once

#include "render/gl_objects.h"
#include "sim/frame.h"

namespace ember {

/// Every frame of every sprite in one texture, so that all can be drawn in one sorted stream.
/// Cells are squares with a power of two for a side, packed so that their mipmaps never mix. Each
/// mipmap lies to the right of the one before, which samples far quicker in software than GL's own.
class SpriteAtlas {
public:
    /// Its contents then depend on these alone, never on what it held before.
    void hold(const std::vector<const Material*>& materials);

    /// For each frame: the corner and the side of its cell, in texels.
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
