#include "render/quads.h"

#include "core/parallel.h"

#include <algorithm>
#include <atomic>

namespace ember {
namespace {

constexpr std::size_t quadGrain = 4096;
constexpr float furthestQuad = 1e12F;
constexpr double widestDotPixels = 32;

glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& fallback) {
    const float length = glm::length(vector);
    return length > 1e-9F ? vector / length : fallback;
}

/// Builds eye-space quads for one camera and one material.
class QuadPainter {
public:
    QuadPainter(const Shot& shot, const Material& material, const SpriteAtlas& atlas)
        : material_(material), cells_(atlas.cellsOf(material)), lens_(shot.view.lens),
          eye_(shot.view.position), turn_(glm::mat3_cast(glm::conjugate(shot.view.orientation))),
          pixel_(static_cast<float>(2 * lens_.halfHeightAt(1) / shot.size.y)),
          supersample_(static_cast<float>(shot.supersample)) {}

    glm::vec3 pointOf(const glm::dvec3& world) const { return turn_ * glm::vec3(world - eye_); }
    glm::vec3 vectorOf(const glm::vec3& world) const { return turn_ * world; }

    bool sees(const glm::vec3& point) const {
        return -point.z >= lens_.near && -point.z <= lens_.far;
    }
    float metresPerPixel(const glm::vec3& point) const {
        return lens_.orthographic ? pixel_ : pixel_ * std::max(std::abs(point.z), 1e-6F);
    }

    float metresPerFinalPixel(const glm::vec3& point) const {
        return metresPerPixel(point) * supersample_;
    }

    /// Returns the unit vector perpendicular to both `along` and the line of sight.
    glm::vec3 across(const glm::vec3& along, const glm::vec3& point,
                     const glm::vec3& fallback) const {
        return unitOr(glm::cross(along, towardsEye(point)), fallback);
    }
    glm::vec3 towardsEye(const glm::vec3& point) const {
        return lens_.orthographic ? glm::vec3(0, 0, 1) : unitOr(-point, {0, 0, 1});
    }

    /// Anything thinner than a pixel would flicker, so it is widened to a pixel and `color` is
    /// faded to match. Returns the width to draw.
    float drawnWidth(float width, const glm::vec3& point, glm::vec4& color) const {
        const float drawn = std::max(width, metresPerPixel(point));
        color *= width / drawn;
        return drawn;
    }

    Quad paint(const Quad::End& head, const Quad::End& tail, float frame, float roundness) const {
        if (!(glm::length(head.centre + head.side) + glm::length(tail.centre + tail.side) <
              furthestQuad))
            return {};

        const std::size_t index = std::min(static_cast<std::size_t>(frame), cells_.size() - 1);
        const bool isHaze = material_.blend == Blend::Haze;
        Quad quad{head,
                  tail,
                  cells_[index],
                  {glm::vec2(cells_[(index + 1) % cells_.size()]), glm::fract(frame)},
                  {std::max(material_.softness, isHaze ? 1e-3F : 0), material_.lit ? roundness : -1,
                   material_.blend == Blend::Multiply ? 1 : 0},
                  material_.lead};
        for (Quad::End* end : {&quad.head, &quad.tail}) {
            if (isHaze)
                end->color.r = end->color.a * material_.distortion / metresPerPixel(end->centre);
            else if (material_.blend == Blend::Add)
                end->color.a = 0;
        }
        return quad;
    }

private:
    const Material& material_;
    const std::vector<glm::vec3>& cells_;
    Lens lens_;
    glm::dvec3 eye_;
    glm::mat3 turn_;
    float pixel_;
    float supersample_;
};

/// Returns a billboard's right and up unit vectors in eye space, for each render mode.
std::pair<glm::vec3, glm::vec3> axesOf(const Population& many, std::size_t i,
                                       const glm::vec3& centre, const QuadPainter& painter) {
    if (many.figure == Figure::Streak) {
        const glm::vec3 right = painter.across(
            painter.vectorOf((many.headings.empty() ? many.velocities : many.headings)[i]), centre,
            {1, 0, 0});
        return {right, glm::cross(painter.towardsEye(centre), right)};
    }
    if (many.figure == Figure::Axial || many.figure == Figure::Oriented) {
        const glm::vec3 up = painter.vectorOf(many.orientations[i] * glm::vec3(0, 1, 0));
        const glm::vec3 right = painter.vectorOf(many.orientations[i] * glm::vec3(1, 0, 0));
        return {many.figure == Figure::Axial ? painter.across(up, centre, right) : right, up};
    }
    if (many.angles.empty())
        return {{1, 0, 0}, {0, 1, 0}};
    const glm::vec3 right(std::cos(many.angles[i]), std::sin(many.angles[i]), 0);
    return {right, {-right.y, right.x, 0}};
}

Quad quadOf(const Population& many, std::size_t i, float tallness, const QuadPainter& painter) {
    const glm::vec3 centre = painter.pointOf(many.exactPosition(i));
    if (!painter.sees(centre))
        return {};

    const auto [right, up] = axesOf(many, i, centre, painter);
    const float size = many.figure == Figure::Point
                           ? many.pointPixels * painter.metresPerFinalPixel(centre)
                           : many.sizes[i];
    glm::vec3 behind(0);
    if (many.figure == Figure::Streak)
        behind = painter.vectorOf(many.velocities[i]) * -std::min(many.streakSeconds, many.ages[i]);

    glm::vec4 color = many.colors[i];
    const float streak = -glm::dot(behind, up);
    const glm::vec3 side = right * (painter.drawnWidth(size, centre, color) / 2);
    const glm::vec3 top =
        up * ((painter.drawnWidth(size * tallness + streak, centre, color) - streak) / 2);
    return painter.paint({centre + top, 0, side, color}, {centre + behind - top, 1, side, color},
                         many.frames.empty() ? 0 : many.frames[i],
                         many.figure == Figure::Oriented ? 0 : 1.6F);
}

void addPopulation(const Population& many, const QuadPainter& painter, std::vector<Quad>& quads) {
    const glm::vec2 frame = many.material.picture.frameSize();
    const bool isStretched = many.figure != Figure::Point && many.figure != Figure::Streak;
    const float tallness = frame.y / frame.x * (isStretched ? many.tallness : 1);
    const std::size_t first = quads.size();
    quads.resize(first + many.count());
    forEachChunk(many.count(), quadGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            quads[first + i] = quadOf(many, i, tallness, painter);
    });
}

