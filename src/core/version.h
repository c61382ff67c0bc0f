#pragma once

namespace ember {

const char* programVersion();

} // namespace ember
