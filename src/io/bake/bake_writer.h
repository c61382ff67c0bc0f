#pragma once

#include "sim/frame.h"

#include <iosfwd>

namespace ember::io {

/// Writes frames as data for other programs. A writer reads only what is in a `Frame`, so a new
/// kind needs no change here. The stream and the document must outlive the writer.
class BakeWriter {
public:
    virtual ~BakeWriter() = default;

    /// Frames must be consecutive and in order. Throws `std::length_error` when the format can hold
    /// no more.
    virtual void addFrame(std::int64_t number, const sim::Frame& frame) = 0;

    /// Completes the file and returns warnings. `BakeLossReport` lists what the format cannot hold.
    virtual std::vector<std::string> finish() = 0;
};

/// The JSON writer streams each frame as it is added.
std::unique_ptr<BakeWriter> makeJsonBakeWriter(std::ostream& out, const model::Document& document,
                                               FrameRange frames);
std::string bakeSchema();

/// Writes the scene's first skeleton instance, or nothing if there is none.
std::unique_ptr<BakeWriter> makeBvhBakeWriter(std::ostream& out, const model::Document& document);

/// An object's particles get at most `maxNodes` nodes. If more particles than that are alive at
/// once, they are written as points.
std::unique_ptr<BakeWriter> makeGlbBakeWriter(std::ostream& out, const model::Document& document,
                                              std::size_t maxNodes);

} // namespace ember::io
