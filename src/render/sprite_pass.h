#pragma once

#include "render/gl_objects.h"
#include "render/shot.h"

namespace ember {

/// Draws the sprites of all populations as one stream, far to near. Their images share an array
/// texture, and premultiplied alpha serves both blend modes, so interleaving them costs nothing.
class SpritePass {
public:
    /// `needsOrder` forces a sort; otherwise purely additive sprites go without.
    void prepare(const std::vector<const Population*>& populations, const Shot& shot,
                 bool needsOrder);

    /// Draws those not yet drawn that are further from the eye than `depth`.
    void drawBeyond(double depth, const Shot& shot);
    void drawRest(const Shot& shot) { drawUpTo(instances_.size(), shot); }

private:
    struct Instance {
        glm::vec3 centre; ///< In eye space, where further is more negative.
        float layer;
        glm::vec2 size;
        glm::vec4 color;
    };

    void gather(const Population& population, float layer, const View& view);
    void sortFarToNear();
    void uploadImages(std::vector<ImagePtr> images);
    void drawUpTo(std::size_t end, const Shot& shot);

    Program program_{"sprite.vert", "sprite.frag"};
    GlName layout_{GlName::Type::VertexArray};
    GlName buffer_{GlName::Type::Buffer};
    GlName texture_{GlName::Type::Texture};
    std::vector<ImagePtr> images_;
    std::vector<Instance> instances_;
    std::size_t drawn_ = 0;
};

} // namespace ember
