// Preloaded by a test, it makes a system seem to have no locale but C.
#include <clocale>

extern "C" char* setlocale(int /*category*/, const char* /*locale*/) noexcept { return nullptr; }
