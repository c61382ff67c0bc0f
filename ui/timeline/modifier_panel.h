#pragma once

#include "ui/session/command_registry.h"
#include "ui/session/session.h"

#include <QScrollArea>

class QBoxLayout;

namespace ember::ui {

/// Edits the modifier stack of the first selected track. An edit also applies to every other
/// selected track that has the same type of modifier at the same index.
class ModifierPanel : public QScrollArea {
    Q_OBJECT

public:
    ModifierPanel(Session& session, CommandRegistry& commands);

Q_SIGNALS:
    void modifierAdded();

private:
    void addCommands();
    void add(model::Modifier modifier);
    void bake(std::optional<std::size_t> count);

    /// Previews a change to each selected stack whose entry `index` has the displayed type.
    void previewStackEdit(std::size_t index,
                          const std::function<void(std::vector<model::Modifier>&)>& change);

    const model::Channel* shownChannel() const;
    void syncWithSession();
    void rebuild();
    QWidget* makeHeader(std::size_t index, const model::Modifier& modifier);
    QWidget* makeCodeRow(std::size_t index);
    QWidget* makeRow(std::size_t index, const model::Property& property);

    Session& session_;
    CommandRegistry& commands_;
    std::optional<model::TrackRef> shown_;
    std::vector<model::Modifier::Type> shownTypes_;
    std::vector<std::function<void(const std::vector<model::Modifier>&)>> refreshers_;
};

} // namespace ember::ui
