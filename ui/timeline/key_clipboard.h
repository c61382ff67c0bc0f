#pragma once

#include "model/curve_edits.h"
#include "ui/session/session.h"

namespace ember::ui {

/// Copies the selected keys, and pastes them at the playhead. The first rule that applies wins:
/// 1. the tracks of the selected keys, if they differ from the copied tracks and either match them
///    in number or only one track was copied;
/// 2. the same properties of the selected objects, if one object's keys were copied;
/// 3. the tracks that the keys were copied from.
class KeyClipboard {
public:
    explicit KeyClipboard(Session& session) : session_(session) {}

    bool isEmpty() const { return copied_.empty(); }
    void copy() { copied_ = model::copyKeys(session_.document(), session_.selectedKeys()); }
    void paste();

private:
    std::vector<std::pair<const model::CopiedTrack*, model::TrackRef>> pasteTargets() const;

    Session& session_;
    std::vector<model::CopiedTrack> copied_;
};

} // namespace ember::ui
