#include "kinds/particles/blade_trail.h"

#include "model/settings_view.h"
#include "sim/behaviour.h"
#include "sim/capabilities.h"
#include "sim/state.h"

#include <algorithm>
#include <deque>

namespace ember::particles {
namespace {

/// The pose is recorded this many times in each step.
constexpr int bladeSamplesPerStep = 4;

/// Between two samples, the trail is divided so that no piece turns further than this.
constexpr double maxBladeDegrees = 3;

/// A pose, split so that it can be interpolated along an arc.
struct BladeSample {
    Ticks time;
    glm::dvec3 position;
    glm::dquat orientation;
    glm::dvec3 scale;
    bool followsTeleport = false;

    glm::dvec3 toWorld(const glm::dvec3& point) const {
        return position + orientation * (point * scale);
    }
};

BladeSample blendBladeSamples(const BladeSample& from, const BladeSample& to, Ticks time) {
    const double fraction =
        static_cast<double>(time - from.time) / static_cast<double>(to.time - from.time);
    return {time, glm::mix(from.position, to.position, fraction),
            geometry::slerp(from.orientation, to.orientation, fraction),
            glm::mix(from.scale, to.scale, fraction)};
}

class BladeTrailState : public sim::State {
public:
    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<BladeTrailState>(*this);
    }
    std::size_t bytes() const override {
        return sizeof *this + samples_.size() * sizeof(BladeSample);
    }

    void advance(const sim::Step& step) override {
        for (int i = 0; i < bladeSamplesPerStep; ++i) {
            Interval slice = step.interval.slice(i, bladeSamplesPerStep);
            slice.end = std::min(slice.end, step.until);
            if (slice.length() <= 0)
                break;
            const sim::Pose pose = sim::rigidPose(step.document, step.object, slice.end);
            samples_.push_front({slice.end, pose.position(), pose.orientation, pose.scale(),
                                 sim::teleportsWithin(step.document, step.object, slice)});
        }

        const Ticks oldest = step.until - toTicks(step.object.stored<BladeTrail>().duration);
        while (samples_.size() > 1 && samples_[samples_.size() - 2].time <= oldest)
            samples_.pop_back();
    }

    void present(const sim::StateContext& context, sim::FrameObject& frameObject) const override {
        const model::SettingsView<BladeTrail> settings(context.object, context.time);
        const BladeTrail& trail = settings.get();
        const model::PropertyPath colorPath =
            *model::PropertyPath::find(context.object.kind(), "color");
        const auto colorAt = [&, isKeyed = context.object.isKeyed(colorPath)](Ticks time) {
            return isKeyed ? context.object.evaluatedValueAt(colorPath, time).as<image::Color>()
                           : trail.color;
        };
        std::vector<glm::vec3> rightAxes;
        frameObject.ribbons = buildRibbons(trail, context, [&](RibbonBuilder& builder) {
            for (const BladeSample& sample :
                 smoothedBackTo(context.time - toTicks(trail.duration))) {
                const double along = toSeconds(context.time - sample.time) / trail.duration;
                const glm::dvec3 base = sample.toWorld(trail.base);
                const glm::dvec3 tip = sample.toWorld(trail.tip);
                const glm::vec4 color = trail.colorAt(along, colorAt(sample.time));
                builder.add({(base + tip) / 2.0, static_cast<float>(glm::distance(base, tip)),
                             color, static_cast<float>(along)},
                            {0, 0, along, color.a});
                rightAxes.emplace_back(geometry::normalizeOr(tip - base, {0, 1, 0}));
                if (sample.followsTeleport)
                    builder.endRibbon();
            }
            builder.endRibbon();
        });
        frameObject.ribbons->rightAxes = std::move(rightAxes);
    }

private:
    std::vector<BladeSample> smoothedBackTo(Ticks oldest) const {
        std::vector<BladeSample> smoothed;
        for (std::size_t i = 0; i < samples_.size() && samples_[i].time > oldest; ++i) {
            const BladeSample& newer = smoothed.emplace_back(samples_[i]);
            if (i + 1 == samples_.size() || newer.followsTeleport)
                continue;

            const BladeSample& older = samples_[i + 1];
            const Interval gap{std::max(older.time, oldest), samples_[i].time};
            const int pieces =
                1 + static_cast<int>(
                        geometry::degreesBetween(older.orientation, samples_[i].orientation) /
                        maxBladeDegrees);
            for (int piece = pieces - 1; piece >= (gap.begin == oldest ? 0 : 1); --piece)
                smoothed.push_back(
                    blendBladeSamples(older, samples_[i], gap.slice(piece, pieces).begin));
        }
        return smoothed;
    }

    std::deque<BladeSample> samples_; ///< The newest comes first.
};

class BladeTrailBehaviour : public sim::Behaviour, public sim::Loopable {
public:
    std::unique_ptr<sim::State> createState() const override {
        return std::make_unique<BladeTrailState>();
    }

    Ticks warmUpTime(const model::Document& /*document*/,
                     const model::Object& object) const override {
        return toTicks(object.stored<BladeTrail>().duration);
    }

    std::vector<double> burstPeriods(const model::Object& /*object*/) const override { return {}; }
};

model::Properties bladeTrailProperties() {
    using namespace model::table;
    return withRibbonLook<BladeTrail>({
        vector("base", &BladeTrail::base)
            .section("Blade trail")
            .unit("m")
            .appearanceOnly()
            .keywords("hilt, sword, weapon")
            .help("The inner end of the blade, in the trail's own space. The texture's left edge "
                  "follows it."),
        vector("tip", &BladeTrail::tip)
            .unit("m")
            .appearanceOnly()
            .help("The outer end of the blade. The texture's right edge follows it."),
        number("duration", &BladeTrail::duration)
            .unit("s")
            .within(0.01, 10)
            .isTime()
            .structural()
            .keywords("length, lifetime")
            .help("How long each part of the trail lasts. That is its life, for the curves of the "
                  "material."),
    });
}

BladeTrail bladeTrailTemplate() {
    BladeTrail trail;
    trail.color = {0.3, 0.7, 1, 1};
    trail.emissive = 3;
    trail.texture = "slash";
    trail.material.swapsUv = true;
    return trail;
}

std::vector<model::ObjectTemplate> bladeTrailTemplates() {
    return {{"Blade trail", "blade-trail", bladeTrailTemplate()}};
}

} // namespace

const model::Kind& bladeTrailKind() {
    static const model::Kind kind =
        model::makeKind<BladeTrail>("blade_trail",
                                    "The surface that a blade sweeps out. Parent it to a moving "
                                    "object, or attach it to a joint.",
                                    bladeTrailProperties())
            .withBehaviour<BladeTrailBehaviour>()
            .withTemplates(bladeTrailTemplates);
    return kind;
}

} // namespace ember::particles
