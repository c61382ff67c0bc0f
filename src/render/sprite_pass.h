#pragma once

#include "render/lighting.h"
#include "render/quads.h"

namespace ember {

/// Draws the billboards and ribbons of all objects as one stream; `billboards.h` builds their
/// quads. Their textures share an atlas and one blend function serves every mode, so interleaving
/// them costs nothing. If all are small and parallel to the screen, they are drawn as point
/// sprites, which gives the same image in half the time.
class SpritePass {
public:
    /// Call once a frame, with everything that will be drawn.
    void holdPicturesOf(const SpriteList& sprites) { atlas_.hold(sprites.materials()); }

    /// The check is polled between slices of a long draw. An empty function never cancels.
    void giveUpWhen(std::function<bool()> isAbandoned) { isAbandoned_ = std::move(isAbandoned); }

    /// Builds and uploads the quads for `drawFartherThan`. `needsSorting` forces a sort, which is
    /// otherwise skipped if every billboard is additive. `sceneDepth` is a texture, or 0 if there
    /// are no opaque surfaces.
    void prepare(const SpriteList& sprites, const Shot& shot, const Lighting& lighting,
                 GLuint solidDepths, bool needsOrder);

    /// Draws the remaining quads that are farther from the camera than `depth`, back to front.
    void drawBeyond(double depth);
    void drawRest() { drawUpTo(quads_.size()); }

    /// These two functions draw immediately, with the current blend state.
    void drawShifts(const SpriteList& haze, const Shot& shot, GLuint solidDepths);
    void drawShadows(const SpriteList& casters, const Shot& shot);

private:
    void load(const SpriteList& sprites, const Shot& shot, GLuint solidDepths,
              const std::string& defines, bool sorts, bool mayBeDots = false);
    void drawUpTo(std::size_t end);
    void drawSlice(std::size_t end);

    ProgramVariants programs_{"billboard.vert", "billboard.frag"};
    ProgramVariants dotPrograms_{"point_sprite.vert", "billboard.frag"};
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
