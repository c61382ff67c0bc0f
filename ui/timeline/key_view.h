#pragma once

#include "ui/session/commands.h"
#include "ui/session/live_frame.h"
#include "ui/session/playback.h"
#include "ui/states/state_strips.h"
#include "ui/timeline/clip_strips.h"
#include "ui/timeline/curve_graph.h"
#include "ui/timeline/dope_sheet.h"
#include "ui/timeline/key_clipboard.h"
#include "ui/timeline/key_tool.h"
#include "ui/timeline/scene_strip.h"

namespace ember {

/// The timeline and the curve editor: a ruler, the list of tracks, and keys in either layout.
class KeyView : public QWidget {
    Q_OBJECT

public:
    KeyView(Session& session, Playback& playback, LiveFrame& live, StateWatch& watch,
            Commands& commands);

    void showCurves(bool curves);

    /// With keys hidden, the view is only as tall as the ruler and the state history rows.
    void showKeys(bool keys);

    const TimeAxis& axis() const { return axis_; }
    const ChannelList& list() const { return list_; }
    const CurveGraph& graph() const { return graph_; }

    const SceneStrip& strip() const { return strip_; }

    const ClipStrips& clips() const { return clips_; }
    const StateStrips& states() const { return states_; }

    QSize sizeHint() const override { return {800, 190}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    static constexpr int listPixels = 232;

    KeyLayout& keyLayout();
    void addCommands();
    void follow(Session::Changes changes);
    void relist();
    void arrange();

    /// Deselects filtered and hidden keys, because commands act on the selection.
    void deselectUnseenKeys();

    /// Keeps the whole scene in view, until the artist pans or zooms.
    void fit();
    void frameKeys(const KeySelection& keys);

    /// Keys are drawn over marker flags, so a key under `point` hides the marker.
    std::optional<std::size_t> markerAt(QPointF point);

    void pressLeft(Qt::KeyboardModifiers modifiers);
    void pressRight();
    void pressOnClips();
    void pressOnKeys(QPointF point, bool adds);
    void startPanning();

    /// Makes the next drag set the preview range.
    void awaitPreviewRange();
    std::unique_ptr<DragTool> keyTool(KeyTool::Action action);
    void startByKey(KeyTool::Action action);
    void popUp(const QString& menu);

    /// Marks the cached image as stale. Everything but the playhead is cached, so that playback
    /// repaints little.
    void invalidate();
    void paintSheet();

    Session& session_;
    Playback& playback_;
    LiveFrame& live_;
    Commands& commands_;

    TimeAxis axis_;
    ChannelList list_;
    DopeSheet sheet_;
    CurveGraph graph_;
    SceneStrip strip_;
    ClipStrips clips_;
    StateStrips states_;
    KeyClipboard clipboard_;
    bool showsKeys_ = true;
    bool showsCurves_ = false;
    bool fitsTime_ = true;
    bool fitsValues_ = true;

    ToolRunner tools_;
    Gesture awaitingRange_;
    bool startedByKey_ = false;
    QPointF mouse_;
    QImage picture_;
    bool pictureIsStale_ = true;
};

} // namespace ember
