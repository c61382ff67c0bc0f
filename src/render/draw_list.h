#pragma once

#include "render/shot.h"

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

/// What a shot shows of a frame, sorted by how it is drawn.
struct DrawList {
    DrawList(const Frame& frame, const Shot& shot);

    std::vector<Surface> opaque;
    std::vector<Surface> translucent; ///< Far first.
    SpriteList sprites;
    std::vector<PlacedLight> lights;

private:
    void add(Surface surface);
    void addSolids(const Population& many);
};

} // namespace ember
