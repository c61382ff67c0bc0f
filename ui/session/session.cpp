#include "ui/session/session.h"

#include "authoring/effect_edits.h"
#include "authoring/joint_tracks.h"
#include "authoring/scene_warnings.h"
#include "kinds/all_authoring.h"
#include "kinds/all_kinds.h"
#include "model/named_objects.h"
#include "sim/resolve.h"
#include "ui/session/new_scene.h"

#include <algorithm>

namespace ember::ui {

namespace {

void applyChangesAsKeys(model::Document& document, const model::UnkeyedChanges& changes) {
    for (const auto& change : changes.values) {
        if (const model::Channel* channel = model::findChannel(document, change.first))
            document.modify(change.first.object,
                            [&, propertyPath = channel->propertyPath](model::Object& object) {
                                model::setKey(object, propertyPath, changes.time, change.second);
                            });
    }
}

} // namespace

Session::Session()
    : history_(model::publish(newScene())), assets_(kinds::allKinds()),
      displayed_(history_.current()), resolved_(displayed_) {}

void Session::open(model::Document document) {
    history_ = model::UndoHistory(model::publish(std::move(document)));
    assets_.invalidate();
    time_ = 0;
    selection_.clear();
    selectionSet_.clear();
    selectedJoints_.clear();
    selectedKeys_.clear();
    soloed_.clear();
    selectedBars_.clear();
    enteredSource_.clear();
    refresh(Opened | Edited | TimeChanged | SelectionChanged | KeySelectionChanged |
            OptionsChanged);
}

void Session::setFrame(sim::FramePtr frame, authoring::AnnotationsPtr annotations) {
    annotations_ = std::move(annotations);
    frame_ = std::move(frame);
    Q_EMIT frameChanged();
}

model::DocumentPtr Session::posedDocument() const {
    const model::DocumentPtr& posed = annotations_->posed;
    return posed && posed->simulatedPoses()
               ? model::publish(resolved_->posed(posed->simulatedPoses()))
               : resolved_;
}

void Session::reloadAssets() {
    assets_.invalidate();
    refresh(Edited);
}

bool Session::edit(const QString& label, const Edit& change) {
    const bool isAccepted = preview(change);
    commit(label);
    return isAccepted;
}

bool Session::tryEdit(const QString& label,
                      const std::function<Result<>(model::Document&)>& change) {
    model::Document changed = *committedDocument();
    const Result<> done = change(changed);
    if (done)
        return edit(label, [&](model::Document& document) { document = changed; });
    Q_EMIT statusMessage(tr("Not changed: %1.").arg(QString::fromStdString(done.error().message)));
    return false;
}

bool Session::preview(const Edit& change) {
    return previewWithUnkeyed(
        [&](model::Document& document, model::UnkeyedChanges& /*unkeyed*/) { change(document); });
}

bool Session::previewWithUnkeyed(
    const std::function<void(model::Document&, model::UnkeyedChanges&)>& change) {
    model::Document document = *history_.committed();
    model::UnkeyedChanges unkeyed{time_, history_.committedUnkeyed().values};
    change(document, unkeyed);
    std::erase_if(unkeyed.values,
                  [&](const auto& entry) { return !model::findChannel(document, entry.first); });
    if (const std::optional<model::SceneIssue> issue =
            model::validateEdit(*history_.committed(), document)) {
        Q_EMIT statusMessage(tr("Not changed: %1").arg(QString::fromStdString(issue->message)));
        cancel();
        return false;
    }
    history_.preview(model::publish(std::move(document)), std::move(unkeyed));
    refresh(Edited);
    return true;
}

void Session::commit(const QString& label) {
    history_.commit(label.toStdString());
    Q_EMIT changed(Edited);
}

void Session::cancel() {
    history_.cancel();
    refresh(Edited);
}

void Session::previewValues(const std::vector<PropertyAssignment>& assignments) {
    previewValues([&](model::Document& /*document*/) { return assignments; });
}

void Session::previewValues(
    const std::function<std::vector<PropertyAssignment>(model::Document&)>& prepare) {
    previewWithUnkeyed([&](model::Document& document, model::UnkeyedChanges& unkeyed) {
        for (const PropertyAssignment& assignment : prepare(document))
            document.modify(assignment.object,
                            [&](model::Object& object) { assign(object, assignment, unkeyed); });
    });
}

void Session::assign(model::Object& object, const PropertyAssignment& assignment,
                     model::UnkeyedChanges& unkeyed) const {
    const std::vector<model::PropertyPath> channels = assignment.propertyPath.channels();
    if (channels.empty())
        object.setValue(assignment.propertyPath, assignment.value);

    for (const model::PropertyPath& channel : channels) {
        const bool isComponent = channels.size() > 1;
        const model::Value value = isComponent
                                       ? assignment.value.component(channel.component().value())
                                       : assignment.value;
        const model::TrackRef track{object.id, channel.path()};
        unkeyed.values.erase(track);
        if (autoKey_)
            authoring::autoKey(object, channel, time_, value, settings().frameRate());
        else if (!object.track(channel.path()))
            object.setValue(channel, value);
        else if (value != object.valueAt(channel, time_))
            unkeyed.values.emplace(track, value);
    }
}

void Session::toggleVisible(const model::ObjectIds& ids) {
    const bool show = !displayed_->at(ids.back()).visibleAt(time_);
    std::vector<PropertyAssignment> assignments;
    for (const model::ObjectId& id : ids)
        assignments.push_back(
            {id, *model::PropertyPath::find(displayed_->at(id).kind(), "visible"), show});
    previewValues(assignments);
    commit(show ? tr("Show") : tr("Hide"));
}

void Session::undo() {
    history_.undo();
    refreshAfterUndoRedo();
}

void Session::redo() {
    history_.redo();
    refreshAfterUndoRedo();
}

/// Unkeyed changes are visible only at the time they were made, so the playhead moves there.
void Session::refreshAfterUndoRedo() {
    const bool moves = !history_.unkeyed().empty() && history_.unkeyed().time != time_;
    if (moves)
        time_ = history_.unkeyed().time;
    refresh(moves ? Edited | TimeChanged : Edited);
}

void Session::insertKeysForChanges(const model::UnkeyedChanges& changes) {
    previewWithUnkeyed([&](model::Document& document, model::UnkeyedChanges& unkeyed) {
        applyChangesAsKeys(document, changes);
        unkeyed = {};
    });
    commit(tr("Insert keys"));
}

void Session::insertKeys(const std::vector<PropertyRef>& refs) {
    insertKeys([&](model::Document& /*document*/) { return refs; });
}

void Session::insertKeys(const std::function<std::vector<PropertyRef>(model::Document&)>& prepare) {
    const model::DocumentPtr displayed = displayed_;
    previewWithUnkeyed([&](model::Document& document, model::UnkeyedChanges& unkeyed) {
        for (const PropertyRef& ref : prepare(document)) {
            for (const model::PropertyPath& channel : ref.propertyPath.channels()) {
                const model::Object& shown = displayed->at(ref.object);
                const model::Value value =
                    (shown.has(channel) ? shown : document.at(ref.object)).valueAt(channel, time_);
                document.modify(ref.object, [&](model::Object& object) {
                    model::setKey(object, channel, time_, value);
                });
                unkeyed.values.erase({ref.object, channel.path()});
            }
        }
    });
    commit(tr("Insert keys"));
}

void Session::removeKeys(const std::vector<PropertyRef>& refs) {
    model::KeySelection keys;
    for (const PropertyRef& ref : refs) {
        for (const auto& [path, channel] : displayed_->at(ref.object).channels()) {
            if (channel.propertyPath.isWithin(ref.propertyPath))
                keys[{ref.object, path}] = {time_};
        }
    }
    previewWithUnkeyed([&](model::Document& document, model::UnkeyedChanges& unkeyed) {
        model::removeKeys(document, keys);
        std::erase_if(unkeyed.values,
                      [&](const auto& entry) { return keys.contains(entry.first); });
    });
    commit(tr("Remove keys"));
}

KeyState Session::keyState(const model::Object& object,
                           const model::PropertyPath& propertyPath) const {
    KeyState state = KeyState::Static;
    for (const auto& [path, channel] : object.channels()) {
        if (!channel.propertyPath.isWithin(propertyPath))
            continue;
        if (history_.unkeyed().values.contains({object.id, path}))
            return KeyState::Modified;
        state = std::max(state, channel.track->keyAt(time_) ? KeyState::Keyed : KeyState::Animated);
    }
    return state;
}

void Session::setTime(Ticks time) {
    time = std::clamp<Ticks>(time, 0, toTicks(maxSceneSeconds));
    if (std::exchange(time_, time) == time)
        return;
    if (history_.unkeyed().empty() && history_.committedUnkeyed().empty()) {
        Q_EMIT changed(TimeChanged);
        return;
    }
    history_.dropUnkeyed();
    refresh(TimeChanged | Edited);
}

void Session::jumpToAdjacentTime(const std::set<Ticks>& times, bool forwards) {
    const auto later = times.upper_bound(time_);
    const auto notEarlier = times.lower_bound(time_);
    if (forwards && later != times.end())
        setTime(*later);
    else if (!forwards && notEarlier != times.begin())
        setTime(*std::prev(notEarlier));
}

void Session::select(model::ObjectIds ids) {
    setSelection(std::move(ids), {});
}

void Session::selectJoints(const model::ObjectId& id, authoring::JointNames joints) {
    setSelection({id}, std::move(joints));
}

void Session::toggleJoint(const model::ObjectId& id, const std::string& joint) {
    authoring::JointNames joints = focus().object == id ? selectedJoints_ : authoring::JointNames();
    if (std::erase(joints, joint) == 0)
        joints.push_back(joint);
    selectJoints(id, std::move(joints));
}

void Session::setSelection(model::ObjectIds ids, authoring::JointNames joints) {
    std::erase_if(ids, [&](const model::ObjectId& id) { return !displayed_->findReferenced(id); });
    if (ids == selection_ && joints == selectedJoints_)
        return;
    selectedJoints_ = std::move(joints);
    selection_ = std::move(ids);
    selectionSet_ = {selection_.begin(), selection_.end()};
    if (selection_ != model::ObjectIds{selectedEntry_.object})
        selectedEntry_ = {};
    std::erase_if(selectedKeys_, [this](const auto& entry) {
        return entry.first.object == model::sceneId ? !selection_.empty()
                                                    : !isSelected(entry.first.object);
    });
    std::erase_if(selectedBars_,
                  [this](const authoring::BarItem& item) { return !isSelected(item.object); });
    Q_EMIT changed(SelectionChanged | KeySelectionChanged);
}

void Session::toggleSelected(const model::ObjectId& id) {
    model::ObjectIds ids = selection_;
    if (std::erase(ids, id) == 0)
        ids.push_back(id);
    select(std::move(ids));
}

sim::DebugFocus Session::focus() const {
    if (selection_.empty())
        return {};
    return lastPicked_.object == selection_.back() ? lastPicked_
                                                   : sim::DebugFocus{selection_.back()};
}

void Session::setFocus(const sim::DebugFocus& focus) {
    const bool isNew = std::exchange(lastPicked_, focus) != focus;
    if (selection_ != model::ObjectIds{focus.object})
        select({focus.object});
    else if (isNew)
        Q_EMIT changed(SelectionChanged);
}

std::optional<model::PropertyPath> Session::selectedEntry() const {
    if (selection_ != model::ObjectIds{selectedEntry_.object})
        return std::nullopt;
    const model::Object& object = displayed_->at(selectedEntry_.object);
    const Result<model::PropertyPath> propertyPath =
        model::PropertyPath::find(object.kind(), selectedEntry_.path);
    return propertyPath && object.has(*propertyPath) ? std::optional(*propertyPath) : std::nullopt;
}

void Session::selectEntry(const model::ObjectId& id, const std::string& path) {
    selectedEntry_ = {id, path};
    if (selection_ == model::ObjectIds{id})
        Q_EMIT changed(SelectionChanged);
    else
        select({id});
}

void Session::selectKeys(model::KeySelection keys) {
    selectedKeys_ = std::move(keys);
    Q_EMIT changed(KeySelectionChanged);
}

void Session::selectBars(authoring::BarSelection items) {
    selectedBars_ = authoring::existingBarItems(bars_, std::move(items));
    Q_EMIT changed(KeySelectionChanged);
}

bool Session::enterSource(const model::ObjectId& instance) {
    const model::Object& object = displayed_->at(instance);
    const model::Object* root = model::findSourceRoot(*displayed_, object);
    if (!root)
        return false;
    if (root->id == model::sceneId) {
        Q_EMIT sourceFileRequested(QString::fromStdString(model::sourceOf(object)));
        return true;
    }

    if (enteredSource_.empty())
        enteredFrom_ = instance;
    enteredSource_ = root->id;
    refresh(Edited | OptionsChanged);
    select({enteredSource_});
    return true;
}

void Session::leaveSource() {
    enteredSource_.clear();
    refresh(Edited | OptionsChanged);
    select({enteredFrom_});
}

void Session::setGhosts(std::vector<sim::DebugOverlay::Mark> ghosts) {
    if (ghosts.empty() && ghosts_.empty())
        return;
    ghosts_ = std::move(ghosts);
    Q_EMIT changed(OptionsChanged);
}

void Session::setShowsTimecode(bool on) {
    showsTimecode_ = on;
    Q_EMIT changed(OptionsChanged);
}

void Session::setSnapsKeys(bool on) {
    snapsKeys_ = on;
    Q_EMIT changed(OptionsChanged);
}

void Session::setAutoKey(bool on) {
    autoKey_ = on;
    Q_EMIT changed(OptionsChanged);
}

void Session::toggleSolo(const model::ObjectId& id) {
    if (soloed_.erase(id) == 0)
        soloed_.insert(id);
    Q_EMIT changed(OptionsChanged);
}

bool Session::passesSoloFilter(const model::ObjectId& id) const {
    if (!enteredSource_.empty() && !displayed_->isInSubtree(id, enteredSource_)) {
        const model::Object* object = displayed_->find(id);
        return object && object->hasTag(model::stageTag);
    }
    return soloed_.empty() ||
           std::any_of(soloed_.begin(), soloed_.end(), [&](const model::ObjectId& solo) {
               return displayed_->isInSubtree(id, solo);
           });
}

void Session::refresh(Changes changes) {
    model::DocumentPtr document = history_.current();
    if (!history_.unkeyed().empty()) {
        model::Document withTemporaryKeys = *document;
        applyChangesAsKeys(withTemporaryKeys, history_.unkeyed());
        document = model::publish(std::move(withTemporaryKeys));
    }
    displayed_ = assets_.resolveAssets(document);
    resolveDisplayed();

    const auto isGone = [&](const model::ObjectId& id) { return !displayed_->findReferenced(id); };
    if (!selection_.empty() && isGone(selection_.back()))
        selectedJoints_.clear();
    changes.setFlag(SelectionChanged,
                    std::erase_if(selection_, isGone) > 0 || changes.testFlag(SelectionChanged));
    std::erase_if(selectionSet_, isGone);
    std::erase_if(soloed_, isGone);
    selectedKeys_ = model::existingKeys(keyedDocument(), selectedKeys_);
    Q_EMIT changed(changes);
}

void Session::resolveDisplayed() {
    if (!displayed_->findReferenced(enteredSource_))
        enteredSource_.clear();
    resolved_ = sim::resolveDocument(
        enteredSource_.empty()
            ? displayed_
            : model::publish(authoring::withSourceShown(*displayed_, enteredSource_)));
    warnings_ = authoring::findSceneWarnings(kinds::allAuthoring(), *resolved_);
    bars_ = authoring::findTimelineBars(kinds::allAuthoring(), *resolved_);
    selectedBars_ = authoring::existingBarItems(bars_, std::move(selectedBars_));
}

} // namespace ember::ui
