#pragma once

#include "kinds/physics/body.h"

namespace ember {

/// A body, one of its copies, or a shard.
struct BodyPiece {
    std::uint64_t id = 0;
    LumpPtr lump;
    RigidMotion motion{};
    glm::dvec3 home{0}; ///< From the object's origin, along its axes, while it is held.
    double shade = 0;   ///< From 0 to 1: how much of the variety it takes. Its shards inherit it.
    std::size_t impacts = 0;
    Ticks lastImpact = always;

    /// Its squash: five modes of strain, which ring like springs, about where it was last hit.
    glm::dmat3 strain{0};
    glm::dmat3 strainRate{0};
    glm::dvec3 toContact{0};
};

class BodyState : public State {
public:
    /// All bodies share one world.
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
    RigidMotion outset_;            ///< Of its first piece at first, which joints go by.
    std::vector<glm::dvec3> tilts_; ///< For its impacts in turn, from a directed outcome.
    bool isFree_ = false;
    std::uint64_t nextId_ = 0;
    std::vector<Call> calls_;
    Cues cues_;
    std::string trouble_;
};

} // namespace ember
