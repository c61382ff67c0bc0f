#pragma once

#include "algo/geometry/mesh.h"

#include <QImage>

namespace ember::ui {

/// A flat-shaded picture of a mesh that faces −Z, from the front and a little to one side. One that
/// is longer than it is tall is seen more from the side.
QImage drawPoseThumbnail(const geometry::Mesh& mesh, QSize size);

} // namespace ember::ui
