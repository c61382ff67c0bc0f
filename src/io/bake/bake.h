#pragma once

#include "sim/frame.h"

#include <iosfwd>

namespace ember {

/// Writes frames as data for other programs. It reads only what is in a `Frame`, so a new kind
/// needs no change here. The stream and the document must outlive it.
class Bake {
public:
    virtual ~Bake() = default;

    /// In order, with none left out.
    /// Throws `std::length_error` once the format can hold no more.
    virtual void add(std::int64_t number, const Frame& frame) = 0;

    /// Gives warnings. `bake_losses.h` lists what the format cannot hold.
    virtual std::vector<std::string> finish() = 0;
};

/// Each frame is written as it comes.
std::unique_ptr<Bake> makeJsonBake(std::ostream& out, const Document& document, FrameRange frames);
std::string bakeSchema();

/// Of the first puppet. With none, it writes nothing.
std::unique_ptr<Bake> makeBvhBake(std::ostream& out, const Document& document);

/// An object's particles get at most `mostNodes` nodes. If more are alive at once, they are points.
std::unique_ptr<Bake> makeGlbBake(std::ostream& out, const Document& document,
                                  std::size_t mostNodes);

} // namespace ember