void addStrip(std::span<const Ribbons::Point> points, const QuadPainter& painter,
              std::vector<Quad>& quads) {
    Quad::End previous{};
    glm::vec3 right(1, 0, 0);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Ribbons::Point& point = points[i];
        const glm::vec3 ahead = points[i > 0 ? i - 1 : 0].position -
                                points[std::min(i + 1, points.size() - 1)].position;
        Quad::End end{painter.pointOf(point.position), point.along, {}, point.color};

        // Where the ribbon doubles back on screen, its right axis is flipped so that it does not
        // twist.
        const glm::vec3 across = painter.across(painter.vectorOf(ahead), end.centre, right);
        right = i > 0 && glm::dot(across, right) < 0 ? -across : across;
        end.side = right * (painter.drawnWidth(point.width, end.centre, end.color) / 2);
        if (i > 0 && points[i - 1].position != point.position)
            quads.push_back(painter.paint(previous, end, 0, 0.6F));
        previous = end;
    }
}

} // namespace

void buildQuads(const SpriteList& sprites, const Shot& shot, const SpriteAtlas& atlas,
                std::vector<Quad>& quads) {
    quads.clear();
    for (const Ribbons* ribbons : sprites.ribbons) {
        const QuadPainter painter(shot, ribbons->material, atlas);
        std::uint32_t begin = 0;
        for (const std::uint32_t end : ribbons->ends) {
            addStrip(std::span(ribbons->points).subspan(begin, end - begin), painter, quads);
            begin = end;
        }
    }
    for (const Population* many : sprites.populations)
        addPopulation(*many, QuadPainter(shot, many->material, atlas), quads);
}

bool areDots(const std::vector<Quad>& quads, const Shot& shot) {
    const Lens& lens = shot.view.lens;
    const auto widest =
        static_cast<float>(widestDotPixels * 2 * lens.halfHeightAt(1) / shot.size.y);
    const auto isDot = [&](const Quad& quad) {
        const Quad::End& head = quad.head;
        const Quad::End& tail = quad.tail;
        const glm::vec3 span = 2.0F * glm::abs(head.side) + glm::abs(head.centre - tail.centre);
        return span.z == 0 && head.side == tail.side && head.color == tail.color &&
               (span.x == 0 || tail.along - head.along == 1) &&
               std::max(span.x, span.y) <= widest * (lens.orthographic ? 1 : quad.depth());
    };
    std::atomic<bool> areAll = true;
    forEachChunk(quads.size(), quadGrain, [&](Chunk chunk) {
        if (areAll && !std::ranges::all_of(
                          std::span(quads).subspan(chunk.begin, chunk.end - chunk.begin), isDot))
            areAll = false;
    });
    return areAll;
}

} // namespace ember
