#pragma once

#include "ui/session/session.h"

#include <QColor>
#include <QRectF>

class QPainter;

namespace ember::ui {

/// A track as it appears in the channel list.
struct ListedTrack {
    model::TrackRef ref;
    model::PropertyPath propertyPath;
    model::TrackPtr track;
    QString label{};
    std::string joint{}; ///< The joint that it poses, if any.

    /// A driver's track has no keys, and its `ref` names no track of the document.
    bool isDriver() const { return track->function() != nullptr; }

    /// The colour of the curve for one component of the track.
    QColor color(int component = 0) const;
};

/// The objects that have bars or tracks, in outliner order, as the rows beside the keys.
class ChannelList {
public:
    /// An object's row covers all of its tracks, a joint's row covers those that pose it, and a
    /// track's row covers only that track.
    struct Row {
        QString label;
        QString icon; ///< Empty for a track.
        model::ObjectId object;
        std::span<const ListedTrack> tracks;
        int depth = 0; ///< How many of its object's ancestors have rows.

        std::string joint{}; ///< Set only for a joint's row.

        bool isTrack() const { return icon.isEmpty(); }
        bool isObject() const { return !isTrack() && joint.empty(); }
    };

    explicit ChannelList(Session& session) : session_(session) {}

    QRectF area;
    QString filter;
    bool onlySelected = false;
    bool listsBars = true; ///< If false, an object needs a track to be listed.

    /// Call when the document, the selection or a filter has changed.
    void rebuild();

    /// The tracks that pass the filters, including those of collapsed objects.
    const std::vector<ListedTrack>& tracks() const { return tracks_; }
    const std::vector<Row>& rows() const { return rows_; }

    double rowCentreY(std::size_t row) const;
    const Row* rowAt(double y) const;

    /// The indices of the rows in view: the first, and one past the last.
    std::pair<std::size_t, std::size_t> visibleRows() const;
    void scroll(double pixels);

    /// Scrolls as little as it takes to show an object's rows.
    void scrollTo(const model::ObjectId& object);

    /// The icons on an object's row that solo it and that mute, or hide, it.
    enum class Toggle { Solo, Mute };
    QRectF toggleRect(std::size_t row, Toggle toggle) const;

    bool isCurveHidden(const model::TrackRef& track) const { return hiddenCurves_.contains(track); }

    /// Collapses, solos or mutes an object, hides a curve, or selects a row's object, bar and keys.
    void handleClick(QPointF point, bool extendsSelection);
    void paint(QPainter& painter) const;

private:
    void paintObjectRow(QPainter& painter, std::size_t index) const;
    void addTrackRows(const model::ObjectId& object, std::span<const ListedTrack> tracks,
                      int depth);
    void paintJointRow(QPainter& painter, std::size_t index) const;
    void paintTrackRow(QPainter& painter, std::size_t index) const;
    double indentOf(const Row& row) const;

    Session& session_;
    std::vector<ListedTrack> tracks_;
    std::vector<Row> rows_;
    std::set<model::ObjectId> collapsed_;
    std::set<std::pair<model::ObjectId, std::string>> expandedJoints_;
    std::set<model::TrackRef> hiddenCurves_;
    double scrollOffset_ = 0;
};

model::KeySelection allKeysOf(std::span<const ListedTrack> tracks);

/// Adds every key of `more` to `keys`.
void mergeKeySelection(model::KeySelection& keys, const model::KeySelection& more);

} // namespace ember::ui
