#pragma once

#include "export/sheet_pass.h"

#include <QImage>

namespace ember::ui {

enum class PreviewBackdrop { Checkerboard, Black, White };

/// Composites a frame as a program that reads its encoding would.
QImage compositeOverBackdrop(const image::Raster& frame, const image::PixelEncoding& encoding,
                             PreviewBackdrop backdrop);

/// The six-way maps lit from a direction, with the emission added. It is premultiplied.
image::Raster relitFrame(const exports::PassImages& images, const glm::vec3& toLight);

} // namespace ember::ui
