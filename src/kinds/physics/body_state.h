#pragma once

#include "kinds/physics/body.h"

namespace ember {

/// A body, one of its copies, or a shard.
struct BodyPiece {
    std::uint64_t id = 0;
    LumpPtr lump;
    RigidMotion motion{};
    glm::dvec3 home{0}; ///< Position in the object's space before release.
    double shade = 0;   ///< Random darkening, from 0 to 1. Shards inherit it.
    std::size_t impacts = 0;
    Ticks lastImpact = always;

    /// The visual squash: five strain modes that oscillate as damped springs about the last
    /// contact.
    glm::dmat3 strain{0};
    glm::dmat3 strainRate{0};
    glm::dvec3 toContact{0};
};

/// The simulated pieces of one rigid body object: the body itself, its copies or its shards.
class BodyState : public State {
public:
    /// Steps the given bodies together in one physics world.
    static void advanceAll(std::span<State* const> states, std::span<const Step> steps);

    std::unique_ptr<State> clone() const override { return std::make_unique<BodyState>(*this); }
    std::size_t bytes() const override { return sizeof *this + pieces_.size() * sizeof(BodyPiece); }
    void advance(const Step& step) override;
    Stance stance(const Document& document, const Object& object, Ticks time,
                  const DocumentPtr& reached) const override;
    void addCalls(std::vector<Call>& calls) const override {
        calls.insert(calls.end(), calls_.begin(), calls_.end());
    }
    void addMovers(const Moment& moment, std::vector<Body>& movers) const override;
    void present(const Moment& moment, FrameObject& shown) const override;

private:
    bool isWhole() const { return pieces_.size() == 1 && !pieces_[0].lump->isShard; }
    void start(const Step& step, const BodySettings& body);
    void release(const Step& step, const BodySettings& body);
    void addBodies(const Step& step, const BodySettings& body, std::vector<RigidBody>& bodies);
    bool breakIfStruckWhileHeld(const Step& step, const BodySettings& body,
                                std::span<const RigidBody> bodies);
    void takeBack(const Step& step, const BodySettings& body, std::span<const RigidBody> bodies);
    void strike(const Step& step, const BodySettings& body, const Impact& impact, BodyPiece& piece);
    std::vector<BodyPiece> broken(const Step& step, const BodySettings& body,
                                  const BodyPiece& piece, const std::optional<Impact>& impact);
    void announce(const Step& step, const char* event, const glm::dvec3& place);

    std::vector<BodyPiece> pieces_;
    RigidMotion outset_;            ///< The first piece at time 0; anchors joints.
    std::vector<glm::dvec3> tilts_; ///< Per-impact normal tilts of a directed outcome.
    bool isFree_ = false;
    std::uint64_t nextId_ = 0;
    std::vector<Call> calls_;
    Cues cues_;
    std::string trouble_; ///< Why a fracture failed. No more are tried after that.
    bool hasLostPieces_ = false;
};

} // namespace ember
