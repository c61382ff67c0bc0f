#include "render/data/billboards.h"

#include "core/parallel.h"
#include "core/radix_sort.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace ember::render {
namespace {

constexpr std::size_t billboardChunkSize = 4096;
constexpr float maxBillboardDistance = 1e12F;
constexpr double maxPointSpritePixels = 32;
constexpr float billboardRoundness = 1.6F;

glm::vec3 normalizeAxisOr(const glm::vec3& vector, const glm::vec3& fallback) {
    const float length = glm::length(vector);
    return length > 1e-9F ? vector / length : fallback;
}

/// Builds eye-space quads for one camera and one material.
class BillboardBuilder {
public:
    BillboardBuilder(const RenderView& renderView, const sim::BillboardMaterial& material,
                     std::span<const glm::vec3> cells)
        : material_(material), cells_(cells), lens_(renderView.camera.lens),
          cameraPosition_(renderView.camera.position),
          worldToEyeRotation_(glm::mat3_cast(glm::conjugate(renderView.camera.orientation))),
          unitPixelSize_(static_cast<float>(2 * lens_.halfHeightAt(1) / renderView.size.y)),
          supersample_(static_cast<float>(renderView.supersample)) {}

    glm::vec3 pointToEye(const glm::dvec3& world) const {
        return worldToEyeRotation_ * glm::vec3(world - cameraPosition_);
    }
    glm::vec3 vectorToEye(const glm::vec3& world) const { return worldToEyeRotation_ * world; }

    bool isInDepthRange(const glm::vec3& point) const {
        return -point.z >= lens_.nearClip && -point.z <= lens_.farClip;
    }
    float metresPerPixel(const glm::vec3& point) const {
        return lens_.orthographic ? unitPixelSize_
                                  : unitPixelSize_ * std::max(std::abs(point.z), 1e-6F);
    }

    float metresPerFinalPixel(const glm::vec3& point) const {
        return metresPerPixel(point) * supersample_;
    }

    /// Returns the unit vector perpendicular to both `along` and the line of sight.
    glm::vec3 rightAxis(const glm::vec3& along, const glm::vec3& point,
                        const glm::vec3& fallback) const {
        return normalizeAxisOr(glm::cross(along, towardsCamera(point)), fallback);
    }
    glm::vec3 towardsCamera(const glm::vec3& point) const {
        return lens_.orthographic ? glm::vec3(0, 0, 1) : normalizeAxisOr(-point, {0, 0, 1});
    }

    /// Anything thinner than a pixel would flicker, so it is widened to a pixel and `color` is
    /// faded to match. Returns the width to draw.
    float widenToOnePixel(float width, const glm::vec3& point, glm::vec4& color) const {
        const float drawn = std::max(width, metresPerPixel(point));
        color *= width / drawn;
        return drawn;
    }

