#include "export/value_renderer.h"

#include "algo/volumes/particle_volume.h"
#include "export/particle_anchors.h"
#include "sim/surface_style.h"

#include <numeric>

namespace ember::exports {
namespace {

/// The parts of a value across the image, which runs from −1 to 1.
enum Term { SlopeX, SlopeY, Constant };

/// Paints the objects of a frame with one term of a value. With no value, it paints them white.
class ValuePainter {
public:
    ValuePainter(const PassScene& scene, const sim::Frame& next, const PointValue& value, int term)
        : view_(scene.view), seconds_(toSeconds(next.time - scene.frame.time)), value_(value),
          term_(term) {}

    void paint(sim::FrameObject& object, const sim::FrameObject& later) const {
        // Metaballs merge many particles into one surface, whose vertices are new in each frame.
        glm::dvec3 drift(0);
        if (object.instances && object.surfaces.size() < object.instances->count())
            drift = glm::dvec3(std::accumulate(object.instances->velocities.begin(),
                                               object.instances->velocities.end(), glm::vec3(0))) *
                    (seconds_ / static_cast<double>(object.instances->count()));
        for (std::size_t i = 0; i < object.surfaces.size(); ++i)
            paintSurface(object.surfaces[i],
                         i < later.surfaces.size() && drift == glm::dvec3(0) ? later.surfaces[i]
                                                                             : object.surfaces[i],
                         drift);

        if (object.volume && !object.volume->empty())
            object.volume = std::make_shared<const volumes::Volume>(
                paintedVolume(*object.volume, object.instances));
        if (object.instances && object.instances->renderMode != sim::RenderMode::Hidden)
            paintInstances(*object.instances,
                           later.instances ? *later.instances : *object.instances);
        if (auto& ribbons = object.ribbons) {
            ribbons->material = withoutGlow(ribbons->material, false);
            for (sim::Ribbons::Point& point : ribbons->points)
                setGrey(point.color, termAt(point.position, point.position));
        }
        for (std::size_t i = 0; i < object.otherPlaybacks.size(); ++i)
            paint(object.otherPlaybacks[i],
                  object.otherPlaybacks.size() == later.otherPlaybacks.size()
                      ? later.otherPlaybacks[i]
                      : sim::FrameObject());
    }

private:
    static float limited(double value) {
        return std::isfinite(value) ? static_cast<float>(std::clamp(value, -16.0, 16.0)) : 0;
    }

    static void setGrey(glm::vec4& color, float grey) {
        color = {glm::vec3(std::min(std::max({color.r, color.g, color.b, color.a}), 1.0F) * grey),
                 color.a};
    }

    float termAt(const glm::dvec3& from, const glm::dvec3& to) const {
        if (!value_)
            return 1;
        return term_ == Constant ? limited(value_(from, to)) : 0;
    }

    void paintSurface(sim::Surface& surface, const sim::Surface& later,
                      const glm::dvec3& drift) const {
        sim::SurfaceMaterial material = matteMaterialOf(surface);
        material.isUnlit = true;
        material.usesVertexColors = value_ && term_ == Constant;
        setGrey(surface.color, value_ && term_ != Constant ? 0 : 1);
        if (material.usesVertexColors) {
            geometry::Mesh mesh = *surface.mesh;
            const geometry::Mesh& moved =
                later.mesh->vertices.size() == mesh.vertices.size() ? *later.mesh : mesh;
            mesh.colors.resize(mesh.vertices.size());
            for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
                mesh.colors[i] = {
                    glm::vec3(termAt(
                        geometry::transformPoint(surface.world, mesh.vertices[i].position),
                        geometry::transformPoint(later.world, moved.vertices[i].position) + drift)),
                    1};
            surface.restMesh = geometry::MeshPtr(surface.meshAtRest());
            surface.mesh = std::make_shared<const geometry::Mesh>(std::move(mesh));
        }
        surface.material = std::make_shared<const sim::SurfaceMaterial>(material);
    }

