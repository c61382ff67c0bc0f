#pragma once

#include "ui/session/async_frame_evaluator.h"
#include "ui/session/command_registry.h"
#include "ui/session/playback.h"
#include "ui/states/state_history_view.h"
#include "ui/timeline/bar_view.h"
#include "ui/timeline/clip_strip_view.h"
#include "ui/timeline/curve_graph.h"
#include "ui/timeline/cut_strip.h"
#include "ui/timeline/dope_sheet.h"
#include "ui/timeline/key_clipboard.h"
#include "ui/timeline/key_transform_tool.h"
#include "ui/timeline/waveform_marker_strip.h"

namespace ember::ui {

/// The timeline and the curve editor: a ruler, the list of tracks, and keys in either layout.
class KeyView : public QWidget {
    Q_OBJECT

public:
    KeyView(Session& session, Playback& playback, AsyncFrameEvaluator& evaluator,
            StateMachineWatcher& watcher, CommandRegistry& commands);

    void setCurvesVisible(bool curves);

    /// With keys hidden, the view is only as tall as the ruler and the state history rows.
    void setKeysVisible(bool keys);

    const TimeAxis& axis() const { return axis_; }
    const ChannelList& list() const { return list_; }
    const CurveGraph& curveGraph() const { return curveGraph_; }

    const WaveformMarkerStrip& sceneStrip() const { return sceneStrip_; }
    const CutStrip& cutStrip() const { return cuts_; }

    const BarView& bars() const { return bars_; }
    const ClipStripView& clips() const { return clips_; }
    const StateHistoryView& states() const { return states_; }

    QSize sizeHint() const override { return {800, 206}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    static constexpr int channelListWidth = 232;

    KeyLayout& keyLayout();
    void addCommands();
    void onSessionChanged(Session::Changes changes);
    void rebuildRows();
    void updateLayout();

    /// Deselects filtered and hidden keys, because commands act on the selection.
    void deselectHiddenKeys();

    /// Keeps the whole scene in view, until the artist pans or zooms.
    void autoFit();
    void frameKeys(const model::KeySelection& keys);

    /// A key hides the part of a bar under it, but not a burst.
    std::optional<BarView::Hit> barAt(QPointF point);

    void handleLeftPress(Qt::KeyboardModifiers modifiers);
    void handleRightPress();
    void handleClipPress();
    void handleBarPress(const BarView::Hit& hit, bool extendsSelection);
    bool handleBarDoubleClick(QPointF point);
    void addKeysAt(QPointF point);
    void handleKeyframePress(QPointF point, bool extendsSelection);
    void startPanning();

    /// Makes the next drag set the preview range.
    void armPreviewRangeTool();
    std::unique_ptr<DragTool> makeKeyTool(KeyTransformTool::Action action);
    void startToolFromShortcut(KeyTransformTool::Action action);
    void showContextMenu(const QString& menu);

    /// Marks the cached image as stale. Everything but the playhead is cached, so that playback
    /// repaints little.
    void invalidate();
    void repaintCache();

    Session& session_;
    Playback& playback_;
    AsyncFrameEvaluator& evaluator_;
    CommandRegistry& commands_;

    TimeAxis axis_;
    ChannelList list_;
    DopeSheet dopeSheet_;
    CurveGraph curveGraph_;
    BarView bars_;
    WaveformMarkerStrip sceneStrip_;
    CutStrip cuts_;
    ClipStripView clips_;
    StateHistoryView states_;
    KeyClipboard clipboard_;
    bool showsKeys_ = true;
    bool showsCurves_ = false;
    bool autoFitsTime_ = true;
    bool autoFitsValues_ = true;

    DragToolController tools_;
    KeyboardGrab previewRangeGrab_;
    bool startedByShortcut_ = false;
    QPointF mouse_;
    QImage cache_;
    bool cacheIsStale_ = true;
};

} // namespace ember::ui
