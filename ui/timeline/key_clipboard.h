#pragma once

#include "model/curve_edits.h"
#include "ui/session/session.h"

namespace ember {

/// Copies the selected keys, and pastes them at the playhead. They go to the first that applies:
/// 1. the tracks of the selected keys, if those are other tracks, as many as were copied or any
///    number for one;
/// 2. the same properties of the selected objects, if one object's keys were copied;
/// 3. the tracks that they came from.
class KeyClipboard {
public:
    explicit KeyClipboard(Session& session) : session_(session) {}

    bool isEmpty() const { return copied_.empty(); }
    void copy() { copied_ = copyKeys(session_.document(), session_.selectedKeys()); }
    void paste();

private:
    std::vector<std::pair<const CopiedTrack*, TrackRef>> targets() const;

    Session& session_;
    std::vector<CopiedTrack> copied_;
};

} // namespace ember