    /// Builds what `buildBillboard` does, several times faster, for instances that `isPlain`
    /// accepts.
    void buildPlain(const sim::InstanceBatch& instances, Chunk chunk, float heightScale,
                    BillboardQuad* quads) const {
        const BillboardQuad first =
            makeQuad({{}, 0, {}, {}}, {{}, 1, {}, {}}, 0, billboardRoundness);
        const glm::vec2 scale = glm::vec2(instances.axisScale) * glm::vec2(1, heightScale);
        const glm::vec4 blending(1, 1, 1, material_.blend == sim::BlendMode::Additive ? 0 : 1);
        const auto nearest =
            static_cast<float>(std::max<double>(lens_.nearClip, -maxBillboardDistance));
        const auto farthest =
            static_cast<float>(std::min<double>(lens_.farClip, maxBillboardDistance));
        const BillboardBuilder self = *this; // The compiler can tell that a copy is not written to.
        const glm::vec3* positions = instances.positions.data();
        const float* sizes = instances.sizes.data();
        const glm::vec4* colors = instances.colors.data();
        const float* angles = instances.angles.empty() ? nullptr : instances.angles.data();
        const float* frames = instances.frames.empty() ? nullptr : instances.frames.data();

        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const glm::vec3 centre = self.pointToEye(positions[i]);
            const glm::vec2 extent = scale * std::abs(sizes[i]);
            BillboardQuad& quad = quads[i];
            if (!(-centre.z >= nearest && -centre.z <= farthest &&
                  std::abs(centre.x) + std::abs(centre.y) + extent.x + extent.y <
                      maxBillboardDistance)) {
                quad = {};
                continue;
            }
            const float pixel = self.metresPerPixel(centre);
            const glm::vec2 drawn(std::max(extent.x, pixel), std::max(extent.y, pixel));
            const glm::vec4 color =
                colors[i] * blending * (extent.x / drawn.x * (extent.y / drawn.y));
            const glm::vec2 right =
                angles ? glm::vec2(std::cos(angles[i]), std::sin(angles[i])) : glm::vec2(1, 0);
            const glm::vec3 side(right * (drawn.x / 2), 0);
            const glm::vec2 top = glm::vec2(-right.y, right.x) * (drawn.y / 2);
            quad.head = {{glm::vec2(centre) + top, centre.z}, 0, side, color};
            quad.tail = {{glm::vec2(centre) - top, centre.z}, 1, side, color};
            std::tie(quad.cell, quad.nextCell, quad.shading, quad.sortBias) =
                std::tie(first.cell, first.nextCell, first.shading, first.sortBias);
            if (frames)
                self.setFrame(frames[i], quad);
        }
    }

    void setFrame(float frame, BillboardQuad& quad) const {
        const std::size_t index = std::min(static_cast<std::size_t>(frame), cells_.size() - 1);
        quad.cell = cells_[index];
        quad.nextCell = {glm::vec2(cells_[index + 1 == cells_.size() ? 0 : index + 1]),
                         glm::fract(frame)};
    }

    BillboardQuad makeQuad(const BillboardQuad::End& head, const BillboardQuad::End& tail,
                           float frame, float roundness) const {
        if (!(glm::length(head.centre + head.halfWidth) +
                  glm::length(tail.centre + tail.halfWidth) <
              maxBillboardDistance))
            return {};

        const bool isDistortion = material_.blend == sim::BlendMode::Distortion;
        BillboardQuad quad{head,
                           tail,
                           {},
                           {},
                           {std::max(material_.softParticleDistance, isDistortion ? 1e-3F : 0),
                            material_.lit ? roundness : -1,
                            material_.blend == sim::BlendMode::Multiply ? 1 : 0},
                           material_.sortBias};
        setFrame(frame, quad);
        for (BillboardQuad::End* end : {&quad.head, &quad.tail}) {
            if (isDistortion)
                end->color.r = end->color.a * material_.distortion / metresPerPixel(end->centre);
            else if (material_.blend == sim::BlendMode::Additive)
                end->color.a = 0;
        }
        return quad;
    }

private:
    const sim::BillboardMaterial& material_;
    std::span<const glm::vec3> cells_;
    sim::Lens lens_;
    glm::dvec3 cameraPosition_;
    glm::mat3 worldToEyeRotation_;
    float unitPixelSize_;
    float supersample_;
};

/// Returns a billboard's right and up unit vectors in eye space, for each render mode.
std::pair<glm::vec3, glm::vec3> billboardAxes(const sim::InstanceBatch& instances, std::size_t i,
                                              const glm::vec3& centre,
                                              const BillboardBuilder& builder) {
    if (instances.renderMode == sim::RenderMode::StretchedBillboard) {
        const glm::vec3 right = builder.rightAxis(builder.vectorToEye(instances.headings.empty()
                                                                          ? instances.velocities[i]
                                                                          : instances.headings[i]),
                                                  centre, {1, 0, 0});
        return {right, glm::cross(builder.towardsCamera(centre), right)};
    }
    if (instances.renderMode == sim::RenderMode::AxialBillboard ||
        instances.renderMode == sim::RenderMode::OrientedQuad) {
        const auto axisInEye = [&](const glm::vec3& axis) {
            const glm::vec3 turned = instances.orientations[i] * axis;
            return instances.orientsToView ? turned : builder.vectorToEye(turned);
        };
        const glm::vec3 up = axisInEye({0, 1, 0});
        const glm::vec3 right = axisInEye({1, 0, 0});
        return {instances.renderMode == sim::RenderMode::AxialBillboard
                    ? builder.rightAxis(up, centre, right)
                    : right,
                up};
    }
    if (instances.angles.empty())
        return {{1, 0, 0}, {0, 1, 0}};
    const glm::vec3 right(std::cos(instances.angles[i]), std::sin(instances.angles[i]), 0);
    return {right, {-right.y, right.x, 0}};
}

