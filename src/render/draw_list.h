#pragma once

#include "render/shot.h"

#include <deque>

namespace ember {

/// Sprites and ribbons.
struct SpriteList {
    std::vector<const Population*> populations;
    std::vector<const Ribbons*> ribbons;

    bool empty() const { return populations.empty() && ribbons.empty(); }
    std::vector<const Material*> materials() const;
    SpriteList those(bool (*isWanted)(const Material&)) const;
};

struct PlacedLight {
    Light light;
    Pose pose;
};

/// A draft draws one in so many of each large population: a power of two, so that the choice
/// seldom changes, and those that stay were there before.
std::uint64_t strideOf(const Frame& frame, const Shot& shot);

/// What a shot shows of a frame, sorted by how it is drawn.
struct DrawList {
    DrawList(const Frame& frame, const Shot& shot);

    std::vector<Surface> opaque;
    std::vector<Surface> translucent; ///< Far first.
    std::vector<const Volume*> volumes;
    SpriteList sprites;
    std::vector<PlacedLight> lights;

private:
    void add(Surface surface);
    void addMembers(const Population& all, std::uint64_t stride);
    void addRibbons(const FrameObject& object, std::uint64_t stride);
    void addSolids(const Population& many);

    std::deque<Population> thinned_;
    std::deque<Ribbons> thinnedRibbons_;
};

} // namespace ember
