#pragma once

#include "authoring/annotations.h"
#include "authoring/pose_editor.h"
#include "authoring/timeline_bars.h"
#include "io/assets/asset_loader.h"
#include "model/key_edits.h"
#include "model/named_paths.h"
#include "model/object_edits.h"
#include "model/undo_history.h"
#include "sim/debug_overlay.h"
#include "sim/frame.h"

#include <QObject>

#include <unordered_set>

namespace ember::ui {

/// A new value for one property of one object.
struct PropertyAssignment {
    model::ObjectId object;
    model::PropertyPath propertyPath;
    model::Value value;
};

/// A property's animation state at the playhead. `Modified` means that it has an unkeyed change.
/// Later states take priority over earlier ones.
enum class KeyState { Static, Animated, Keyed, Modified };

/// Everything that panels share: the document with its history, the playhead and the selection.
/// Panels never talk to each other; they call this and listen to `changed`.
class Session : public QObject {
    Q_OBJECT

public:
    /// What `changed` reports. `OptionsChanged` covers editor state such as solo and auto-key.
    enum Change {
        Edited = 1,
        TimeChanged = 2,
        SelectionChanged = 4,
        KeySelectionChanged = 8,
        OptionsChanged = 16,
        Opened = 32
    };
    Q_DECLARE_FLAGS(Changes, Change)

    using Edit = std::function<void(model::Document&)>;
    using ColorCallback = std::function<void(const image::Color&)>;

    Session();

    /// The document that panels display, with each unkeyed change applied as a temporary key.
    const model::Document& document() const { return *displayed_; }
    /// The document without temporary keys, as the timeline lists it.
    const model::Document& keyedDocument() const { return *history_.current(); }
    const model::DocumentPtr& snapshot() const { return displayed_; }
    /// The displayed document as it plays, with its drivers and sources resolved. Never edit from
    /// it.
    const model::DocumentPtr& resolved() const { return resolved_; }

    const model::SceneSettings& settings() const { return displayed_->settings(); }
    const model::UndoHistory& history() const { return history_; }

    /// The most recently evaluated frame; empty at first.
    const sim::Frame& frame() const { return *frame_; }
    const authoring::Annotations& annotations() const { return *annotations_; }
    void setFrame(sim::FramePtr frame, authoring::AnnotationsPtr annotations);

    /// The resolved document, with its simulated objects posed as in `frame`.
    model::DocumentPtr posedDocument() const;

    /// The displayed document's warnings.
    const std::vector<model::SceneIssue>& warnings() const { return warnings_; }

    /// The document as of the last finished edit: what is saved and exported.
    model::DocumentPtr committedDocument() { return assets_.resolveAssets(history_.committed()); }

    /// Replaces the document and clears the undo history.
    void open(model::Document document);
    void reloadAssets();

    /// Where operations put the files that they make: the folder of the scene's file, or the
    /// user's data folder until it has one.
    std::string folder() const { return findFolder_ ? findFolder_() : "."; }
    void setFolderSource(std::function<std::string()> findFolder) {
        findFolder_ = std::move(findFolder);
    }

    /// Applies `change` as one undo step. An edit that would make the document invalid is rejected
    /// with a `statusMessage`, and returns false.
    bool edit(const QString& label, const Edit& change);

    /// The same for a change that can fail, and whose error is then the `statusMessage`.
    bool tryEdit(const QString& label, const std::function<Result<>(model::Document&)>& change);

    /// A gesture previews any number of times, each starting from the last committed document, and
    /// then commits as one undo step or cancels. A rejected preview returns false.
    bool preview(const Edit& change);
    void commit(const QString& label);
    void cancel();

    /// Previews values entered by the user. With auto-key they are keyed. Otherwise a change to an
    /// animated value is held, unkeyed, until it is keyed or the playhead moves. An unkeyed change
    /// is an undo step like any other.
    void previewValues(const std::vector<PropertyAssignment>& assignments);

    /// The same, for properties that `prepare` may first have to add to the document.
    void
    previewValues(const std::function<std::vector<PropertyAssignment>(model::Document&)>& prepare);

    /// Hides all of `ids`, or shows them all if the last is hidden.
    void toggleVisible(const model::ObjectIds& ids);

    bool canUndo() const { return history_.undoLabel().has_value(); }
    void undo();
    void redo();

    using PropertyRef = model::PropertyAddress;
    /// Inserts, or removes, keys for properties at the playhead.
    void insertKeys(const std::vector<PropertyRef>& refs);
    void removeKeys(const std::vector<PropertyRef>& refs);

    /// Inserts keys for properties that `prepare` may first have to add to the document.
    void insertKeys(const std::function<std::vector<PropertyRef>(model::Document&)>& prepare);

    /// Keys unkeyed changes at the time they were made, whether they are still held or were
    /// dropped.
    void insertKeysForChanges(const model::UnkeyedChanges& changes);
    KeyState keyState(const model::Object& object, const model::PropertyPath& propertyPath) const;

    Ticks time() const { return time_; }
    void setTime(Ticks time);

    /// Moves the playhead to the next or previous of `times`, if there is one.
    void jumpToAdjacentTime(const std::set<Ticks>& times, bool forwards);