/// Whether they are centred, unmirrored billboards near the origin, as most particles are.
bool isPlain(const sim::InstanceBatch& instances) {
    return instances.renderMode == sim::RenderMode::Billboard &&
           instances.material.blend != sim::BlendMode::Distortion &&
           instances.positionRemainders.empty() && instances.scales.empty() &&
           glm::vec2(instances.pivot) == glm::vec2(0) && instances.axisScale.x > 0 &&
           instances.axisScale.y > 0;
}

BillboardQuad buildBillboard(const sim::InstanceBatch& instances, std::size_t i, float heightScale,
                             const BillboardBuilder& builder) {
    glm::vec3 centre = builder.pointToEye(instances.exactPosition(i));
    if (!builder.isInDepthRange(centre))
        return {};

    const auto [right, up] = billboardAxes(instances, i, centre, builder);
    const float size = instances.renderMode == sim::RenderMode::Point
                           ? instances.pointPixels * builder.metresPerFinalPixel(centre)
                           : instances.sizes[i];
    glm::vec3 tailOffset(0);
    if (instances.renderMode == sim::RenderMode::StretchedBillboard)
        tailOffset = builder.vectorToEye(instances.velocities[i]) *
                     -std::min(instances.stretchSeconds, instances.ages[i]);

    glm::vec4 color = instances.colors[i];
    const float stretchLength = -glm::dot(tailOffset, up);
    const glm::vec3 scale =
        instances.scales.empty() ? instances.axisScale : instances.axisScale * instances.scales[i];
    const glm::vec2 extent = glm::vec2(scale) * glm::vec2(size, size * heightScale);
    centre -= right * (extent.x * instances.pivot.x) + up * (extent.y * instances.pivot.y);

    const float width = builder.widenToOnePixel(std::abs(extent.x), centre, color);
    const float height =
        builder.widenToOnePixel(std::abs(extent.y) + stretchLength, centre, color) - stretchLength;
    const glm::vec3 side = right * (std::copysign(width, scale.x) / 2);
    const glm::vec3 top = up * ((scale.y < 0 && stretchLength == 0 ? -height : height) / 2);
    return builder.makeQuad(
        {centre + top, 0, side, color}, {centre + tailOffset - top, 1, side, color},
        instances.frames.empty() ? 0 : instances.frames[i],
        instances.renderMode == sim::RenderMode::OrientedQuad ? 0 : billboardRoundness);
}

void buildRibbonQuads(const sim::Ribbons& ribbons, std::size_t begin, std::size_t end,
                      const BillboardBuilder& builder, std::span<BillboardQuad> quads) {
    const std::vector<sim::Ribbons::Point>& points = ribbons.points;
    BillboardQuad::End previous{};
    glm::vec3 right(1, 0, 0);
    for (std::size_t i = begin; i < end; ++i) {
        const sim::Ribbons::Point& point = points[i];
        BillboardQuad::End edge{builder.pointToEye(point.position), point.v, {}, point.color};
        if (ribbons.rightAxes.empty()) {
            // Where the ribbon doubles back on screen, its right axis is flipped so that it does
            // not twist.
            const glm::vec3 tangent = points[std::max(i, begin + 1) - 1].position -
                                      points[std::min(i + 1, end - 1)].position;
            const glm::vec3 across =
                builder.rightAxis(builder.vectorToEye(tangent), edge.centre, right);
            right = i > begin && glm::dot(across, right) < 0 ? -across : across;
            edge.halfWidth = ribbons.isMirrored ? -right : right;
        } else {
            edge.halfWidth = builder.vectorToEye(ribbons.rightAxes[i]);
        }
        edge.halfWidth *= builder.widenToOnePixel(point.width, edge.centre, edge.color) / 2;

        if (i > begin && (points[i - 1].position != point.position || !ribbons.rightAxes.empty()))
            quads[i] = builder.makeQuad(previous, edge, 0, 0.6F);
        previous = edge;
    }
}

} // namespace

