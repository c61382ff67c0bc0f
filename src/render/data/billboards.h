#pragma once

#include "render/data/draw_list.h"
#include "render/data/sprite_atlas.h"

namespace ember::render {

/// One billboard or ribbon segment in eye space, laid out as `billboard.vert` reads it.
struct BillboardQuad {
    /// The top edge (`head`) or the bottom edge (`tail`) of the quad.
    struct End {
        glm::vec3 centre;
        float v;             ///< Texture coordinate: 0 at the top and 1 at the bottom.
        glm::vec3 halfWidth; ///< From the centre to the texture's right-hand edge.
        glm::vec4 color;     ///< Premultiplied; alpha 0 blends additively.
    };

    End head;
    End tail;
    glm::vec3 cell;
    glm::vec3 nextCell; ///< The next flipbook cell's corner, and its blend weight.
    glm::vec3 shading;  ///< Soft distance; normal roundness, or −1 if unlit; 1 to multiply.
    float sortBias;     ///< From the material. The shader does not read it.

    bool isEmpty() const { return cell.z == 0; }
    float depth() const { return -(head.centre.z + tail.centre.z) / 2; }
    float sortingDepth() const { return depth() - sortBias; }
};

using BillboardQuads = Buffer<BillboardQuad>;

/// Appends one quad for each instance. `cells` has an entry for each flipbook frame.
void appendQuads(const sim::InstanceBatch& instances, const RenderView& renderView,
                 std::span<const glm::vec3> cells, BillboardQuads& quads);

/// Appends one quad for each point, which joins it to the point before. A ribbon's first is empty.
void appendQuads(const sim::Ribbons& ribbons, const RenderView& renderView,
                 std::span<const glm::vec3> cells, BillboardQuads& quads);

/// Builds a quad for every billboard and ribbon segment, oriented for the view's camera. Replaces
/// the contents of `quads`.
void buildBillboards(const BillboardList& billboards, const RenderView& renderView,
                     const SpriteAtlas& atlas, BillboardQuads& quads);

void sortBackToFront(BillboardQuads& quads);

/// Whether every quad is a few pixels wide, parallel to the screen and of one colour, as
/// `point_sprite.vert` requires.
bool canDrawAsPointSprites(const BillboardQuads& quads, const RenderView& renderView);

} // namespace ember::render
