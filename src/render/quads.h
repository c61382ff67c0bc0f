#pragma once

#include "render/draw_list.h"
#include "render/sprite_atlas.h"

namespace ember {

/// A sprite, a streak or a piece of ribbon, in eye space, as `sprite.vert` takes it.
struct Quad {
    struct End {
        glm::vec3 centre;
        float along;     ///< From 0 at the picture's top to 1 at its bottom.
        glm::vec3 side;  ///< To the picture's right-hand edge.
        glm::vec4 color; ///< Premultiplied; alpha 0 adds light.
    };

    End head;
    End tail;
    glm::vec3 cell;
    glm::vec3 nextCell; ///< Its corner, and how far it has faded in.
    glm::vec3 paint;    ///< Softness; how round it is lit, or −1 for unlit; and 1 to multiply.
    float lead;         ///< The material's. The shader does not read it.

    float depth() const { return -(head.centre.z + tail.centre.z) / 2; }
    float sortingDepth() const { return depth() - lead; }
};

/// Replaces `quads` by those of `sprites` as the shot sees them.
void buildQuads(const SpriteList& sprites, const Shot& shot, const SpriteAtlas& atlas,
                std::vector<Quad>& quads);

/// Whether each is a few pixels wide, lies flat to the screen and is one colour, as `dot.vert`
/// needs.
bool areDots(const std::vector<Quad>& quads, const Shot& shot);

} // namespace ember
