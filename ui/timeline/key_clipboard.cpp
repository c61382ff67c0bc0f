#include "ui/timeline/key_clipboard.h"

namespace ember::ui {

void KeyClipboard::paste() {
    model::KeySelection pasted;
    const bool isAccepted =
        session_.edit(QObject::tr("Paste keys"), [&](model::Document& document) {
            for (const auto& [copied, target] : pasteTargets()) {
                if (std::set<Ticks> times =
                        model::pasteKeys(document, *copied, target, session_.time());
                    !times.empty())
                    pasted[target] = std::move(times);
            }
        });
    if (!isAccepted)
        return;
    if (pasted.empty())
        Q_EMIT session_.statusMessage(
            QObject::tr("The copied keys do not match the type of any selected property."));
    else
        session_.selectKeys(std::move(pasted));
}

std::vector<std::pair<const model::CopiedTrack*, model::TrackRef>>
KeyClipboard::pasteTargets() const {
    const model::KeySelection& selected = session_.selectedKeys();
    const auto isSelected = [&](const model::CopiedTrack& copied) {
        return selected.contains(copied.source);
    };
    const bool otherTracks =
        !selected.empty() && !std::all_of(copied_.begin(), copied_.end(), isSelected);

    std::vector<std::pair<const model::CopiedTrack*, model::TrackRef>> found;
    if (otherTracks && (copied_.size() == 1 || copied_.size() == selected.size())) {
        for (const auto& [track, times] : selected)
            found.emplace_back(&copied_[found.size() % copied_.size()], track);
        return found;
    }

    const bool oneObject = copied_.front().source.object == copied_.back().source.object;
    for (const model::CopiedTrack& copied : copied_) {
        for (const model::ObjectId& id : oneObject && !session_.selection().empty()
                                             ? session_.selection()
                                             : model::ObjectIds{copied.source.object})
            found.emplace_back(&copied, model::TrackRef{id, copied.source.path});
    }
    return found;
}

} // namespace ember::ui