    volumes::Volume paintedVolume(const volumes::Volume& volume,
                                  const std::optional<sim::InstanceBatch>& particles) const {
        const Buffer<glm::vec3> velocities =
            volume.velocities.empty() && particles
                ? volumes::meanVelocities(
                      volume, {particles->positions, particles->sizes, particles->colors},
                      particles->velocities)
                : volume.velocities;
        volumes::Volume painted{volume.bounds, volume.size, volume.toWorld, volume.extinction};
        painted.shading = {.albedo = glm::vec3(0), .selfShadow = 0};
        painted.emission.resize(volume.cellCount());
        const glm::dmat4 toWorld = volume.cellsToWorld();
        volumes::forEachVoxel(
            volume.size, 0, volume.size.z, [&](const glm::ivec3& cell, std::size_t i) {
                if (volume.hasFlames())
                    painted.extinction[i] +=
                        volume.shading.flameAt(volume.heat[i]).a * volume.shading.flameDensity;
                const glm::vec3 glow = volume.emission.empty() ? glm::vec3(0) : volume.emission[i];
                const float weight = std::max({glow.r, glow.g, glow.b, painted.extinction[i]});
                const glm::dvec3 centre = geometry::transformPoint(toWorld, glm::dvec3(cell) + 0.5);
                const glm::dvec3 move =
                    velocities.empty()
                        ? glm::dvec3(0)
                        : glm::dmat3(volume.toWorld) * glm::dvec3(velocities[i]) * seconds_;
                painted.emission[i] =
                    glm::vec3(weight > 0 ? weight * termAt(centre, centre + move) : 0);
            });
        return painted;
    }

    void paintInstances(sim::InstanceBatch& instances, const sim::InstanceBatch& later) const {
        std::vector<float> greys(instances.count(), 1);
        if (value_) {
            const std::vector<ParticleAnchors> from = anchorsOf(instances, instances, view_);
            const std::vector<ParticleAnchors> to =
                anchorsOf(advancedInstances(instances, later, seconds_), instances, view_);
            for (std::size_t i = 0; i < greys.size(); ++i)
                greys[i] = limited(linearFit(from[i], to[i])[term_]);
        }
        for (std::size_t i = 0; i < greys.size(); ++i)
            setGrey(instances.colors[i], greys[i]);
        instances.material = withoutGlow(instances.material, false);
        instances.surfaceStyle =
            std::make_shared<const sim::SurfaceStyle>(sim::SurfaceStyle::coverageOnly());
    }

    /// The terms that give the value at each anchor. A particle seen edge on has only a constant.
    glm::dvec3 linearFit(const ParticleAnchors& from, const ParticleAnchors& to) const {
        glm::dmat3 places;
        glm::dvec3 values;
        for (int i = 0; i < 3; ++i) {
            places[i] = {view_.camera.project(from.at(i), view_.aspect()), 1};
            values[i] = value_(from.at(i), to.at(i));
        }
        const glm::dvec3 terms = values * glm::inverse(places);
        return glm::all(glm::lessThan(glm::abs(terms), glm::dvec3(16)))
                   ? terms
                   : glm::dvec3(0, 0, values[0]);
    }

    const render::RenderView& view_;
    double seconds_;
    const PointValue& value_;
    int term_;
};

float channelSum(const glm::vec4& color) {
    return color.r + color.g + color.b;
}

} // namespace

ValueRenderer::ValueRenderer(const PassScene& scene, const sim::Frame& next)
    : scene_(scene), next_(next), weights_(renderTerm({}, Constant)) {}

std::vector<float> ValueRenderer::render(const PointValue& value, float background) const {
    std::vector<float> sums(weights_.pixels.size());
    const bool hasSlopes =
        std::ranges::any_of(scene_.frame.objects, [](const sim::FrameObject& object) {
            return object.visible && object.instances && object.instances->count() > 0 &&
                   object.instances->renderMode != sim::RenderMode::Hidden;
        });
    for (int term = hasSlopes ? SlopeX : Constant; term <= Constant; ++term) {
        const image::LinearImage drawn = renderTerm(value, term);
        for (std::size_t i = 0; i < sums.size(); ++i) {
            const glm::vec2 fraction =
                (glm::vec2(glm::ivec2(i % size().x, i / size().x)) + 0.5F) / glm::vec2(size());
            sums[i] += channelSum(drawn.pixels[i]) *
                       glm::vec3(2 * fraction.x - 1, 1 - 2 * fraction.y, 1)[term];
        }
    }

    // Half floats are too coarse to divide by a weight near zero.
    constexpr float minWeight = 2e-4F;
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const float weight = channelSum(weights_.pixels[i]);
        sums[i] = weight > minWeight ? sums[i] / weight : background;
    }
    return sums;
}

image::LinearImage ValueRenderer::renderTerm(const PointValue& value, int term) const {
    sim::Frame painted = unlitFrameOf(scene_.frame);
    const ValuePainter painter(scene_, next_, value, term);
    for (std::size_t i = 0; i < painted.objects.size(); ++i)
        painter.paint(painted.objects[i], next_.objects[i]);
    return scene_.capture(painted);
}

} // namespace ember::exports
