#pragma once

#include "kinds/physics/rigid_body.h"

namespace ember::physics {

/// A body, one of its copies, or a shard.
struct BodyPiece {
    std::uint64_t id = 0;
    BodyShapePtr shape;
    rigid_bodies::RigidBodyKinematics motion{};
    glm::dvec3 localPosition{0}; ///< Position in the object's space before release.
    double shade = 0;            ///< Random darkening, from 0 to 1. Shards inherit it.
    std::size_t part = 0;        ///< Which part of the body's source it is, or is from.
    std::size_t impactCount = 0;
    Ticks lastImpact = distantPast;

    /// The visual squash: five strain modes that oscillate as damped springs about the last
    /// contact.
    glm::dmat3 strain{0};
    glm::dmat3 strainRate{0};
    glm::dvec3 toContact{0};
};

/// The simulated pieces of one rigid body object: the body itself, its copies or its shards.
class RigidBodyState : public sim::State {
public:
    /// Steps the given bodies together in one physics world.
    static void advanceAll(std::span<sim::State* const> states, std::span<const sim::Step> steps);

    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<RigidBodyState>(*this);
    }
    std::size_t bytes() const override { return sizeof *this + pieces_.size() * sizeof(BodyPiece); }
    void advance(const sim::Step& step) override;
    sim::PoseOverride poseOverride(const model::Document& document, const model::Object& object,
                                   Ticks time,
                                   const model::DocumentPtr& ikGoalDocument) const override;
    void addStimuli(std::vector<sim::Stimulus>& stimuli) const override {
        stimuli.insert(stimuli.end(), stimuli_.begin(), stimuli_.end());
    }
    void addMovers(const sim::EvalContext& context,
                   std::vector<agents::AgentState>& movers) const override;
    void present(const sim::StateContext& context, sim::FrameObject& frameObject) const override;

private:
    bool isWhole() const { return pieces_.size() == 1 && !pieces_[0].shape->isShard; }
    void createPieces(const sim::Step& step, const RigidBodySettings& body);
    void createParts(const sim::Step& step, const RigidBodySettings& body, const sim::Pose& anchor);
    void release(const sim::Step& step, const RigidBodySettings& body);
    void addBodies(const sim::Step& step, const RigidBodySettings& body,
                   std::vector<rigid_bodies::RigidBody>& bodies);
    bool breakIfHitWhileKinematic(const sim::Step& step, const RigidBodySettings& body,
                                  std::span<const rigid_bodies::RigidBody> bodies);
    void applySolverResults(const sim::Step& step, const RigidBodySettings& body,
                            std::span<const rigid_bodies::RigidBody> bodies);
    void handleImpact(const sim::Step& step, const RigidBodySettings& body,
                      const rigid_bodies::Impact& impact, BodyPiece& piece);
    std::vector<BodyPiece> fracturePiece(const sim::Step& step, const RigidBodySettings& body,
                                         const BodyPiece& piece,
                                         const std::optional<rigid_bodies::Impact>& impact);
    void sendEvent(const sim::Step& step, const char* event, const glm::dvec3& position);

    std::vector<BodyPiece> pieces_;
    rigid_bodies::RigidBodyKinematics
        initialMotion_;                   ///< The first piece at time 0; anchors joints.
    std::vector<glm::dvec3> impactTilts_; ///< Per-impact normal tilts of a directed outcome.
    bool isReleased_ = false;
    std::uint64_t nextId_ = 0;
    std::vector<sim::Stimulus> stimuli_;
    sim::FirstEventTimes eventTimes_;
    std::string warning_; ///< Why a fracture failed. No more are tried after that.
    bool hasLostPieces_ = false;
};

} // namespace ember::physics
