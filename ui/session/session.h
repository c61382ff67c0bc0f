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

/// A new value for one slot of one object.
struct Assignment {
    ObjectId object;
    Slot slot;
    Value value;
};

/// How a field stands to its tracks at the playhead. Later states outrank earlier ones.
enum class KeyState { Still, Animated, Keyed, Changed };

/// Everything that panels share: the document with its history, the playhead and the selection.
/// Panels never talk to each other; they call this and listen to `changed`.
class Session : public QObject {
    Q_OBJECT

public:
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

    /// What panels show: `saveable`, with each unkeyed change standing in as a key.
    const Document& document() const { return *shown_; }
    /// The same with only real keys: what the timeline lists.
    const Document& keyed() const { return *history_.current(); }
    const DocumentPtr& snapshot() const { return shown_; }
    const SceneSettings& settings() const { return shown_->settings(); }
    const History& history() const { return history_; }

    /// The latest to have arrived; empty at first.
    const Frame& frame() const { return *frame_; }
    const Annotations& annotations() const { return *annotations_; }
    void setFrame(FramePtr frame, AnnotationsPtr annotations);

    /// What panels show, with its performers as they stand in that frame.
    DocumentPtr staged() const;

    /// About the document on show.
    const std::vector<Fault>& warnings() const { return warnings_; }

    /// The document as of the last finished edit: what is saved and exported.
    DocumentPtr saveable() { return assets_.complete(history_.settled()); }

    /// Starts afresh, with no history.
    void open(Document document);
    void reloadAssets();

    /// One undo step. An edit that would break the document's rules is refused with a `notice`.
    void edit(const QString& label, const Edit& change);

    /// A gesture previews any number of times, each from the document as it was before, and then
    /// commits as one step or cancels.
    void preview(const Edit& change);
    void commit(const QString& label);
    void cancel();

    /// Sets values as an artist's hand does. With auto-key they are keyed. Otherwise a change to
    /// an animated value is held, unkeyed, until it is keyed or the playhead moves. It is an undo
    /// step like any other.
    void previewValues(const std::vector<Assignment>& assignments);

    /// The same for values whose slots `prepare` may first have to add.
    void previewValues(const std::function<std::vector<Assignment>(Document&)>& prepare);

    /// Hides them all, or shows them all if the last is hidden.
    void toggleVisible(const ObjectIds& ids);

    bool canUndo() const { return history_.undoLabel().has_value(); }
    void undo();
    void redo();

    /// Keys, or unkeys, slots at the playhead.
    struct Place {
        ObjectId object;
        Slot slot;
    };
    void insertKeys(const std::vector<Place>& places);
    void removeKeys(const std::vector<Place>& places);

    /// Keys them at their own time, whether they are held or have been dropped.
    void keyChanges(const UnkeyedChanges& changes);
    KeyState keyState(const Object& object, const Slot& slot) const;

    Ticks time() const { return time_; }
    void setTime(Ticks time);

    /// To the next or previous of `times`, if there is one.
    void jumpAmong(const std::set<Ticks>& times, bool forwards);

    /// The last is the active object. Selecting objects deselects the keys of all others.
    const ObjectIds& selection() const { return selection_; }
    bool isSelected(const ObjectId& id) const { return selected_.contains(id); }
    void select(ObjectIds ids);
    void toggleSelected(const ObjectId& id);

    /// The active object, and the one of its agents that was last clicked, if any.
    Focus focus() const;
    void focusOn(const Focus& focus);

    /// An entry of one of the active object's drawn lists, such as a state, for the inspector.
    std::optional<Slot> part() const;
    void selectPart(const ObjectId& id, const std::string& path);

    const KeySelection& selectedKeys() const { return selectedKeys_; }
    void selectKeys(KeySelection keys);

    /// What the viewport draws of things that might happen, such as the takes of a search.
    const std::vector<Insight::Mark>& ghosts() const { return ghosts_; }
    void setGhosts(std::vector<Insight::Mark> ghosts);

    bool showsTimecode() const { return showsTimecode_; }
    void setShowsTimecode(bool on);

    /// Whether moved and scaled keys land on frames.
    bool snapsKeys() const { return snapsKeys_; }
    void setSnapsKeys(bool on);

    bool autoKey() const { return autoKey_; }
    void setAutoKey(bool on);

    /// While any object is soloed, the viewport draws only those and their children.
    const std::set<ObjectId>& soloed() const { return soloed_; }
    void toggleSolo(const ObjectId& id);
    bool passesSolo(const ObjectId& id) const;

Q_SIGNALS:
    void changed(ember::Session::Changes changes);

    void framed();

    /// A line for the status bar.
    void notice(const QString& text);

    /// Asks the viewport to hand over the colour of the footage that is next clicked.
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
    std::unordered_set<ObjectId> selected_; ///< The same, for looking up.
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
