#pragma once

#include "ui/session/commands.h"
#include "ui/session/session.h"

#include <QScrollArea>

class QBoxLayout;

namespace ember {

/// Edits the modifier stack of the first selected track. An edit also applies to every other
/// selected track that has the same type of modifier at the same index.
class ModifierPanel : public QScrollArea {
    Q_OBJECT

public:
    ModifierPanel(Session& session, Commands& commands);

Q_SIGNALS:
    void added();

private:
    void addCommands();
    void add(Modifier modifier);
    void bake(std::optional<std::size_t> count);

    /// Previews a change to each selected stack whose entry `index` has the displayed type.
    void previewStacks(std::size_t index,
                       const std::function<void(std::vector<Modifier>&)>& change);

    const Channel* shownChannel() const;
    void follow();
    void rebuild();
    QWidget* makeHeader(std::size_t index, const Modifier& modifier);
    QWidget* makeCodeRow(std::size_t index);
    QWidget* makeRow(std::size_t index, const Property& property);

    Session& session_;
    Commands& commands_;
    std::optional<TrackRef> shown_;
    std::vector<Modifier::Type> shownTypes_;
    std::vector<std::function<void(const std::vector<Modifier>&)>> refreshers_;
};

} // namespace ember
