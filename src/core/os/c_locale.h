#pragma once

#include <clocale>
#include <string>

namespace ember {

/// Switches this thread to the "C" locale while it lives.
class ScopedCLocale {
public:
    ScopedCLocale(const ScopedCLocale&) = delete;
    ScopedCLocale& operator=(const ScopedCLocale&) = delete;

#ifdef _WIN32
    ScopedCLocale() {
        if (previous_ != "C")
            std::setlocale(LC_ALL, "C");
    }

    ~ScopedCLocale() {
        if (previous_ != "C")
            std::setlocale(LC_ALL, previous_.c_str());
        _configthreadlocale(previousMode_);
    }

private:
    int previousMode_ = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    std::string previous_ = std::setlocale(LC_ALL, nullptr);
#else
    ScopedCLocale() {
        static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
        previous_ = uselocale(plain);
    }

    ~ScopedCLocale() {
        uselocale(previous_);
    }

private:
    locale_t previous_;
#endif
};

} // namespace ember
