#pragma once

#include "render/shot.h"

#include <deque>

namespace ember {

/// Everything that is drawn as textured quads: batches of billboards, and ribbons.
struct SpriteList {
    std::vector<const Population*> populations;
    std::vector<const Ribbons*> ribbons;

    bool empty() const { return populations.empty() && ribbons.empty(); }
    std::vector<const Material*> materials() const;
    SpriteList those(bool (*isWanted)(const Material&)) const;
};

/// A light with its pose in the world.
struct PlacedLight {
    Light light;
    Pose pose;
};

/// At preview quality, only one in every `stride` instances of each large batch is drawn. The
/// stride is a power of two, so it seldom changes, and a larger stride keeps a subset of the same
/// instances.
std::uint64_t strideOf(const Frame& frame, const Shot& shot);

/// The parts of a frame that a view shows, grouped by the pass that draws them.
struct DrawList {
    DrawList(const Frame& frame, const Shot& shot);

    std::vector<Surface> opaque;
    std::vector<Surface> translucent; ///< Sorted back to front.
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
