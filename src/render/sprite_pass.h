#pragma once

#include "render/lighting.h"
#include "render/quads.h"

namespace ember {

/// Draws sprites and ribbons of all objects as one stream. Their pictures share an atlas, and one
/// blend function serves every mode, so interleaving them costs nothing. If all are small and face
/// the screen they go as points, which gives the same picture in half the time.
class SpritePass {
public:
    /// Call once a frame, with all that will be drawn.
    void holdPicturesOf(const SpriteList& sprites) { atlas_.hold(sprites.materials()); }

    /// It asks between slices of a long draw. An empty test never gives up.
    void giveUpWhen(std::function<bool()> isAbandoned) { isAbandoned_ = std::move(isAbandoned); }

    /// Readies them for `drawBeyond`. `needsOrder` forces a sort; otherwise purely additive sprites
    /// go without. `solidDepths` is a texture, or 0 if there are no solids.
    void prepare(const SpriteList& sprites, const Shot& shot, const Lighting& lighting,
                 GLuint solidDepths, bool needsOrder);

    /// Draws those not yet drawn that are further from the eye than `depth`, far to near.
    void drawBeyond(double depth);
    void drawRest() { drawUpTo(quads_.size()); }

    /// These two draw at once, with the blending that is set.
    void drawShifts(const SpriteList& haze, const Shot& shot, GLuint solidDepths);
    void drawShadows(const SpriteList& casters, const Shot& shot);

private:
    void load(const SpriteList& sprites, const Shot& shot, GLuint solidDepths,
              const std::string& defines, bool sorts, bool mayBeDots = false);
    void drawUpTo(std::size_t end);
    void drawSlice(std::size_t end);

    ProgramVariants programs_{"sprite.vert", "sprite.frag"};
    ProgramVariants dotPrograms_{"dot.vert", "sprite.frag"};
    GlName layout_{GlName::Type::VertexArray};
    GlName buffer_{GlName::Type::Buffer};
    SpriteAtlas atlas_;

    std::function<bool()> isAbandoned_;
    const Program* program_ = nullptr;
    bool multiplies_ = false;
    bool drawsDots_ = false;
    std::vector<Quad> quads_;
    std::vector<Quad> sorted_;
    std::size_t drawn_ = 0;
};

} // namespace ember
