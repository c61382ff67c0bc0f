#include "algo/logic/script.h"

#include <algorithm>

namespace ember {

std::vector<std::string> literalsIn(const std::string& source, std::string_view function) {
    std::vector<std::string> found;
    for (std::size_t at = 0; at < source.size(); ++at) {
        if (source.compare(at, 2, "--") == 0) {
            at = std::min(source.find('\n', at), source.size());
        } else if (source[at] == '"' || source[at] == '\'') {
            std::size_t end = at + 1;
            while (end < source.size() && source[end] != source[at] && source[end] != '\n')
                end += source[end] == '\\' ? 2 : 1;
            const std::string_view before = std::string_view(source).substr(0, at);
            if (before.substr(0, before.find_last_not_of("( \t") + 1).ends_with(function))
                found.push_back(source.substr(at + 1, end - at - 1));
            at = end;
        }
    }
    return found;
}

} // namespace ember
