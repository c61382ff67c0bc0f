#pragma once

#include "model/object.h"

namespace ember::model {

/// An object's settings at a time that can change. They are copied only if they are keyed, because
/// a copy costs more than stepping a small emitter does.
template <class Settings>
class SettingsView {
public:
    /// It has the stored values until the first `seek`.
    explicit SettingsView(const Object& object)
        : object_(&object), copy_(object.isKeyed(ObjectPart::Settings)
                                      ? std::make_unique<Settings>(object.stored<Settings>())
                                      : nullptr) {}

    SettingsView(const Object& object, Ticks time) : SettingsView(object) { seek(time); }

    void seek(Ticks time) {
        if (copy_)
            object_->reevaluateSettings(time, *copy_);
    }

    /// The reference stays valid, and follows each `seek`.
    const Settings& get() const { return copy_ ? *copy_ : object_->stored<Settings>(); }

private:
    const Object* object_;
    std::unique_ptr<Settings> copy_;
};

} // namespace ember::model
