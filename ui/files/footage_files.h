#pragma once

#include "ui/session/session.h"

class QWidget;

/// Bringing footage into a scene.
namespace ember {

/// Whether footage is one image or video, a numbered image sequence, or a folder of photographs.
enum class FootageSort { File, Sequence, Folder };
inline constexpr std::array allFootageSorts{FootageSort::File, FootageSort::Sequence,
                                            FootageSort::Folder};

QString labelOf(FootageSort sort);

/// For a file dialog: "Images (*.png *.jpg)".
QString fileFilter(const QString& title, const std::vector<std::string>& extensions);

/// Shows a file dialog and returns the footage's reference, or an empty string if cancelled.
std::string chooseFootage(QWidget* parent, FootageSort sort);

/// Adds footage as a new layer; a folder becomes a stop motion. An empty scene is fitted to the
/// footage.
void addFootage(Session& session, const std::string& reference);

/// Asks for the new location of missing footage. Other files missing from the same folder are
/// relinked too, if they are found in the new folder.
void relinkFootage(Session& session, QWidget* parent, const Session::Place& place);

} // namespace ember