    /// The last id is the active object. Selecting objects deselects the keys of all other objects.
    const model::ObjectIds& selection() const { return selection_; }
    bool isSelected(const model::ObjectId& id) const { return selectionSet_.contains(id); }
    void select(model::ObjectIds ids);
    void toggleSelected(const model::ObjectId& id);

    /// Joints of the active object. The last is the active joint. Selecting objects deselects them.
    const authoring::JointNames& selectedJoints() const { return selectedJoints_; }
    void selectJoints(const model::ObjectId& id, authoring::JointNames joints);
    void toggleJoint(const model::ObjectId& id, const std::string& joint);

    /// The active object, and whichever of its agents was last clicked, if any.
    sim::DebugFocus focus() const;
    void setFocus(const sim::DebugFocus& focus);

    /// The selected entry of a list that the active object edits as a graph, such as a state. The
    /// inspector shows this entry.
    std::optional<model::PropertyPath> selectedEntry() const;
    void selectEntry(const model::ObjectId& id, const std::string& path);

    const model::KeySelection& selectedKeys() const { return selectedKeys_; }
    void selectKeys(model::KeySelection keys);

    /// The timeline's bars, and those of them and of their bursts that are selected.
    const authoring::TimelineBars& bars() const { return bars_; }
    const authoring::BarSelection& selectedBars() const { return selectedBars_; }
    void selectBars(authoring::BarSelection items);

    /// Shows an instance's source group alone, for editing, or asks for its source file to be
    /// opened. Returns false if the object has no source.
    bool enterSource(const model::ObjectId& instance);
    void leaveSource();

    /// The source group that has been entered; empty if none has.
    const model::ObjectId& enteredSource() const { return enteredSource_; }

    /// Viewport marks for possible outcomes, such as the takes that a search found.
    const std::vector<sim::DebugOverlay::Mark>& ghosts() const { return ghosts_; }
    void setGhosts(std::vector<sim::DebugOverlay::Mark> ghosts);

    bool showsTimecode() const { return showsTimecode_; }
    void setShowsTimecode(bool on);

    /// Whether moved and scaled keys snap to frames.
    bool snapsKeys() const { return snapsKeys_; }
    void setSnapsKeys(bool on);

    bool autoKey() const { return autoKey_; }
    void setAutoKey(bool on);

    /// While any object is soloed, the viewport draws only soloed objects and their descendants.
    const std::set<model::ObjectId>& soloed() const { return soloed_; }
    void toggleSolo(const model::ObjectId& id);
    bool passesSoloFilter(const model::ObjectId& id) const;

Q_SIGNALS:
    void changed(ember::ui::Session::Changes changes);

    void frameChanged();

    /// A line for the status bar.
    void statusMessage(const QString& text);

    /// Asks the viewport to report the footage colour under the next click.
    void colorPickRequested(const ember::ui::Session::ColorCallback& onPicked);

    /// Asks the curve editor to show a curve or a gradient of the active object.
    void lifeCurveRequested(const QString& path);

    /// Asks the inspector to bring a property of the active object into view.
    void revealFieldRequested(const QString& path);

    /// Asks for a scene file that is an instance's source to be opened.
    void sourceFileRequested(const QString& path);

    /// These ask for the driver of the properties to be edited, and for a property to link them to.
    void driverEditRequested(const std::vector<ember::ui::Session::PropertyRef>& targets);
    void linkRequested(const std::vector<ember::ui::Session::PropertyRef>& targets);

private:
    bool
    previewWithUnkeyed(const std::function<void(model::Document&, model::UnkeyedChanges&)>& change);
    void assign(model::Object& object, const PropertyAssignment& assignment,
                model::UnkeyedChanges& unkeyed) const;
    void setSelection(model::ObjectIds ids, authoring::JointNames joints);
    void refreshAfterUndoRedo();
    void refresh(Changes changes);
    void resolveDisplayed();

    model::UndoHistory history_;
    io::AssetLoader assets_;
    std::function<std::string()> findFolder_;
    model::DocumentPtr displayed_;
    model::DocumentPtr resolved_;
    authoring::TimelineBars bars_;
    authoring::BarSelection selectedBars_;
    model::ObjectId enteredSource_;
    model::ObjectId enteredFrom_; ///< The instance to select again on leaving.
    std::vector<model::SceneIssue> warnings_;

    Ticks time_ = 0;
    model::ObjectIds selection_;
    std::unordered_set<model::ObjectId> selectionSet_; ///< `selection_`, for fast lookup.
    authoring::JointNames selectedJoints_;
    sim::DebugFocus lastPicked_;
    model::TrackRef selectedEntry_;
    std::vector<sim::DebugOverlay::Mark> ghosts_;
    sim::FramePtr frame_ = std::make_shared<sim::Frame>();
    authoring::AnnotationsPtr annotations_ = std::make_shared<authoring::Annotations>();
    model::KeySelection selectedKeys_;
    std::set<model::ObjectId> soloed_;
    bool autoKey_ = false;
    bool snapsKeys_ = true;
    bool showsTimecode_ = false;
};

Q_DECLARE_OPERATORS_FOR_FLAGS(Session::Changes)

} // namespace ember::ui
