#include "ui/session/session.h"

#include "authoring/scene_warnings.h"
#include "kinds/all_authoring.h"

#include <algorithm>

namespace ember {

namespace {

void setKeys(Document& document, const UnkeyedChanges& changes) {
    for (const auto& change : changes.values) {
        if (const Channel* channel = findChannel(document, change.first))
            document.modify(change.first.object, [&, slot = channel->slot](Object& object) {
                setKey(object, slot, changes.time, change.second);
            });
    }
}

} // namespace

Session::Session() : history_(publish({})), shown_(history_.current()) {}

void Session::open(Document document) {
    history_ = History(publish(std::move(document)));
    assets_.forget();
    time_ = 0;
    selection_.clear();
    selected_.clear();
    selectedKeys_.clear();
    soloed_.clear();
    refresh(Opened | Edited | TimeMoved | Selected | KeysSelected | Toggled);
}

void Session::setFrame(FramePtr frame, AnnotationsPtr annotations) {
    annotations_ = std::move(annotations);
    frame_ = std::move(frame);
    Q_EMIT framed();
}

DocumentPtr Session::staged() const {
    const DocumentPtr& posed = annotations_->posed;
    return posed && posed->performances() ? publish(shown_->posed(posed->performances())) : shown_;
}

void Session::reloadAssets() {
    assets_.forget();
    refresh(Edited);
}

void Session::edit(const QString& label, const Edit& change) {
    preview(change);
    commit(label);
}

void Session::preview(const Edit& change) {
    previewWithUnkeyed([&](Document& document, UnkeyedChanges& /*unkeyed*/) { change(document); });
}

void Session::previewWithUnkeyed(const std::function<void(Document&, UnkeyedChanges&)>& change) {
    Document document = *history_.settled();
    UnkeyedChanges unkeyed{time_, history_.settledUnkeyed().values};
    change(document, unkeyed);
    std::erase_if(unkeyed.values,
                  [&](const auto& entry) { return !findChannel(document, entry.first); });
    if (const std::optional<Fault> fault = findFault(document)) {
        Q_EMIT notice(tr("Not changed: %1").arg(QString::fromStdString(fault->cause)));
        cancel();
        return;
    }
    history_.preview(publish(std::move(document)), std::move(unkeyed));
    refresh(Edited);
}

void Session::commit(const QString& label) {
    history_.commit(label.toStdString());
    Q_EMIT changed(Edited);
}

void Session::cancel() {
    history_.cancel();
    refresh(Edited);
}

void Session::previewValues(const std::vector<Assignment>& assignments) {
    previewValues([&](Document& /*document*/) { return assignments; });
}

void Session::previewValues(const std::function<std::vector<Assignment>(Document&)>& prepare) {
    previewWithUnkeyed([&](Document& document, UnkeyedChanges& unkeyed) {
        for (const Assignment& assignment : prepare(document))
            document.modify(assignment.object,
                            [&](Object& object) { assign(object, assignment, unkeyed); });
    });
}

void Session::assign(Object& object, const Assignment& assignment, UnkeyedChanges& unkeyed) const {
    const std::vector<Slot> channels = assignment.slot.channels();
    if (channels.empty())
        object.setValue(assignment.slot, assignment.value);

    for (const Slot& channel : channels) {
        const bool isPart = channels.size() > 1;
        const Value value =
            isPart ? assignment.value.component(channel.component().value()) : assignment.value;
        const TrackRef track{object.id, channel.path()};
        unkeyed.values.erase(track);
        if (autoKey_)
            setKey(object, channel, time_, value);
        else if (!object.track(channel.path()))
            object.setValue(channel, value);
        else if (value != object.valueAt(channel, time_))
            unkeyed.values.emplace(track, value);
    }
}

void Session::toggleVisible(const ObjectIds& ids) {
    const bool show = !shown_->at(ids.back()).visibleAt(time_);
    std::vector<Assignment> assignments;
    for (const ObjectId& id : ids)
        assignments.push_back({id, *Slot::find(shown_->at(id).kind(), "visible"), show});
    previewValues(assignments);
    commit(show ? tr("Show") : tr("Hide"));
}

void Session::undo() {
    history_.undo();
    showTravelled();
}

void Session::redo() {
    history_.redo();
    showTravelled();
}

/// Unkeyed changes are visible only at the time they were made, so the playhead moves there.
void Session::showTravelled() {
    const bool moves = !history_.unkeyed().empty() && history_.unkeyed().time != time_;
    if (moves)
        time_ = history_.unkeyed().time;
    refresh(moves ? Edited | TimeMoved : Edited);
}

void Session::keyChanges(const UnkeyedChanges& changes) {
    previewWithUnkeyed([&](Document& document, UnkeyedChanges& unkeyed) {
        setKeys(document, changes);
        unkeyed = {};
    });
    commit(tr("Insert keys"));
}

void Session::insertKeys(const std::vector<Place>& places) {
    const DocumentPtr shown = shown_;
    previewWithUnkeyed([&](Document& document, UnkeyedChanges& unkeyed) {
        for (const Place& place : places) {
            for (const Slot& channel : place.slot.channels()) {
                const Value value = shown->at(place.object).valueAt(channel, time_);
                document.modify(place.object,
                                [&](Object& object) { setKey(object, channel, time_, value); });
                unkeyed.values.erase({place.object, channel.path()});
            }
        }
    });
    commit(tr("Insert keys"));
}

void Session::removeKeys(const std::vector<Place>& places) {
    KeySelection keys;
    for (const Place& place : places) {
        for (const auto& [path, channel] : shown_->at(place.object).channels()) {
            if (channel.slot.isWithin(place.slot))
                keys[{place.object, path}] = {time_};
        }
    }
    previewWithUnkeyed([&](Document& document, UnkeyedChanges& unkeyed) {
        ember::removeKeys(document, keys);
        std::erase_if(unkeyed.values,
                      [&](const auto& entry) { return keys.contains(entry.first); });
    });
    commit(tr("Remove keys"));
}

KeyState Session::keyState(const Object& object, const Slot& slot) const {
    KeyState state = KeyState::Still;
    for (const auto& [path, channel] : object.channels()) {
        if (!channel.slot.isWithin(slot))
            continue;
        if (history_.unkeyed().values.contains({object.id, path}))
            return KeyState::Changed;
        state = std::max(state, channel.track->keyAt(time_) ? KeyState::Keyed : KeyState::Animated);
    }
    return state;
}

void Session::setTime(Ticks time) {
    time = std::clamp<Ticks>(time, 0, toTicks(longestSeconds));
    if (std::exchange(time_, time) == time)
        return;
    if (history_.unkeyed().empty() && history_.settledUnkeyed().empty()) {
        Q_EMIT changed(TimeMoved);
        return;
    }
    history_.dropUnkeyed();
    refresh(TimeMoved | Edited);
}

void Session::jumpAmong(const std::set<Ticks>& times, bool forwards) {
    const auto later = times.upper_bound(time_);
    const auto notEarlier = times.lower_bound(time_);
    if (forwards && later != times.end())
        setTime(*later);
    else if (!forwards && notEarlier != times.begin())
        setTime(*std::prev(notEarlier));
}

void Session::select(ObjectIds ids) {
    std::erase_if(ids, [&](const ObjectId& id) { return !shown_->follow(id); });
    if (ids == selection_)
        return;
    selection_ = std::move(ids);
    selected_ = {selection_.begin(), selection_.end()};
    if (selection_ != ObjectIds{part_.object})
        part_ = {};
    std::erase_if(selectedKeys_,
                  [this](const auto& entry) { return !isSelected(entry.first.object); });
    Q_EMIT changed(Selected | KeysSelected);
}

void Session::toggleSelected(const ObjectId& id) {
    ObjectIds ids = selection_;
    if (std::erase(ids, id) == 0)
        ids.push_back(id);
    select(std::move(ids));
}

Focus Session::focus() const {
    if (selection_.empty())
        return {};
    return picked_.object == selection_.back() ? picked_ : Focus{selection_.back()};
}

void Session::focusOn(const Focus& focus) {
    const bool isNew = std::exchange(picked_, focus) != focus;
    if (selection_ != ObjectIds{focus.object})
        select({focus.object});
    else if (isNew)
        Q_EMIT changed(Selected);
}

std::optional<Slot> Session::part() const {
    if (selection_ != ObjectIds{part_.object})
        return std::nullopt;
    const Object& object = shown_->at(part_.object);
    const Result<Slot> slot = Slot::find(object.kind(), part_.path);
    return slot && object.has(*slot) ? std::optional(*slot) : std::nullopt;
}

void Session::selectPart(const ObjectId& id, const std::string& path) {
    part_ = {id, path};
    if (selection_ == ObjectIds{id})
        Q_EMIT changed(Selected);
    else
        select({id});
}

void Session::selectKeys(KeySelection keys) {
    selectedKeys_ = std::move(keys);
    Q_EMIT changed(KeysSelected);
}

void Session::setGhosts(std::vector<Insight::Mark> ghosts) {
    if (ghosts.empty() && ghosts_.empty())
        return;
    ghosts_ = std::move(ghosts);
    Q_EMIT changed(Toggled);
}

void Session::setShowsTimecode(bool on) {
    showsTimecode_ = on;
    Q_EMIT changed(Toggled);
}

void Session::setSnapsKeys(bool on) {
    snapsKeys_ = on;
    Q_EMIT changed(Toggled);
}

void Session::setAutoKey(bool on) {
    autoKey_ = on;
    Q_EMIT changed(Toggled);
}

void Session::toggleSolo(const ObjectId& id) {
    if (soloed_.erase(id) == 0)
        soloed_.insert(id);
    Q_EMIT changed(Toggled);
}

bool Session::passesSolo(const ObjectId& id) const {
    return soloed_.empty() ||
           std::any_of(soloed_.begin(), soloed_.end(),
                       [&](const ObjectId& solo) { return shown_->isWithin(id, solo); });
}

void Session::refresh(Changes changes) {
    DocumentPtr document = history_.current();
    if (!history_.unkeyed().empty()) {
        Document trial = *document;
        setKeys(trial, history_.unkeyed());
        document = publish(std::move(trial));
    }
    shown_ = assets_.complete(document);
    warnings_ = findWarnings(allAuthoring(), *shown_);

    const auto isGone = [&](const ObjectId& id) { return !shown_->follow(id); };
    changes.setFlag(Selected, std::erase_if(selection_, isGone) > 0 || changes.testFlag(Selected));
    std::erase_if(selected_, isGone);
    std::erase_if(soloed_, isGone);
    selectedKeys_ = existingKeys(keyed(), selectedKeys_);
    Q_EMIT changed(changes);
}

} // namespace ember
