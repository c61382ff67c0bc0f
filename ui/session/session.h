#pragma once

#include "authoring/annotations.h"
#include "io/assets/asset_loader.h"
#include "model/history.h"
#include "model/key_edits.h"
#include "model/object_edits.h"
#include "sim/frame.h"
#include "sim/insight.h"

#include <QObject>

#include <unordered_set>

namespace ember {

/// A new value for one property of one object.
struct Assignment {
    ObjectId object;
    Slot slot;
    Value value;
};

/// A property's animation state at the playhead. `Modified` means that it has an unkeyed change.
/// Later states take priority over earlier ones.
enum class KeyState { Still, Animated, Keyed, Changed };

/// Everything that panels share: the document with its history, the playhead and the selection.
/// Panels never talk to each other; they call this and listen to `changed`.
class Session : public QObject {
    Q_OBJECT

public:
    /// What `changed` reports. `OptionsChanged` covers editor state such as solo and auto-key.
    enum Change {
        Edited = 1,
        TimeMoved = 2,
        Selected = 4,
        KeysSelected = 8,
        Toggled = 16,
        Opened = 32
    };
    Q_DECLARE_FLAGS(Changes, Change)

    using Edit = std::function<void(Document&)>;
    using TakeColor = std::function<void(const Color&)>;

    Session();

    /// The document that panels display, with each unkeyed change applied as a temporary key.
    const Document& document() const { return *shown_; }
    /// The document without temporary keys, as the timeline lists it.
    const Document& keyed() const { return *history_.current(); }
    const DocumentPtr& snapshot() const { return shown_; }
    const SceneSettings& settings() const { return shown_->settings(); }
    const History& history() const { return history_; }

    /// The most recently evaluated frame; empty at first.
    const Frame& frame() const { return *frame_; }
    const Annotations& annotations() const { return *annotations_; }
    void setFrame(FramePtr frame, AnnotationsPtr annotations);

    /// The displayed document, with its simulated objects posed as in `frame`.
    DocumentPtr staged() const;

    /// The displayed document's warnings.
    const std::vector<Fault>& warnings() const { return warnings_; }

    /// The document as of the last finished edit: what is saved and exported.
    DocumentPtr saveable() { return assets_.complete(history_.settled()); }

    /// Replaces the document and clears the undo history.
    void open(Document document);
    void reloadAssets();

    /// Applies `change` as one undo step. An edit that would make the document invalid is rejected
    /// with a `statusMessage`.
    void edit(const QString& label, const Edit& change);

    /// A gesture previews any number of times, each starting from the last committed document, and
    /// then commits as one undo step or cancels.
    void preview(const Edit& change);
    void commit(const QString& label);
    void cancel();

    /// Previews values entered by the user. With auto-key they are keyed. Otherwise a change to an
    /// animated value is held, unkeyed, until it is keyed or the playhead moves. An unkeyed change
    /// is an undo step like any other.
    void previewValues(const std::vector<Assignment>& assignments);

    /// The same, for properties that `prepare` may first have to add to the document.
    void previewValues(const std::function<std::vector<Assignment>(Document&)>& prepare);

    /// Hides all of `ids`, or shows them all if the last is hidden.
    void toggleVisible(const ObjectIds& ids);

    bool canUndo() const { return history_.undoLabel().has_value(); }
    void undo();
    void redo();

    /// One property of one object.
    struct Place {
        ObjectId object;
        Slot slot;
    };
    /// Inserts, or removes, keys for properties at the playhead.
    void insertKeys(const std::vector<Place>& places);
    void removeKeys(const std::vector<Place>& places);

    /// Keys unkeyed changes at the time they were made, whether they are still held or were
    /// dropped.
    void keyChanges(const UnkeyedChanges& changes);
    KeyState keyState(const Object& object, const Slot& slot) const;

    Ticks time() const { return time_; }
    void setTime(Ticks time);

    /// Moves the playhead to the next or previous of `times`, if there is one.
    void jumpAmong(const std::set<Ticks>& times, bool forwards);

    /// The last id is the active object. Selecting objects deselects the keys of all other objects.
    const ObjectIds& selection() const { return selection_; }
    bool isSelected(const ObjectId& id) const { return selected_.contains(id); }
    void select(ObjectIds ids);
    void toggleSelected(const ObjectId& id);

    /// The active object, and whichever of its agents was last clicked, if any.
    Focus focus() const;
    void focusOn(const Focus& focus);

    /// The selected entry of a list that the active object edits as a graph, such as a state. The
    /// inspector shows this entry.
    std::optional<Slot> part() const;
    void selectPart(const ObjectId& id, const std::string& path);

    const KeySelection& selectedKeys() const { return selectedKeys_; }
    void selectKeys(KeySelection keys);

    /// Viewport marks for possible outcomes, such as the takes that a search found.
    const std::vector<Insight::Mark>& ghosts() const { return ghosts_; }
    void setGhosts(std::vector<Insight::Mark> ghosts);

    bool showsTimecode() const { return showsTimecode_; }
    void setShowsTimecode(bool on);

    /// Whether moved and scaled keys snap to frames.
    bool snapsKeys() const { return snapsKeys_; }
    void setSnapsKeys(bool on);

    bool autoKey() const { return autoKey_; }
    void setAutoKey(bool on);

    /// While any object is soloed, the viewport draws only soloed objects and their descendants.
    const std::set<ObjectId>& soloed() const { return soloed_; }
    void toggleSolo(const ObjectId& id);
    bool passesSolo(const ObjectId& id) const;

Q_SIGNALS:
    void changed(ember::Session::Changes changes);

    void framed();

    /// A line for the status bar.
    void notice(const QString& text);

    /// Asks the viewport to report the footage colour under the next click.
    void colorWanted(const ember::Session::TakeColor& take);

    /// Asks the curve editor to show a curve or a gradient of the active object.
    void profileWanted(const QString& path);

    /// Asks the inspector to bring a property of the active object into view.
    void fieldWanted(const QString& path);

private:
    void previewWithUnkeyed(const std::function<void(Document&, UnkeyedChanges&)>& change);
    void assign(Object& object, const Assignment& assignment, UnkeyedChanges& unkeyed) const;
    void showTravelled();
    void refresh(Changes changes);

    History history_;
    AssetLoader assets_;
    DocumentPtr shown_;
    std::vector<Fault> warnings_;

    Ticks time_ = 0;
    ObjectIds selection_;
    std::unordered_set<ObjectId> selected_; ///< `selection_`, for fast lookup.
    Focus picked_;
    TrackRef part_;
    std::vector<Insight::Mark> ghosts_;
    FramePtr frame_ = std::make_shared<Frame>();
    AnnotationsPtr annotations_ = std::make_shared<Annotations>();
    KeySelection selectedKeys_;
    std::set<ObjectId> soloed_;
    bool autoKey_ = false;
    bool snapsKeys_ = true;
    bool showsTimecode_ = false;
};

Q_DECLARE_OPERATORS_FOR_FLAGS(Session::Changes)

} // namespace ember
