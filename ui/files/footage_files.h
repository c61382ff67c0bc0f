#pragma once

#include "ui/session/session.h"

class QWidget;

/// Bringing footage into a scene.
namespace ember {

enum class FootageSort { File, Sequence, Folder };
inline constexpr std::array allFootageSorts{FootageSort::File, FootageSort::Sequence,
                                            FootageSort::Folder};

QString labelOf(FootageSort sort);

/// For a file dialog: "Images (*.png *.jpg)".
QString fileFilter(const QString& title, const std::vector<std::string>& extensions);

/// Asks for some, and gives its reference; or nothing, if that is cancelled.
std::string chooseFootage(QWidget* parent, FootageSort sort);

/// As a new layer, which for a folder is a stop motion. An empty scene is fitted to it.
void addFootage(Session& session, const std::string& reference);

/// Asks where missing footage is now. Whatever else was missing from the same folder, and is found
/// beside it, follows.
void relinkFootage(Session& session, QWidget* parent, const Session::Place& place);

} // namespace ember
