#include "ui/timeline/timing_commands.h"

#include "authoring/joint_tracks.h"
#include "kinds/all_authoring.h"
#include "model/curve_edits.h"
#include "ui/posing/pose_edits.h"
#include "ui/timeline/channel_list.h"
#include "ui/widgets/slider_popup.h"

namespace ember::ui {
namespace {

/// The tracks of the selected joints, or else of the selected objects.
std::vector<std::pair<model::TrackRef, const model::Track*>>
tracksOfSelection(const Session& session) {
    const authoring::JointNames& joints = session.selectedJoints();
    std::vector<std::pair<model::TrackRef, const model::Track*>> tracks;
    for (const model::ObjectId& id : session.selection()) {
        const model::Object& object = session.keyedDocument().at(id);
        for (const auto& [path, channel] : object.channels()) {
            if (joints.empty() || std::ranges::count(joints, authoring::jointPosedBy(
                                                                 object, channel.propertyPath)) > 0)
                tracks.push_back({{id, path}, channel.track.get()});
        }
    }
    return tracks;
}

/// The selected keys or, if there are none, all those of the selection.
model::KeySelection keysToRetime(const Session& session) {
    model::KeySelection keys = session.selectedKeys();
    if (keys.empty()) {
        for (const auto& [ref, track] : tracksOfSelection(session))
            keys[ref] = model::keyTimesOf(*track);
    }
    return keys;
}

void snapSelectedKeys(Session& session) {
    model::KeySelection snapped;
    session.edit(QObject::tr("Snap keys to frames"), [&](model::Document& document) {
        snapped = model::snapKeysToFrames(document, keysToRetime(session));
    });
    session.selectKeys(std::move(snapped));
}

void showBreakdownSlider(Session& session, QWidget& window) {
    std::set<model::TrackRef> tracks;
    for (const auto& [track, times] : keysToRetime(session))
        tracks.insert(track);
    if (model::Document trial = session.keyedDocument();
        model::insertBreakdowns(trial, tracks, session.time(), 0).empty()) {
        Q_EMIT session.statusMessage(
            QObject::tr("Put the playhead between two keys to make a breakdown."));
        return;
    }
    showSliderPopup(window, session, QObject::tr("Breakdown"), sliderFormat("%", -50, 150), 50,
                    [tracks, time = session.time(), &session](double percent) {
                        session.preview([&](model::Document& document) {
                            model::insertBreakdowns(document, tracks, time, percent / 100);
                        });
                    });
}

/// What moves together in a stagger.
struct StaggerGroup {
    model::KeySelection keys;
    authoring::BarSelection bars;
};

/// A group for each object, in the outliner's order; or within one object, for each joint or else
/// each track.
std::vector<StaggerGroup> findStaggerGroups(const Session& session) {
    const model::Document& document = session.keyedDocument();
    std::map<std::pair<std::size_t, std::size_t>, StaggerGroup> groups;
    const auto rankOf = [&](const model::ObjectId& id) {
        return id == model::sceneId ? 0 : document.indexOf(id) + 1;
    };
    const model::KeySelection keys = keysToRetime(session);
    for (const auto& [track, times] : keys)
        groups[{rankOf(track.object), 0}].keys[track] = times;
    for (const model::ObjectId& id : session.selection()) {
        if (!session.bars().contains(id) ||
            (!session.selectedKeys().empty() && !session.selectedBars().contains({id})))
            continue;
        StaggerGroup& group = groups[{rankOf(id), 0}];
        group.bars.insert({id});
        mergeKeySelection(group.keys,
                          authoring::keysCarriedBy(document, session.bars(), group.bars));
    }

    if (groups.size() == 1 && !keys.empty()) {
        groups.clear();
        const model::Object& object = document.at(keys.begin()->first.object);
        const rigs::RigPtr rig = posableRigOf(session.document(), object);
        for (const auto& [track, times] : keys) {
            const std::optional<std::size_t> joint =
                rig ? rig->skeleton.find(authoring::jointPosedBy(
                          object, model::findChannel(document, track)->propertyPath))
                    : std::nullopt;
            groups[joint ? std::pair<std::size_t, std::size_t>(1, *joint)
                         : std::pair<std::size_t, std::size_t>(0, rig ? 0 : groups.size())]
                .keys[track] = times;
        }
    }
    std::vector<StaggerGroup> ordered;
    ordered.reserve(groups.size());
    for (auto& [rank, group] : groups)
        ordered.push_back(std::move(group));
    return ordered;
}

/// A negative stagger starts from the last group, so that nothing moves earlier.
void showStaggerSlider(Session& session, QWidget& window) {
    const std::vector<StaggerGroup> groups = findStaggerGroups(session);
    if (groups.size() < 2) {
        Q_EMIT session.statusMessage(
            QObject::tr("Select two or more animated objects, joints or tracks to stagger."));
        return;
    }
    showSliderPopup(
        window, session, QObject::tr("Stagger"), sliderFormat("frames", -48, 48), 2,
        [groups, bars = session.bars(), selects = !session.selectedKeys().empty(),
         &session](double frames) {
            model::KeySelection moved;
            session.preview([&](model::Document& document) {
                for (std::int64_t i = 0; i < std::ssize(groups); ++i) {
                    const Ticks delay = document.settings().frameRate().timeOf(
                        std::llround(frames) * (frames < 0 ? i + 1 - std::ssize(groups) : i));
                    mergeKeySelection(
                        moved, model::changeKeys(document, groups[i].keys,
                                                 [=](curves::Key& key, const model::TrackRef&,
                                                     const model::Track&) { key.time += delay; }));
                    authoring::retimeBars(
                        kinds::allAuthoring(), document, bars, groups[i].bars,
                        [=](Ticks time) { return time + delay; }, 1);
                }
            });
            if (selects)
                session.selectKeys(std::move(moved));
        });
}

} // namespace

void addTimingCommands(CommandRegistry& commands, Session& session, QWidget& panel) {
    const auto hasKeys = [&] {
        return !session.selectedKeys().empty() ||
               std::ranges::any_of(session.selection(), [&](const model::ObjectId& id) {
                   return !session.document().at(id).channels().empty();
               });
    };
    commands.add("Keys", {QObject::tr("Snap keys to frames"),
                          {"Shift+S"},
                          [&] { snapSelectedKeys(session); },
                          {},
                          hasKeys});
    commands.add("Keys", {QObject::tr("Breakdown…"),
                          {"Shift+B"},
                          [&] { showBreakdownSlider(session, *panel.window()); },
                          {},
                          hasKeys});
    commands.add("Keys",
                 {QObject::tr("Stagger…"),
                  {},
                  [&] { showStaggerSlider(session, *panel.window()); },
                  {},
                  [&] { return !session.selection().empty() || !session.selectedKeys().empty(); }});
}

} // namespace ember::ui