void appendQuads(const sim::InstanceBatch& instances, const RenderView& renderView,
                 std::span<const glm::vec3> cells, BillboardQuads& quads) {
    const BillboardBuilder builder(renderView, instances.material, cells);
    const glm::vec2 frame = instances.material.texture.frameSize();
    const bool usesHeightScale = instances.renderMode != sim::RenderMode::Point &&
                                 instances.renderMode != sim::RenderMode::StretchedBillboard;
    const float heightScale = frame.y / frame.x * (usesHeightScale ? instances.heightScale : 1);
    const std::size_t first = quads.size();
    quads.resize(first + instances.count());
    forEachChunk(instances.count(), billboardChunkSize, [&](Chunk chunk) {
        if (isPlain(instances) && heightScale > 0)
            return builder.buildPlain(instances, chunk, heightScale, &quads[first]);
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            quads[first + i] = buildBillboard(instances, i, heightScale, builder);
    });
}

void appendQuads(const sim::Ribbons& ribbons, const RenderView& renderView,
                 std::span<const glm::vec3> cells, BillboardQuads& quads) {
    const BillboardBuilder builder(renderView, ribbons.material, cells);
    const std::size_t first = quads.size();
    quads.resize(first + ribbons.points.size(), BillboardQuad{});
    std::uint32_t begin = 0;
    for (const std::uint32_t end : ribbons.ends)
        buildRibbonQuads(ribbons, std::exchange(begin, end), end, builder,
                         std::span(quads).subspan(first));
}

void buildBillboards(const BillboardList& billboards, const RenderView& renderView,
                     const SpriteAtlas& atlas, BillboardQuads& quads) {
    quads.clear();
    for (const sim::Ribbons* ribbons : billboards.ribbons)
        appendQuads(*ribbons, renderView, atlas.cellsOf(ribbons->material), quads);
    std::erase_if(quads, [](const BillboardQuad& quad) { return quad.isEmpty(); });
    for (const sim::InstanceBatch* instances : billboards.batches)
        appendQuads(*instances, renderView, atlas.cellsOf(instances->material), quads);
}

void sortBackToFront(BillboardQuads& quads) {
    Buffer<float> keys(quads.size());
    std::ranges::transform(quads, keys.begin(),
                           [](const BillboardQuad& quad) { return -quad.sortingDepth(); });
    const std::vector<std::uint32_t> order = sortedOrder(keys);
    BillboardQuads sorted(order.size());
    forEachChunk(order.size(), 2 * billboardChunkSize, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            sorted[i] = quads[order[i]];
    });
    quads.swap(sorted);
}

bool canDrawAsPointSprites(const BillboardQuads& quads, const RenderView& renderView) {
    const sim::Lens& lens = renderView.camera.lens;
    const auto maxWidth =
        static_cast<float>(maxPointSpritePixels * 2 * lens.halfHeightAt(1) / renderView.size.y);
    const auto fitsPointSprite = [&](const BillboardQuad& quad) {
        const BillboardQuad::End& head = quad.head;
        const BillboardQuad::End& tail = quad.tail;
        const glm::vec3 span =
            2.0F * glm::abs(head.halfWidth) + glm::abs(head.centre - tail.centre);
        return span.z == 0 && head.halfWidth == tail.halfWidth && head.color == tail.color &&
               (span.x == 0 || tail.v - head.v == 1) &&
               std::max(span.x, span.y) <= maxWidth * (lens.orthographic ? 1 : quad.depth());
    };
    std::atomic<bool> allFit = true;
    forEachChunk(quads.size(), billboardChunkSize, [&](Chunk chunk) {
        if (allFit &&
            !std::ranges::all_of(std::span(quads).subspan(chunk.begin, chunk.end - chunk.begin),
                                 fitsPointSprite))
            allFit = false;
    });
    return allFit;
}

} // namespace ember::render
