#pragma once

#include "ui/session/session.h"
#include "ui/widgets/number_field.h"

class QBoxLayout;

namespace ember {

/// Exact numbers for the selected keys: the first one's frame and value, and its easing's shape.
class KeyFields : public QWidget {
public:
    explicit KeyFields(Session& session);

private:
    struct Entry {
        QWidget* box;
        NumberField* field;
        std::function<std::optional<double>(const Track&, const Key&)> read; ///< Nothing hides it.
    };

    /// `write` gets a key, the first selected key as it was, and the number.
    using Write = std::function<void(Key& key, const Key& first, double number)>;
    void add(const Property& format, decltype(Entry::read) read, const Write& write);
    void refresh();

    Session& session_;
    QBoxLayout* layout_;
    std::vector<Entry> entries_;
    std::optional<KeySelection> editing_; ///< The selection as it was before this gesture.
};

} // namespace ember
