#pragma once

#include "draw_resources.h"
#include "render/data/draw_list.h"

namespace ember::runtime {

/// The descriptions of uniforms, which point into them.
std::vector<EmberUniform> describeUniforms(const render::Uniforms& uniforms);

/// The materials of one build of a draw list. Each function returns an index, which equal materials
/// share.
class DrawMaterials {
public:
    /// `lightDefines` are for whatever is lit.
    DrawMaterials(DrawResources& resources, std::string lightDefines, const sim::Lens& lens,
                  bool hasSceneDepth)
        : resources_(resources), lightDefines_(std::move(lightDefines)), lens_(lens),
          hasSceneDepth_(hasSceneDepth) {}

    /// One material serves all plain quads with the same kind of blend.
    std::uint32_t addPlain(const render::BillboardList& billboards, EmberBlend blend);
    std::uint32_t addEffect(const render::MaterialSource& source, const geometry::Mesh* mesh);
    std::uint32_t addSurface(const sim::Surface& surface);

    /// They point into this object.
    const std::vector<EmberMaterial>& described() const { return described_; }

private:
    struct Material {
        EmberProgram program;
        EmberBlend blend;
        bool writesDepth;
        bool readsSceneDepth;
        std::string defines;
        render::Uniforms uniforms{};
        std::vector<EmberSampler> samplers{};
        std::vector<EmberUniform> describedUniforms{};
    };

    std::uint32_t add(Material material);

    DrawResources& resources_;
    std::string lightDefines_;
    sim::Lens lens_;
    bool hasSceneDepth_;

    std::deque<Material> materials_;
    std::vector<EmberMaterial> described_;
};

} // namespace ember::runtime
