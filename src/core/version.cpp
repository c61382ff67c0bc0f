#include "core/version.h"

namespace ember {

const char* programVersion() {
    return EMBERLINE_VERSION;
}

} // namespace ember
