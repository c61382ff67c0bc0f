#pragma once

#include "ui/session/session.h"
#include "ui/widgets/number_field.h"

class QBoxLayout;

namespace ember::ui {

/// Numeric fields for the selected keys, showing the first key's frame, value and easing
/// parameters.
class KeyFields : public QWidget {
public:
    explicit KeyFields(Session& session);

private:
    struct Entry {
        QWidget* box;
        NumberField* field;
        /// Returns nothing to hide the field.
        std::function<std::optional<double>(const model::Track&, const curves::Key&)> read;
    };

    /// Receives the key to change, the first selected key before the edit, and the new number.
    using WriteCallback =
        std::function<void(curves::Key& key, const curves::Key& first, double number)>;
    void add(const model::Property& format, decltype(Entry::read) read, const WriteCallback& write);
    void refresh();

    Session& session_;
    QBoxLayout* layout_;
    std::vector<Entry> entries_;
    std::optional<model::KeySelection>
        selectionBeforeEdit_; ///< The selection before the current edit began.
};

} // namespace ember::ui
