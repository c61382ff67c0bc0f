#include "export/pass_frames.h"

#include "algo/curves/spline.h"
#include "sim/surface_style.h"

namespace ember::exports {
namespace {

template <class Visit>
void forEachPlayback(std::vector<sim::FrameObject>& objects, const Visit& visit) {
    for (sim::FrameObject& object : objects) {
        visit(object);
        forEachPlayback(object.otherPlaybacks, visit);
    }
}

/// Calls `restyle` with the material of the object's particles and ribbons, and `recolor` with each
/// of their colours and that material.
template <class Restyle, class Recolor>
void editParticles(sim::FrameObject& object, Restyle restyle, Recolor recolor) {
    if (object.instances) {
        for (glm::vec4& color : object.instances->colors)
            recolor(color, object.instances->material);
        restyle(object.instances->material);
    }
    if (object.ribbons) {
        for (sim::Ribbons::Point& point : object.ribbons->points)
            recolor(point.color, object.ribbons->material);
        restyle(object.ribbons->material);
    }
}

/// The fraction of a particle's colour that is reflected and not emitted.
float reflectedFractionOf(const glm::vec4& color, const sim::BillboardMaterial& material) {
    if (material.blend == sim::BlendMode::Additive)
        return 0;
    return material.lit ? 1
                        : std::min(color.a / std::max({color.r, color.g, color.b, 1e-9F}), 1.0F);
}

template <class Edit>
void editMaterial(sim::Surface& surface, Edit edit) {
    sim::SurfaceMaterial material = surface.material ? *surface.material : sim::SurfaceMaterial();
    edit(material);
    surface.material = std::make_shared<const sim::SurfaceMaterial>(std::move(material));
}

/// Flames still hide what is behind them. Dark smoke would use few of a map's levels, so it is
/// white.
void makeVolumeReflective(sim::FrameObject& object) {
    if (!object.volume)
        return;
    volumes::Volume volume = *object.volume;
    volume.emission.clear();
    volume.shading.fireScattering = 0;
    volume.shading.albedo = glm::vec3(1);
    for (glm::vec4& flame : volume.shading.flames)
        flame = {0, 0, 0, flame.a};
    object.volume = std::make_shared<const volumes::Volume>(std::move(volume));
}

} // namespace

sim::SurfaceMaterial matteMaterialOf(const sim::Surface& surface) {
    sim::SurfaceMaterial matte;
    if (!surface.material)
        return matte;
    const sim::SurfaceMaterial& own = *surface.material;
    matte.isDoubleSided = own.isDoubleSided;
    matte.matteMode = own.matteMode;
    matte.normalStrength = own.normalStrength;
    matte.map(materials::MapSlot::Normal) = own.map(materials::MapSlot::Normal);
    if (own.alphaMode != materials::AlphaMode::Opaque) {
        std::tie(matte.alphaMode, matte.alphaCutoff) = std::tie(own.alphaMode, own.alphaCutoff);
        matte.map(materials::MapSlot::BaseColor) = own.map(materials::MapSlot::BaseColor);
    }
    if (own.dissolve)
        matte.dissolve = {own.dissolve->field, own.dissolve->amount};
    return matte;
}

sim::BillboardMaterial withoutGlow(sim::BillboardMaterial material, bool isLit) {
    material.lit = isLit;
    if (material.blend == sim::BlendMode::Multiply)
        material.blend = sim::BlendMode::Alpha;
    if (material.effect) {
        sim::EffectMaterial effect = *material.effect;
        effect.edgeColor = effect.intersectionColor = glm::vec3(0);
        effect.sixWayEmissive = isLit ? 0 : 1;
        material.effect = std::make_shared<const sim::EffectMaterial>(std::move(effect));
    }
    return material;
}

sim::Frame unlitFrameOf(const sim::Frame& frame) {
    sim::Frame unlit{frame.time, glm::vec4(0), {.studioLight = 0}, frame.objects};
    forEachPlayback(unlit.objects, [](sim::FrameObject& object) {
        object.light.reset();
        object.particleLights.clear();
        object.layer.reset();
        if (object.instances && object.instances->material.blend == sim::BlendMode::Distortion)
            object.instances->renderMode = sim::RenderMode::Hidden;
        if (object.ribbons && object.ribbons->material.blend == sim::BlendMode::Distortion)
            object.ribbons.reset();
        for (sim::Surface& surface : object.surfaces) {
            if (!surface.material || surface.material->matteMode == sim::MatteMode::None)
                continue;
            surface.castsShadow = false;
            editMaterial(surface, [](sim::SurfaceMaterial& material) {
                material.matteMode = sim::MatteMode::Holdout;
            });
        }
    });
    return unlit;
}

sim::Frame emissionOf(const sim::Frame& frame) {
    sim::Frame glowing = unlitFrameOf(frame);
    forEachPlayback(glowing.objects, [](sim::FrameObject& object) {
        editParticles(
            object,
            [](sim::BillboardMaterial& material) {
                material.lit = material.lit && material.blend != sim::BlendMode::Additive;
            },
            [](glm::vec4& color, const sim::BillboardMaterial& material) {
                // With no light, a lit particle shows only what its material emits.
                if (!material.lit)
                    color *= glm::vec4(glm::vec3(1 - reflectedFractionOf(color, material)), 1);
            });
    });
    return glowing;
}

sim::Frame reflectionOf(const sim::Frame& frame) {
    sim::Frame reflecting = unlitFrameOf(frame);
    forEachPlayback(reflecting.objects, [](sim::FrameObject& object) {
        editParticles(
            object,
            [](sim::BillboardMaterial& material) { material = withoutGlow(material, true); },
            [](glm::vec4& color, const sim::BillboardMaterial& material) {
                color *= glm::vec4(glm::vec3(reflectedFractionOf(color, material)), 1);
            });
        makeVolumeReflective(object);
        for (sim::Surface& surface : object.surfaces) {
            if (!surface.lit || (surface.material && surface.material->isUnlit))
                surface.color = {0, 0, 0, surface.color.a};
            editMaterial(surface, [](sim::SurfaceMaterial& material) {
                material.emissive = glm::vec3(0);
                if (material.dissolve)
                    material.dissolve->edgeColor = glm::vec3(0);
            });
        }
    });
    return reflecting;
}

sim::Frame shapeOf(const sim::Frame& frame) {
    sim::Frame shape = unlitFrameOf(frame);
    const auto whiten = [](glm::vec4& color) {
        color = {glm::vec3(std::min(std::max({color.r, color.g, color.b, color.a}), 1.0F)),
                 color.a};
    };
    forEachPlayback(shape.objects, [&](sim::FrameObject& object) {
        editParticles(
            object,
            [](sim::BillboardMaterial& material) { material = withoutGlow(material, true); },
            [&](glm::vec4& color, const sim::BillboardMaterial&) { whiten(color); });
        if (object.instances)
            object.instances->surfaceStyle =
                std::make_shared<const sim::SurfaceStyle>(sim::SurfaceStyle::coverageOnly());
        for (sim::Surface& surface : object.surfaces) {
            surface.material =
                std::make_shared<const sim::SurfaceMaterial>(matteMaterialOf(surface));
            surface.lit = true;
            whiten(surface.color);
        }
        if (!object.volume)
            return;

        // A volume's shape shows in its own shadows, so its flames are turned into smoke.
        volumes::Volume volume = *object.volume;
        for (std::size_t i = 0; volume.hasFlames() && i < volume.cellCount(); ++i)
            volume.extinction[i] +=
                volume.shading.flameAt(volume.heat[i]).a * volume.shading.flameDensity;
        volume.scattering.clear();
        volume.emission.clear();
        volume.shading = {};
        object.volume = std::make_shared<const volumes::Volume>(std::move(volume));
    });
    return shape;
}

void addPassLight(const glm::dvec3& toLight, bool castsShadows, sim::Frame& frame) {
    sim::FrameObject& object = frame.objects.emplace_back();
    object.light = sim::Light{.directional = true, .castsShadows = castsShadows};

    // Billboards face the light to cast their shadows, so it is upright, as a scene's lights are.
    const glm::dvec3 up =
        std::abs(toLight.y) < 0.999 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -toLight.y);
    object.pose.orientation = curves::lookRotation(-toLight, up);
}

} // namespace ember::exports
