#pragma once

#include <QString>

namespace ember::ui {

/// Whether `text` has every word of `query`, or a synonym of it. Letter case, accents, hyphens and
/// British or American spelling make no difference. Every search box uses this.
bool matchesSearch(const QString& text, const QString& query);

} // namespace ember::ui
