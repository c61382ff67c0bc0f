#pragma once

#include "model/document.h"

#include <QIODevice>

namespace ember::ui {

/// The scene's sound, with its start time and volume.
struct Soundtrack {
    audio::SoundPtr sound; ///< Null if the scene has none.
    Ticks start = 0;
    double volume = 1;

    static Soundtrack fromDocument(const model::Document& document);

    /// Writes one 16-bit stereo sample at a scene time.
    void writeSample(Ticks time, double gain, char* data) const;

    bool operator==(const Soundtrack&) const = default;
};

/// Streams the soundtrack from a given scene time, as endless 16-bit stereo.
class SoundStream : public QIODevice {
public:
    /// If `loop` is given, the stream wraps from the loop's end to its beginning.
    SoundStream(Soundtrack soundtrack, Ticks from, std::optional<Interval> loop,
                int samplesPerSecond);

    bool isSequential() const override { return true; }
    qint64 bytesAvailable() const override { return std::numeric_limits<int>::max(); }

    /// The duration of the audio read so far.
    Ticks consumedTime() const { return rate_.timeOf(samplesRead_); }

protected:
    qint64 readData(char* data, qint64 maxBytes) override;
    qint64 writeData(const char* /*data*/, qint64 /*bytes*/) override { return -1; }

private:
    Soundtrack soundtrack_;
    Ticks from_;
    std::optional<Interval> loop_;
    Rate rate_;
    std::int64_t samplesRead_ = 0;
};

/// Plays a short piece of the soundtrack from each time that the playhead is moved to, and
/// otherwise silence.
class ScrubStream : public QIODevice {
public:
    static constexpr double pieceSeconds = 0.09;

    ScrubStream(Soundtrack soundtrack, int samplesPerSecond);

    /// The piece that is playing fades out first, so that there is no click.
    void scrubTo(Ticks time) { next_ = time; }

    bool isSequential() const override { return true; }
    qint64 bytesAvailable() const override { return std::numeric_limits<int>::max(); }

protected:
    qint64 readData(char* data, qint64 maxBytes) override;
    qint64 writeData(const char* /*data*/, qint64 /*bytes*/) override { return -1; }

private:
    Soundtrack soundtrack_;
    Rate rate_;
    std::optional<Ticks> next_;
    Ticks time_ = 0;
    Ticks end_ = 0;
    double gain_ = 0;
};

} // namespace ember::ui
