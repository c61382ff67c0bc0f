#pragma once

#include "model/document.h"

#include <QIODevice>

namespace ember {

/// The scene's sound, and where it lies in time.
struct Soundtrack {
    SoundPtr sound; ///< Null if the scene has none.
    Ticks start = 0;
    double volume = 1;

    static Soundtrack of(const Document& document);
    bool operator==(const Soundtrack&) const = default;
};

/// What is heard as the playhead runs on from a time, as endless 16-bit stereo.
class SoundStream : public QIODevice {
public:
    /// On reaching the end of `loop`, if there is one, it goes back to its beginning.
    SoundStream(Soundtrack soundtrack, Ticks from, std::optional<Interval> loop,
                int samplesPerSecond);

    bool isSequential() const override { return true; }
    qint64 bytesAvailable() const override { return std::numeric_limits<int>::max(); }

    /// How much sound has been taken from it.
    Ticks taken() const { return rate_.timeOf(samplesRead_); }

protected:
    qint64 readData(char* data, qint64 mostBytes) override;
    qint64 writeData(const char* /*data*/, qint64 /*bytes*/) override { return -1; }

private:
    Soundtrack soundtrack_;
    Ticks from_;
    std::optional<Interval> loop_;
    Rate rate_;
    std::int64_t samplesRead_ = 0;
};

} // namespace ember
