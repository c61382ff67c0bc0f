#include "sim/point_source.h"

#include "core/hash.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::sim {
namespace {

bool isImageSource(PointSourceType type) {
    return type == PointSourceType::Image || type == PointSourceType::Text;
}

image::ImagePtr sourceImageOf(const model::Document& document, const PointSourceSettings& settings,
                              PointSourceType type) {
    return model::resolveTexture(
               document.assets(),
               type == PointSourceType::Image
                   ? model::AssetKey{model::MediaType::Image, settings.image}
                   : model::AssetKey{model::MediaType::Font, settings.font, settings.text})
        .sheet;
}

const model::Object* sourceObjectOf(const model::Document& document,
                                    const PointSourceSettings& settings, PointSourceType type) {
    return isImageSource(type) ? nullptr
                               : document.findReferenced(
                                     type == PointSourceType::Path ? settings.path : settings.mesh);
}

} // namespace

PointSource::PointSource(const model::Document& document, const PointSourceSettings& settings,
                         PointSourceType type, const glm::dmat4& transform, Ticks time)
    : type_(type), transform_(transform) {
    const model::Object* other = sourceObjectOf(document, settings, type);
    if (isImageSource(type)) {
        image_.emplace(sourceImageOf(document, settings, type));
        transform_ = glm::scale(transform, {settings.width, settings.width, 1});
    } else if (other && type == PointSourceType::Path) {
        path_.emplace(document, *other, time);
    } else if (other) {
        const Surface surface = surfaceOf({document, *other, time}).value();
        mesh_.emplace(surface.mesh);
        transform_ = surface.world;
    }
}

procedural::ScatterPoint PointSource::samplePoint(std::uint64_t owner, std::uint64_t id) const {
    const std::uint64_t key = mixBits(hashCombine(owner, id));
    if (mesh_)
        return type_ == PointSourceType::Vertices ? mesh_->sampleVertex(transform_, key)
                                                  : mesh_->sampleSurface(transform_, key);
    if (path_) {
        const curves::Spline::Sample sample = path_->at(hashToUnitInterval(key) * path_->length());
        return {sample.position, sample.tangent()};
    }

    const procedural::ScatterPoint point =
        image_ ? image_->sample(key) : procedural::ScatterPoint{};
    return {geometry::transformPoint(transform_, point.position),
            geometry::normalizeOr(glm::dmat3(transform_) * point.normal, point.normal),
            point.color};
}

geometry::Polylines PointSource::guide(const model::Document& document,
                                       const PointSourceSettings& settings, PointSourceType type) {
    if (!isImageSource(type))
        return {};
    return geometry::wireBox(
        procedural::ImageScatter::extentOf(*sourceImageOf(document, settings, type)) *
        settings.width);
}

bool PointSource::isAnimated(const model::Document& document, const PointSourceSettings& settings,
                             PointSourceType type) {
    const model::Object* other = sourceObjectOf(document, settings, type);
    return other && (poseCanMove(document, *other) || other->isKeyed(model::ObjectPart::Settings));
}

} // namespace ember::sim
