#include "render/grid_pass.h"

namespace ember::render {
namespace {

/// Linear colours of the X, Y and Z axes.
const std::array<glm::vec3, 3> gridAxisColors{
    {{0.8, 0.1, 0.1}, {0.2, 0.55, 0.08}, {0.08, 0.25, 0.85}}};

/// The world axes that serve as the grid's first axis, its normal and its second axis.
glm::ivec3 gridAxes(const sim::View& view) {
    const glm::dvec3 direction = glm::abs(view.forward());
    if (view.lens.orthographic && direction.z > 0.999)
        return {0, 2, 1};
    if (view.lens.orthographic && direction.x > 0.999)
        return {2, 0, 1};
    return {0, 1, 2};
}

} // namespace

void GridPass::draw(const RenderView& renderView, double exposure) const {
    const sim::View& view = renderView.camera;
    const glm::ivec3 axes = gridAxes(view);
    const auto toGridSpace = [&](const glm::dvec3& v) {
        return glm::vec3(v[axes.x], v[axes.y], v[axes.z]);
    };

    const double halfHeight = view.lens.halfHeightAt(1);
    const glm::mat3 screenBasis(
        toGridSpace(view.orientation * glm::dvec3(halfHeight * renderView.aspect(), 0, 0)),
        toGridSpace(view.orientation * glm::dvec3(0, halfHeight, 0)), glm::vec3(0));
    const glm::mat3 forwardBasis(glm::vec3(0), glm::vec3(0), toGridSpace(view.forward()));

    // The spacing is a power of ten, and the finer lines fade out as the next power approaches.
    const double visibleExtent =
        view.lens.orthographic ? view.lens.height : 3 * std::abs(view.position.y);
    const double level =
        std::log10(std::max(visibleExtent, view.lens.orthographic ? 0.01 : 3.0) / 3);

    program_.use();
    program_.set("rayOrigin", toGridSpace(view.position));
    program_.set("originShift", view.lens.orthographic ? screenBasis : glm::mat3(0));
    program_.set("rayDirection",
                 view.lens.orthographic ? forwardBasis : forwardBasis + screenBasis);
    program_.set("eyeToClip", renderView.eyeToClip());
    program_.set("spacing", static_cast<float>(std::pow(10, std::floor(level))));
    program_.set("fineStrength", static_cast<float>(1 - std::pow(glm::fract(level), 3)));
    program_.set("brightness", static_cast<float>(std::exp2(-exposure)));
    program_.set("firstAxisColor", gridAxisColors.at(axes.x));
    program_.set("secondAxisColor", gridAxisColors.at(axes.z));
    glBindVertexArray(emptyVertexArray_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace ember::render
