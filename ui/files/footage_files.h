#pragma once

#include "ui/session/session.h"

class QWidget;

/// Bringing footage into a scene.
namespace ember::ui {

/// Whether footage is one image or video, a numbered image sequence, or a folder of photographs.
enum class FootageSourceType { File, Sequence, Folder };
inline constexpr std::array allFootageSourceTypes{
    FootageSourceType::File, FootageSourceType::Sequence, FootageSourceType::Folder};

QString footageSourceLabel(FootageSourceType type);

/// For a file dialog: "Images (*.png *.jpg)".
QString fileFilter(const QString& title, const std::vector<std::string>& extensions);

/// Shows a file dialog and returns the footage's reference, or an empty string if cancelled.
std::string chooseFootage(QWidget* parent, FootageSourceType type);

/// Adds footage as a new layer; a folder becomes a stop motion. An empty scene is fitted to the
/// footage.
void addFootage(Session& session, const std::string& reference);

/// Asks for the new location of missing footage. Other files missing from the same folder are
/// relinked too, if they are found in the new folder.
void relinkFootage(Session& session, QWidget* parent, const Session::PropertyRef& ref);

} // namespace ember::ui
