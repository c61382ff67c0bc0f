#include "ui/posing/pose_commands.h"

#include "ui/posing/pose_edits.h"

#include <QMenu>

namespace ember::ui {
namespace {

rigs::KeyedPose neutralPoseOf(const authoring::JointNames& joints) {
    rigs::KeyedPose pose;
    for (const std::string& joint : joints)
        pose.joints.push_back({joint});
    return pose;
}

rigs::KeyedPose limitedToJoints(rigs::KeyedPose pose, const authoring::JointNames& joints) {
    std::erase_if(pose.joints, [&](const rigs::KeyedPose::Joint& joint) {
        return std::ranges::count(joints, joint.name) == 0;
    });
    return pose;
}

} // namespace

void addPoseCommands(CommandRegistry& commands, Session& session) {
    const auto copied = std::make_shared<rigs::KeyedPose>();
    const auto hasCopy = [copied] { return !copied->joints.empty(); };
    const auto hasJoints = [&session] { return !session.selectedJoints().empty(); };
    const auto add = [&](const QString& text, const QStringList& shortcuts,
                         const std::function<void(const PosedObject&)>& run,
                         const std::function<bool()>& isEnabled = {}) {
        commands.add("Pose",
                     {text,
                      shortcuts,
                      [run, &session] {
                          if (const std::optional<PosedObject> posed = PosedObject::of(session))
                              run(*posed);
                      },
                      {},
                      [isEnabled, &session] {
                          return PosedObject::of(session) && (!isEnabled || isEnabled());
                      }});
    };

    add(QObject::tr("Key whole pose"), {"Shift+I"},
        [](const PosedObject& posed) { posed.insertKeys(posed.allJoints()); });
    add(
        QObject::tr("Switch FK and IK"), {"K"},
        [&session](const PosedObject& posed) { posed.switchIk(session.selectedJoints().back()); },
        hasJoints);
    commands.menu("Pose").addSeparator();
    add(QObject::tr("Copy pose"), {"Ctrl+Alt+C"}, [copied, &commands](const PosedObject& posed) {
        *copied = posed.wholePose();
        commands.refresh();
    });
    add(
        QObject::tr("Paste pose"), {"Ctrl+Alt+V"},
        [copied](const PosedObject& posed) { posed.apply(QObject::tr("Paste pose"), *copied); },
        hasCopy);
    add(
        QObject::tr("Paste pose mirrored"), {"Ctrl+Shift+V"},
        [copied](const PosedObject& posed) {
            posed.apply(QObject::tr("Paste pose"),
                        posed.editor().mirrored(posed.context(), *copied));
        },
        hasCopy);
    add(
        QObject::tr("Paste pose on selected joints"), {},
        [copied, &session](const PosedObject& posed) {
            posed.apply(QObject::tr("Paste pose"),
                        limitedToJoints(*copied, session.selectedJoints()));
        },
        [=] { return hasCopy() && hasJoints(); });
    commands.menu("Pose").addSeparator();
    add(QObject::tr("Mirror pose"), {"Ctrl+M"}, [](const PosedObject& posed) {
        posed.apply(QObject::tr("Mirror pose"),
                    posed.editor().mirrored(posed.context(), posed.wholePose()));
    });
    add(QObject::tr("Reset pose"), {"Ctrl+Alt+R"}, [](const PosedObject& posed) {
        posed.apply(QObject::tr("Reset pose"), neutralPoseOf(posed.allJoints()));
    });
    add(
        QObject::tr("Reset selected joints"), {"Alt+R"},
        [&session](const PosedObject& posed) {
            posed.apply(QObject::tr("Reset joints"), neutralPoseOf(session.selectedJoints()));
        },
        hasJoints);
    commands.menu("Pose").addSeparator();
}

} // namespace ember::ui
