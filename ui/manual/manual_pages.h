#pragma once

#include <QList>
#include <QString>

namespace ember::ui {

/// The manual's Markdown pages, which are compiled into the program.

struct ManualEntry {
    QString title;
    QString file; ///< Such as "particles.md". Empty for the heading of a group of pages.
};

/// In the order of the README's list.
QList<ManualEntry> manualContents();

/// Empty if there is no such page.
QString manualPageText(const QString& file);

/// The anchor that Markdown gives a heading: "sub-emitters" for "Sub-emitters".
QString anchorOfHeading(const QString& heading);

/// A link to the section that describes a kind, such as "forces.md#forces". A page marks that
/// section with a comment under its heading: `<!-- kinds: wind wind_grid -->`. Empty if none does.
QString manualLinkForKind(const QString& kindKey);

} // namespace ember::ui
