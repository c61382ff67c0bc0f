#include "sim/source.h"

#include "core/hash.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

bool isFlat(SourceForm form) {
    return form == SourceForm::Picture || form == SourceForm::Lettering;
}

ImagePtr pictureOf(const Document& document, const SourceSettings& settings, SourceForm form) {
    return pictureIn(document.assets(), form == SourceForm::Picture
                                            ? AssetKey{Media::Image, settings.image}
                                            : AssetKey{Media::Font, settings.font, settings.text})
        .sheet;
}

const Object* otherObject(const Document& document, const SourceSettings& settings,
                          SourceForm form) {
    return isFlat(form) ? nullptr
                        : document.follow(form == SourceForm::Path ? settings.path : settings.mesh);
}

} // namespace

Source::Source(const Document& document, const SourceSettings& settings, SourceForm form,
               const glm::dmat4& placing, Ticks time)
    : form_(form), placing_(placing) {
    const Object* other = otherObject(document, settings, form);
    if (isFlat(form)) {
        picture_.emplace(pictureOf(document, settings, form));
        placing_ = glm::scale(placing, {settings.width, settings.width, 1});
    } else if (other && form == SourceForm::Path) {
        route_.emplace(document, *other, time);
    } else if (other) {
        const Surface body = surfaceOf({document, *other, time}).value();
        mesh_.emplace(body.mesh);
        placing_ = body.world;
    }
}

Spot Source::spotOf(std::uint64_t owner, std::uint64_t id) const {
    const std::uint64_t key = scramble(combine(owner, id));
    if (mesh_)
        return form_ == SourceForm::Vertices ? mesh_->atVertex(placing_, key)
                                             : mesh_->onSurface(placing_, key);
    if (route_) {
        const Spline::Place place = route_->at(unitInterval(key) * route_->length());
        return {place.position, place.tangent()};
    }

    const Spot spot = picture_ ? picture_->at(key) : Spot{};
    return {transformPoint(placing_, spot.position),
            directionOf(glm::dmat3(placing_) * spot.normal, spot.normal), spot.color};
}

Outline Source::outline(const Document& document, const SourceSettings& settings, SourceForm form) {
    if (!isFlat(form))
        return {};
    return boxOutline(ImageScatter::extentOf(*pictureOf(document, settings, form)) *
                      settings.width);
}

bool Source::varies(const Document& document, const SourceSettings& settings, SourceForm form) {
    const Object* other = otherObject(document, settings, form);
    return other && (moves(document, *other) || other->isKeyed(Part::Settings));
}

} // namespace ember
